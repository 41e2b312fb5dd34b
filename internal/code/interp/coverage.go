package interp

import (
	"math/bits"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// Blocks is a set of the basic blocks of one function and of the closures in it.
type Blocks []uint64

// Remove takes the blocks of other out of b.
func (b Blocks) Remove(other Blocks) {
	for i := range other {
		b[i] &^= other[i]
	}
}

// Count returns the number of blocks.
func (b Blocks) Count() int {
	count := 0
	for _, word := range b {
		count += bits.OnesCount64(word)
	}
	return count
}

func (b Blocks) add(i int) { b[i/64] |= 1 << (i % 64) }

// Family returns fn and all the closures in it, outermost first.
func Family(fn *ssa.Function) []*ssa.Function {
	all := []*ssa.Function{fn}
	for _, inner := range fn.AnonFuncs {
		all = append(all, Family(inner)...)
	}
	return all
}

// firstBlock returns the outermost function around fn, and the number there of fn's first block.
func firstBlock(fn *ssa.Function) (outer *ssa.Function, number int) {
	for outer = fn; outer.Parent() != nil; {
		outer = outer.Parent()
	}
	for _, member := range Family(outer) {
		if member == fn {
			break
		}
		number += len(member.Blocks)
	}
	return outer, number
}

// Blocks returns the blocks that runs which return can be expected to reach: all but those that
// panic or follow a recovery.
func (f *Func) Blocks() Blocks {
	var set Blocks
	number := 0
	for _, member := range Family(f.ssa) {
		for _, b := range member.Blocks {
			if number%64 == 0 {
				set = append(set, 0)
			}
			if _, panics := b.Instrs[len(b.Instrs)-1].(*ssa.Panic); !panics && b != member.Recover {
				set.add(number)
			}
			number++
		}
	}
	return set
}

// branchSlots is the size of the table in which branches are counted. Collisions only blunt the search.
const branchSlots = 1 << 12

// coverage records where the last run went.
type coverage struct {
	watching *ssa.Function
	reached  Blocks
	counts   [branchSlots]uint8
	taken    []uint16
}

func (c *coverage) watch(fn *Func) {
	c.watching, c.reached = fn.ssa, c.reached[:0]
	for _, id := range c.taken {
		c.counts[id] = 0
	}
	c.taken = c.taken[:0]
}

func (c *coverage) enter(b *block) {
	if b.outer == c.watching {
		for b.number/64 >= len(c.reached) {
			c.reached = append(c.reached, 0)
		}
		c.reached.add(b.number)
	}
}

// branch counts one branch. Those of library code have the id 0, and are left out.
func (c *coverage) branch(id uint16) {
	const most = 15
	if id == 0 || c.counts[id] == most {
		return
	}
	if c.counts[id]++; c.counts[id] == 1 {
		c.taken = append(c.taken, id)
	}
}

// Reached returns the function's blocks that the last run entered.
func (c *coverage) Reached() Blocks { return slices.Clone(c.reached) }

// A Branch is a way out of a condition, in the function or in what it calls, and roughly how often it was taken.
type Branch uint32

// Branches yields the branches of the last run. One that is new marks an input worth varying.
func (c *coverage) Branches(yield func(Branch) bool) {
	for _, id := range c.taken {
		if !yield(Branch(id)<<8 | Branch(bits.Len8(c.counts[id]))) {
			return
		}
	}
}
