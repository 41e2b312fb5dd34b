package interp

import (
	"go/token"
	"go/types"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/ssa"
)

// initFuel pays for one initialiser or init function, and ten times as much for a whole package.
const initFuel = 4_000_000

// globals are the package-level variables of one package, as its initialisation leaves them.
type globals struct {
	once    sync.Once
	address map[*ssa.Global]Value
	// unknown holds the variables, and the values on the way to them, that could not be worked out.
	unknown map[ssa.Value]bool
	ready   bool
}

// global returns the address of g. A function that uses a variable which changes, or whose first
// value is unknown, depends on more than its arguments, and cannot be run.
func (m *Machine) global(g *ssa.Global, state *globals) Value {
	if m.initialising != state {
		state.once.Do(func() { m.prog.initialise(g.Pkg, state) })
		if !state.ready || m.prog.variable[g] {
			unsupported("uses the variable " + g.String())
		}
	}
	address, ok := state.address[g]
	if !ok || state.unknown[g] {
		unsupported("uses the variable " + g.String())
	}
	return address
}

func (p *Program) globalsOf(pkg *ssa.Package) *globals {
	state, _ := p.packages.LoadOrStore(pkg, &globals{})
	return state.(*globals)
}

// initialise runs a package's initialiser step by step, so that one variable which needs the
// outside world does not take the others with it.
func (p *Program) initialise(pkg *ssa.Package, state *globals) {
	init := pkg.Func("init")
	if !hasBody(init) {
		return
	}
	state.address, state.unknown = map[*ssa.Global]Value{}, map[ssa.Value]bool{}
	for _, member := range pkg.Members {
		if g, ok := member.(*ssa.Global); ok {
			if size := p.Type(g.Type()).Elem.size; size <= maxCells {
				state.address[g] = Value{ref: &object{make([]Value, size), origin{owner: state}}}
			}
		}
	}
	m := p.NewMachine()
	m.initialising = state
	status, _ := m.try(func() { state.run(m, p.Func(init).code()) })
	state.ready = status == Returned
}

func (state *globals) run(m *Machine, code *code) {
	fr := &frame{m: m, regs: slices.Clone(code.registers)}
	left := 10 * initFuel
	for b := code.entry; ; b = fr.leave(b) {
		for i, step := range b.steps {
			instr, fuel := b.sources[i], min(left, initFuel)
			m.fuel = fuel
			if state.tainted(instr) {
				state.forget(instr)
			} else if status, _ := m.try(func() { step(fr) }); status != Returned {
				state.forget(instr)
			}
			left -= fuel - max(m.fuel, 0)
		}
		if len(b.exits) == 0 {
			return
		}
		if state.tainted(b.last) {
			unsupported("branches on an unknown value")
		}
	}
}

func (state *globals) tainted(instr ssa.Instruction) bool {
	return slices.ContainsFunc(instr.Operands(nil), func(operand *ssa.Value) bool {
		if *operand == nil {
			return false
		}
		if phi, ok := (*operand).(*ssa.Phi); ok {
			return state.tainted(phi)
		}
		return state.unknown[*operand] || state.unknown[root(*operand, true)]
	})
}

// forget marks all that instr would have set as unknown.
func (state *globals) forget(instr ssa.Instruction) {
	if v, ok := instr.(ssa.Value); ok {
		state.unknown[v] = true
	}
	if v := written(instr); v != nil {
		state.unknown[root(v, true)] = true
	}
	if call, ok := instr.(*ssa.Call); ok && isInit(call.Call.StaticCallee()) {
		for inner := range Instructions(call.Call.StaticCallee()) {
			if v := written(inner); v != nil {
				state.unknown[root(v, true)] = true
			}
		}
	}
}

func isInit(fn *ssa.Function) bool {
	return fn != nil && fn.Signature.Recv() == nil && fn.Parent() == nil &&
		(fn.Name() == "init" || strings.HasPrefix(fn.Name(), "init#"))
}

// markVariables notes the package-level variables that fn changes or hands out for changing.
func (p *Program) markVariables(fn *ssa.Function) {
	for instr := range Instructions(fn) {
		if g, ok := root(written(instr), true).(*ssa.Global); ok && (!isInit(instr.Parent()) || g.Pkg != fn.Pkg) {
			p.variable[g] = true
		}
		for _, v := range escaping(instr) {
			pointer, ok := v.Type().Underlying().(*types.Pointer)
			if !ok {
				continue
			}
			// A library's pointer, such as a compiled regexp, is taken to lead to something constant.
			named, _ := types.Unalias(pointer.Elem()).(*types.Named)
			if g, ok := root(v, named != nil && p.own[named.Obj().Pkg()]).(*ssa.Global); ok {
				p.variable[g] = true
			}
		}
	}
}

// written returns the address, map or slice that instr writes to, or nil.
func written(instr ssa.Instruction) ssa.Value {
	switch instr := instr.(type) {
	case *ssa.Store:
		return instr.Addr
	case *ssa.MapUpdate:
		return instr.Map
	case *ssa.Call:
		if b, ok := instr.Call.Value.(*ssa.Builtin); ok && slices.Contains([]string{"clear", "copy", "delete"}, b.Name()) {
			return instr.Call.Args[0]
		}
	}
	return nil
}

// escaping returns the values that instr passes to code which may keep them.
func escaping(instr ssa.Instruction) []ssa.Value {
	switch instr := instr.(type) {
	case ssa.CallInstruction:
		return instr.Common().Args
	case *ssa.Store:
		return []ssa.Value{instr.Val}
	case *ssa.MakeInterface:
		return []ssa.Value{instr.X}
	case *ssa.MakeClosure:
		return instr.Bindings
	case *ssa.Return:
		return instr.Results
	case *ssa.Phi:
		return instr.Edges
	}
	return nil
}

// root returns the value that v is a part of, and with loads also the one that it was reached from.
func root(v ssa.Value, loads bool) ssa.Value {
	for {
		switch part := v.(type) {
		case *ssa.FieldAddr:
			v = part.X
		case *ssa.IndexAddr:
			v = part.X
		case *ssa.Slice:
			v = part.X
		case *ssa.Extract:
			v = part.Tuple
		case *ssa.Lookup:
			if !loads {
				return v
			}
			v = part.X
		case *ssa.UnOp:
			if !loads || part.Op != token.MUL {
				return v
			}
			v = part.X
		default:
			return v
		}
	}
}
