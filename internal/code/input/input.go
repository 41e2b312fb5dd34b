// Package input makes up arguments for functions: at random, by varying others, and by shrinking them.
//
// An input is plain data. It is built anew for every run, and fits every function whose parameters
// have the same [Shape], whatever their types are called.
package input

import (
	"encoding/binary"
	"go/types"
	"hash/fnv"
	"math/rand/v2"

	"twins/internal/code/interp"
)

// An Input holds one value for each parameter.
type Input []Value

// A Value describes one argument or a part of one. It is never changed, so inputs share their parts.
// The zero Value stands for the zero of every type.
type Value struct {
	form form
	// bits is a bool, an integer or the bits of a float; or what tells a stand-in from others.
	bits uint64
	text string
	// parts are elements, fields, alternating keys and values, or the one value behind a pointer or in an interface.
	parts []Value
	// dynamic is the type of the value in an interface.
	dynamic *interp.Type
}

type form uint8

const (
	// plain is a scalar, a string, a struct, an array, or nil.
	plain form = iota
	// present is a slice, map, pointer, interface or function that is not nil.
	present
	// standIn is a value of a type that cannot be made up.
	standIn
)

// Build returns the arguments for one run.
func (in Input) Build(params []*interp.Type) []interp.Value {
	args := make([]interp.Value, len(in))
	for i, v := range in {
		args[i] = v.build(params[i])
	}
	return args
}

// Parts counts the values in the input, at any depth.
func (in Input) Parts() int {
	count := len(in)
	for _, v := range in {
		count += Input(v.parts).Parts()
	}
	return count
}

// partType returns the type of v.parts[i].
func (v Value) partType(t *interp.Type, i int) *interp.Type {
	switch {
	case t.Kind == interp.Struct:
		return t.Fields[i].Type
	case t.Kind == interp.Interface:
		return v.dynamic
	case t.Kind == interp.Map && i%2 == 0:
		return t.Key
	}
	return t.Elem
}

func (v Value) build(t *interp.Type) interp.Value {
	if v.form == standIn {
		return interp.NewOpaque(t, v.bits)
	}
	parts := make([]interp.Value, len(v.parts))
	for i, part := range v.parts {
		parts[i] = part.build(v.partType(t, i))
	}
	switch {
	case t.Kind == interp.Struct || t.Kind == interp.Array:
		return interp.NewComposite(t, parts)
	case t.Kind == interp.String:
		return interp.NewString(v.text)
	case v.form == plain:
		return interp.NewScalar(v.bits)
	case t.Kind == interp.Slice:
		return interp.NewSlice(t, parts)
	case t.Kind == interp.Map:
		return interp.NewMap(t, parts)
	case t.Kind == interp.Pointer:
		return interp.NewPointer(t, parts[0])
	case t.Kind == interp.Interface:
		return interp.NewInterface(v.dynamic, parts[0])
	}
	return interp.NewCallback(t, func(args string) []interp.Value { return answers(t, v.bits, args) })
}

// answers returns the results of a made-up function, the same ones for the same arguments.
// The function with the seed 0 returns zeros, and so can be written down.
func answers(t *interp.Type, seed uint64, args string) []interp.Value {
	hash := fnv.New64a()
	hash.Write([]byte(args))
	random := rand.New(rand.NewPCG(seed, hash.Sum64()))
	results := make([]interp.Value, len(t.Results))
	for i, result := range t.Results {
		var v Value
		switch n := random.Uint64N(4); {
		case seed == 0:
		case result.Kind == interp.Bool:
			v.bits = n % 2
		case result.Kind == interp.Int || result.Kind == interp.Uint:
			v.bits = result.Wrap(n - 1)
		case result.Kind == interp.String:
			v.text = "abc"[:n]
		case result.Kind != interp.Interface || n == 0:
			v = Value{form: standIn, bits: seed + n}
		}
		results[i] = v.build(result)
	}
	return results
}

// ID is the same for equal inputs.
func (in Input) ID() uint64 {
	hash := fnv.New64a()
	hash.Write(Value{parts: in}.encode(make([]byte, 0, 256)))
	return hash.Sum64()
}

func (v Value) encode(buf []byte) []byte {
	buf = binary.AppendUvarint(append(buf, byte(v.form)), v.bits)
	buf = append(binary.AppendUvarint(buf, uint64(len(v.text)+len(v.parts))), v.text...)
	if v.dynamic != nil {
		buf = append(buf, byte(v.dynamic.Kind), byte(v.dynamic.Bits))
	}
	for _, part := range v.parts {
		buf = part.encode(buf)
	}
	return buf
}

func named(t *interp.Type) (path, name string) {
	if n, ok := t.Go.(*types.Named); ok && n.Obj().Pkg() != nil {
		return n.Obj().Pkg().Path(), n.Obj().Name()
	}
	return "", ""
}
