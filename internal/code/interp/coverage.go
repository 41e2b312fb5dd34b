package interp

import (
	"math/bits"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A blockSet holds basic blocks of one function and of the closures in it.
type blockSet []uint64

func (b blockSet) count() int {
	count := 0
	for _, word := range b {
		count += bits.OnesCount64(word)
	}
	return count
}

func (b blockSet) add(i int) { b[i/64] |= 1 << (i % 64) }

// A Reach holds the blocks that one run entered, in its function and in the others under study.
type Reach []visit

type visit struct {
	fn     *ssa.Function
	blocks blockSet
}

// Gaps holds the blocks that a series of runs has not reached, for each function that it has entered.
type Gaps map[*ssa.Function]blockSet

// GapsIn returns all the blocks of the functions.
func GapsIn(functions ...*ssa.Function) Gaps {
	gaps := Gaps{}
	for _, fn := range functions {
		gaps[fn] = expectedBlocks(fn)
	}
	return gaps
}

// Fill takes away what a run reached.
func (g Gaps) Fill(reach Reach) {
	for _, v := range reach {
		left, ok := g[v.fn]
		if !ok {
			left = expectedBlocks(v.fn)
			g[v.fn] = left
		}
		for i, word := range v.blocks {
			left[i] &^= word
		}
	}
}

// Count returns how many blocks are left in the chosen functions, and how many those have.
func (g Gaps) Count(chosen func(*ssa.Function) bool) (left, all int) {
	for fn, blocks := range g {
		if chosen(fn) {
			left, all = left+blocks.count(), all+expectedBlocks(fn).count()
		}
	}
	return left, all
}

// Closed reports whether no block is left.
func (g Gaps) Closed() bool {
	for _, blocks := range g {
		if blocks.count() > 0 {
			return false
		}
	}
	return true
}

// WithClosures returns fn and all the closures in it, outermost first.
func WithClosures(fn *ssa.Function) []*ssa.Function {
	all := []*ssa.Function{fn}
	for _, inner := range fn.AnonFuncs {
		all = append(all, WithClosures(inner)...)
	}
	return all
}

// firstBlock returns the outermost function around fn, and the number there of fn's first block.
func firstBlock(fn *ssa.Function) (outer *ssa.Function, number int) {
	for outer = fn; outer.Parent() != nil; {
		outer = outer.Parent()
	}
	for _, member := range WithClosures(outer) {
		if member == fn {
			break
		}
		number += len(member.Blocks)
	}
	return outer, number
}

// expectedBlocks returns the blocks that runs which return can be expected to reach: all but those that
// panic or follow a recovery.
func expectedBlocks(fn *ssa.Function) blockSet {
	var set blockSet
	number := 0
	for _, member := range WithClosures(fn) {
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
	reached  Reach
	// current is the index in reached of the function that was last entered.
	current int
	counts  [branchSlots]uint8
	taken   []uint16
}

func (c *coverage) watch(fn *Func) {
	c.watching, c.reached, c.current = fn.ssa, Reach{{fn: fn.ssa}}, 0
	for _, id := range c.taken {
		c.counts[id] = 0
	}
	c.taken = c.taken[:0]
}

func (c *coverage) enter(b *block) {
	if c.watching == nil || !b.own && b.outer != c.watching {
		return
	}
	if c.reached[c.current].fn != b.outer {
		if c.current = slices.IndexFunc(c.reached, func(v visit) bool { return v.fn == b.outer }); c.current < 0 {
			c.current, c.reached = len(c.reached), append(c.reached, visit{fn: b.outer})
		}
	}
	v := &c.reached[c.current]
	for b.number/64 >= len(v.blocks) {
		v.blocks = append(v.blocks, 0)
	}
	v.blocks.add(b.number)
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

// Reached returns the blocks that the last run entered.
func (c *coverage) Reached() Reach { return c.reached }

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
