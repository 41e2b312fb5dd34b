// Package interp runs single Go functions from their SSA form, without running any of their code natively.
//
// It has no system calls, goroutines, clock or randomness to offer. A run that needs one of them, or
// a function that has neither a body nor a model, ends as Unsupported. Fuel pays for steps and for
// memory alike, and depth is bounded, so every run ends. A fault in the interpreter is Unsupported
// too, and is never taken for a panic of the function.
//
// Each function is compiled once, on its first call, into closures over a file of registers.
package interp

import (
	"fmt"
	"strings"
)

const (
	maxDepth = 1000
	// maxStack bounds the registers of all the calls that are under way.
	maxStack = 1 << 16
)

// A Status says how a run ended.
type Status uint8

const (
	// Unsupported means that the function did something that the interpreter cannot do.
	Unsupported Status = iota
	// Exhausted means that this input gives no answer: fuel ran out, or Go leaves the result open.
	Exhausted
	// Panicked means that the function panicked.
	Panicked
	// Returned means that the function returned.
	Returned
)

// An Outcome is all that a caller can observe of one run.
type Outcome struct {
	Status Status
	// Reason says why the function did not return.
	Reason string
	// Results is the text of the results. Nil and empty slices and maps read alike.
	Results string
	// Nils counts the slices and maps among the results that are nil.
	Nils int
	// Shared counts the references in the results that lead into the arguments' memory.
	Shared int
	// Echo is the number, from 1, of the first argument that is handed back as the one result, or 0.
	Echo int
	// Changed holds, for each argument, its text after the call, or "" if it is as before. It may be nil.
	Changed []string
	// Calls lists the calls of callbacks that have no results.
	Calls string
	// Ordered reports that the run ranged over a map with several entries.
	Ordered bool
	// Spent is the fuel used.
	Spent int
}

// Options are the conditions of one run.
type Options struct {
	Fuel int
	// Backwards makes a range over a map start with the newest entry.
	Backwards bool
}

// A Machine runs one function at a time. Use one for each goroutine.
type Machine struct {
	prog   *Program
	fuel   int
	stack  []Value
	top    int
	frames []frame
	depth  int

	backwards, ordered bool
	// touched is set by a write to the arguments' memory.
	touched bool
	// calls logs the callbacks, and scratch is reused for descriptions.
	calls, scratch []byte
	// initialising is the package whose variables are being set up, if any.
	initialising *globals
	coverage
}

// NewMachine returns a machine for the functions of p.
func (p *Program) NewMachine() *Machine {
	return &Machine{prog: p, stack: make([]Value, maxStack), frames: make([]frame, maxDepth)}
}

// A stop ends a run at once. The function cannot recover from it.
type stop struct {
	status Status
	reason string
}

// A thrown is a panic of the function that is being run.
type thrown struct {
	value  Value
	reason string
}

func unsupported(reason string) { panic(&stop{Unsupported, reason}) }
func exhausted()                { panic(&stop{Exhausted, "out of fuel"}) }

// fail raises one of Go's run-time panics.
func fail(reason string) { panic(&thrown{Value{ref: opaque(0)}, reason}) }

func (m *Machine) spend(fuel int) {
	if m.fuel -= fuel; m.fuel < 0 {
		exhausted()
	}
}

// Run calls fn with the arguments that build returns, the receiver first.
// It calls build a second time if it needs to know what the arguments were.
func (m *Machine) Run(fn *Func, build func() []Value, opts Options) Outcome {
	m.fuel, m.backwards, m.ordered, m.touched, m.calls = opts.Fuel, opts.Backwards, false, false, m.calls[:0]
	m.watch(fn)
	var out Outcome
	out.Status, out.Reason = m.try(func() {
		params, resultTypes := fn.Signature()
		args, results := build(), make([]Value, len(resultTypes))
		m.call(fn, args, nil, results)

		seen := m.describe(resultTypes, results)
		out.Results, out.Nils, out.Shared, out.Calls = seen.text, seen.nils, seen.shared, string(m.calls)
		text := func(values []Value, i int) string { return m.describe(params[i:i+1], values[i:i+1]).text }
		before := args
		if m.touched {
			before, out.Changed = build(), make([]string, len(args))
		}
		for i, t := range params {
			if out.Echo == 0 && len(results) == 1 && t == resultTypes[0] && args[i] == results[0] {
				out.Echo = i + 1
			}
			if m.touched && t.Kind > String {
				if after := text(args, i); after != text(before, i) {
					out.Changed[i] = after
				}
			}
		}
	})
	out.Ordered, out.Spent = m.ordered, opts.Fuel-max(m.fuel, 0)
	return out
}

