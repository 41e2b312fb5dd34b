// Package structure compares functions by the form of their SSA code, without running them.
//
// The form leaves out the names of variables, the order of declarations and of pure expressions,
// the order of commutative operands, and which way round a condition is put. It keeps constants,
// field names and callees, so functions of one form do the same.
package structure

import (
	"crypto/sha256"
	"fmt"
	"go/types"
	"hash/crc32"
	"slices"

	"golang.org/x/tools/go/ssa"

	"twins/internal/code/interp"
)

// A Hash is the same for functions of the same form.
type Hash [16]byte

func hashOf(text []byte) Hash {
	sum := sha256.Sum256(text)
	return Hash(sum[:len(Hash{})])
}

// A Hasher hashes the functions of one program. It is not safe for concurrent use.
type Hasher struct {
	owns   func(*types.Package) bool
	hashes map[*ssa.Function]Hash
}

// NewHasher returns a hasher. A callee in a package that owns accepts counts by its form, and any other by its name.
func NewHasher(owns func(*types.Package) bool) *Hasher {
	return &Hasher{owns, map[*ssa.Function]Hash{}}
}

// Hash returns the hash of fn's form.
func (h *Hasher) Hash(fn *ssa.Function) Hash {
	hash, ok := h.hashes[fn]
	if !ok {
		// Where calls lead back to fn, its name has to do.
		h.hashes[fn] = hashOf([]byte(fn.Name()))
		hash = hashOf(newForm(h, fn).write())
		h.hashes[fn] = hash
	}
	return hash
}

// A Profile is the bag of a function's operations, callees and constants, for finding near misses.
type Profile []uint32

// ProfileOf returns the profile of fn and the closures in it.
func ProfileOf(fn *ssa.Function) Profile {
	var profile Profile
	add := func(feature string) { profile = append(profile, crc32.ChecksumIEEE([]byte(feature))) }
	for instr := range interp.Instructions(fn) {
		switch instr.(type) {
		case *ssa.Jump, *ssa.Phi, *ssa.Extract, *ssa.UnOp, *ssa.Store, *ssa.Alloc, *ssa.MakeInterface:
		default:
			add(operation(instr))
		}
		for _, operand := range instr.Operands(nil) {
			switch v := (*operand).(type) {
			case *ssa.Const:
				add(fmt.Sprint(v.Value))
			case *ssa.Global, *ssa.Builtin:
				add(v.Name())
			case *ssa.Function:
				if v.Parent() == nil && v != fn {
					add(v.Name())
				}
			}
		}
	}
	slices.Sort(profile)
	return profile
}

// Similarity returns the share of two profiles that they have in common, from 0 to 1.
func Similarity(a, b Profile) float64 {
	common, total := 0, len(a)+len(b)
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] < b[0]:
			a = a[1:]
		case a[0] > b[0]:
			b = b[1:]
		default:
			common, a, b = common+1, a[1:], b[1:]
		}
	}
	return float64(common) / float64(max(total-common, 1))
}
