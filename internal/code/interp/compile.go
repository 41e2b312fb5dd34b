package interp

import (
	"go/constant"
	"go/types"
	"hash/crc32"
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A step carries out one instruction.
type step func(*frame)

// code is a compiled function.
type code struct {
	// registers is the first state of a frame: parameters, free variables, then constants and temporaries.
	registers []Value
	// recovered is where the function goes on after a recovery. It is nil if nothing is deferred.
	entry, recovered *block
}

type block struct {
	steps []step
	// sources holds the instruction of each step, and last the one that ends the block.
	sources []ssa.Instruction
	last    ssa.Instruction
	// A block with two exits takes the first if its condition holds. One with none returns its results.
	exits     []exit
	condition int
	results   []int

	outer  *ssa.Function
	number int
	// own marks a block of the code under study.
	own bool
}

type exit struct {
	to *block
	// moves give the next block's φ-nodes their values.
	moves []move
	id    uint16
}

type move struct{ to, from int }

type compiler struct {
	prog   *Program
	code   *code
	slots  map[ssa.Value]int
	blocks []block
}

// compile never fails: what it cannot translate becomes a step that ends the run.
func (p *Program) compile(fn *ssa.Function) *code {
	if !hasBody(fn) {
		return &code{
			registers: make([]Value, fn.Signature.Params().Len()+1),
			entry:     &block{steps: []step{refuse("calls " + fn.String())}, outer: fn},
		}
	}
	c := &compiler{prog: p, code: &code{}, slots: map[ssa.Value]int{}, blocks: make([]block, len(fn.Blocks))}
	for _, param := range fn.Params {
		c.slot(param)
	}
	for _, free := range fn.FreeVars {
		c.slot(free)
	}
	outer, first := firstBlock(fn)
	seed := crc32.ChecksumIEEE([]byte(fn.Name()))
	for i, source := range fn.Blocks {
		b := &c.blocks[i]
		b.outer, b.number, b.own = outer, first+i, p.own[packageOf(fn)]
		c.fill(b, source)
		if b.own {
			for j := range b.exits {
				b.exits[j].id = uint16(1 + (seed+uint32(2*i+j))%(branchSlots-1))
			}
		}
	}
	c.code.entry = &c.blocks[0]
	if fn.Recover != nil {
		c.code.recovered = &c.blocks[fn.Recover.Index]
	}
	return c.code
}

func refuse(reason string) step { return func(*frame) { unsupported(reason) } }

func (b *block) add(source ssa.Instruction, s step) {
	if s != nil {
		b.steps, b.sources = append(b.steps, s), append(b.sources, source)
	}
}

func (c *compiler) fill(b *block, source *ssa.BasicBlock) {
	for _, instr := range source.Instrs {
		if _, ok := instr.(*ssa.Phi); !ok {
			for _, operand := range instr.Operands(nil) {
				b.add(instr, c.prepare(*operand))
			}
			b.add(instr, c.instruction(instr))
		}
		b.last = instr
	}
	switch last := b.last.(type) {
	case *ssa.If:
		b.condition = c.slot(last.Cond)
	case *ssa.Return:
		b.results = c.slotsOf(last.Results)
	}
	for _, next := range source.Succs {
		b.exits = append(b.exits, exit{to: &c.blocks[next.Index], moves: c.moves(b, source, next)})
	}
}

// prepare returns the step that fills the register of an operand which is not known before the run, or nil.
func (c *compiler) prepare(v ssa.Value) step {
	switch v := v.(type) {
	case *ssa.Global:
		dst, state := c.slot(v), c.prog.globalsOf(v.Pkg)
		return func(fr *frame) { fr.regs[dst] = fr.m.global(v, state) }
	case *ssa.Const:
		if t := c.typeOf(v); t.flat() {
			dst := c.slot(v)
			return func(fr *frame) { fr.regs[dst] = fr.m.zero(t) }
		} else if t.Kind == Other && v.Value != nil {
			return refuse("uses complex numbers")
		}
	}
	return nil
}

// moves assigns all of next's φ-nodes as if at once.
func (c *compiler) moves(b *block, source, next *ssa.BasicBlock) []move {
	edge := slices.Index(next.Preds, source)
	var saves, moves []move
	for _, instr := range next.Instrs {
		phi, ok := instr.(*ssa.Phi)
		if !ok {
			break
		}
		b.add(phi, c.prepare(phi.Edges[edge]))
		from := c.slot(phi.Edges[edge])
		if slices.ContainsFunc(moves, func(earlier move) bool { return earlier.to == from }) {
			saves = append(saves, move{c.grow(1), from})
			from = saves[len(saves)-1].to
		}
		if to := c.slot(phi); to != from {
			moves = append(moves, move{to, from})
		}
	}
	return append(saves, moves...)
}

func (c *compiler) grow(count int) int {
	c.code.registers = append(c.code.registers, make([]Value, count)...)
	return len(c.code.registers) - count
}

// slot returns the register of v. A tuple takes a run of registers, so that extracting from it is free.
func (c *compiler) slot(v ssa.Value) int {
	if extract, ok := v.(*ssa.Extract); ok {
		return c.slot(extract.Tuple) + extract.Index
	}
	slot, ok := c.slots[v]
	if ok {
		return slot
	}
	slot = c.grow(width(v))
	c.slots[v] = slot
	switch v := v.(type) {
	case *ssa.Const:
		c.code.registers[slot] = constantValue(v, c.typeOf(v))
	case *ssa.Function:
		c.code.registers[slot] = Value{ref: &closure{fn: c.prog.Func(v)}}
	}
	return slot
}

func width(v ssa.Value) int {
	if tuple, ok := v.Type().(*types.Tuple); ok {
		return tuple.Len()
	}
	return 1
}

func (c *compiler) slotsOf(values []ssa.Value) []int {
	slots := make([]int, len(values))
	for i, v := range values {
		slots[i] = c.slot(v)
	}
	return slots
}

func (c *compiler) typeOf(v ssa.Value) *Type { return c.prog.Type(v.Type()) }

func constantValue(v *ssa.Const, t *Type) Value {
	if v.Value == nil {
		return Value{}
	}
	switch t.Kind {
	case Bool:
		return boolValue(constant.BoolVal(v.Value))
	case Int:
		return Value{n: uint64(v.Int64())}
	case Uint:
		return Value{n: v.Uint64()}
	case Float:
		return floatValue(v.Float64(), t.Bits)
	case String:
		return NewString(constant.StringVal(v.Value))
	}
	return Value{}
}

// instruction returns the step for instr, or nil if it needs none.
func (c *compiler) instruction(instr ssa.Instruction) step {
	switch in := instr.(type) {
	case *ssa.If, *ssa.Jump, *ssa.Return, *ssa.Extract, *ssa.DebugRef:
		return nil
	case *ssa.BinOp:
		return c.binary(in)
	case *ssa.UnOp:
		return c.unary(in)
	case *ssa.Convert:
		return c.convert(in)
	case *ssa.ChangeType:
		return c.derive(in, in.X, same)
	case *ssa.ChangeInterface:
		return c.derive(in, in.X, same)
	case *ssa.MakeInterface:
		t := c.typeOf(in.X)
		return c.derive(in, in.X, func(_ *Machine, x Value) Value { return NewInterface(t, x) })
	case *ssa.TypeAssert:
		return c.typeAssert(in)
	case *ssa.Call:
		return c.call(in)
	case *ssa.Defer:
		return c.deferCall(in)
	case *ssa.RunDefers:
		return (*frame).runDeferred
	case *ssa.MakeClosure:
		return c.makeClosure(in)
	case *ssa.Panic:
		x := c.slot(in.X)
		return func(fr *frame) { throw(fr.regs[x]) }
	}
	return c.access(instr)
}

func same(_ *Machine, x Value) Value { return x }

// derive returns the step that works v out from one operand.
func (c *compiler) derive(v, operand ssa.Value, op func(*Machine, Value) Value) step {
	dst, x := c.slot(v), c.slot(operand)
	return func(fr *frame) { fr.regs[dst] = op(fr.m, fr.regs[x]) }
}

// combine returns the step that works v out from two operands.
func (c *compiler) combine(v, left, right ssa.Value, op func(m *Machine, x, y Value) Value) step {
	dst, x, y := c.slot(v), c.slot(left), c.slot(right)
	return func(fr *frame) { fr.regs[dst] = op(fr.m, fr.regs[x], fr.regs[y]) }
}