// try runs do, and says how it ended.
func (m *Machine) try(do func()) (status Status, reason string) {
	top, depth := m.top, m.depth
	defer func() {
		m.top, m.depth = top, depth
		switch r := recover().(type) {
		case nil:
		case *stop:
			status, reason = r.status, r.reason
		case *thrown:
			status, reason = Panicked, r.reason
		default:
			status, reason = Unsupported, strings.TrimSpace(fmt.Sprintln("interpreter fault:", r))
		}
	}()
	do()
	return Returned, ""
}

// A frame is one call that is under way.
type frame struct {
	m        *Machine
	regs     []Value
	deferred []func()
	// panic is what the deferred calls may recover.
	panic *thrown
}

// reserve takes registers from the stack. The caller gives them back by restoring m.top.
func (m *Machine) reserve(count int) []Value {
	if m.top+count > maxStack {
		exhausted()
	}
	m.top += count
	return m.stack[m.top-count : m.top : m.top]
}

// call runs fn with the free variables env, and leaves its results in out.
func (m *Machine) call(fn *Func, args, env, out []Value) {
	if fn.model != nil {
		m.spend(modelCost)
		fn.model(m, args, out)
		return
	}
	code := fn.code()
	if m.depth == maxDepth {
		exhausted()
	}
	top := m.top
	fr := &m.frames[m.depth]
	*fr = frame{m: m, regs: m.reserve(len(code.registers))}
	m.depth++
	m.fuel -= 2 + len(fr.regs)/(4*bulk)
	copy(fr.regs, code.registers)
	copy(fr.regs[copy(fr.regs, args):], env)
	if code.recovered == nil {
		fr.run(code.entry, out)
	} else {
		fr.runGuarded(code, out)
	}
	m.top = top
	m.depth--
}

// apply calls a function value that has one result.
func (m *Machine) apply(fn Value, args ...Value) Value {
	var out [1]Value
	c := callable(fn)
	m.call(c.fn, args, c.env, out[:])
	return out[0]
}

func callable(fn Value) *closure {
	c := as[*closure](fn)
	if c == nil {
		fail("nil pointer dereference")
	}
	return c
}

func (fr *frame) run(b *block, out []Value) {
	m := fr.m
	for {
		m.spend(len(b.steps) + 1)
		m.enter(b)
		for _, step := range b.steps {
			step(fr)
		}
		if len(b.exits) == 0 {
			for i, r := range b.results {
				out[i] = fr.regs[r]
			}
			return
		}
		b = fr.leave(b)
	}
}

// leave takes the way out of b that its condition chooses, and returns the next block.
func (fr *frame) leave(b *block) *block {
	way := &b.exits[0]
	if len(b.exits) == 2 {
		if fr.regs[b.condition].n == 0 {
			way = &b.exits[1]
		}
		fr.m.branch(way.id)
	}
	for _, mv := range way.moves {
		fr.regs[mv.to] = fr.regs[mv.from]
	}
	return way.to
}

// runGuarded runs a function that defers calls.
func (fr *frame) runGuarded(code *code, out []Value) {
	if fr.catch(func() { fr.run(code.entry, out) }) {
		fr.runDeferred()
		fr.run(code.recovered, out)
	}
}

func (fr *frame) runDeferred() {
	for len(fr.deferred) > 0 {
		last := fr.deferred[len(fr.deferred)-1]
		fr.deferred = fr.deferred[:len(fr.deferred)-1]
		fr.catch(last)
	}
	if fr.panic != nil {
		panic(fr.panic)
	}
}

// catch runs do and reports whether it panicked, keeping the panic in the frame.
func (fr *frame) catch(do func()) (caught bool) {
	top, depth := fr.m.top, fr.m.depth
	defer func() {
		switch r := recover().(type) {
		case nil:
		case *thrown:
			fr.m.top, fr.m.depth, fr.panic, caught = top, depth, r, true
		default:
			panic(r)
		}
	}()
	// Passing a panic on costs the host time in proportion to the depth.
	fr.m.spend(depth)
	do()
	return false
}
