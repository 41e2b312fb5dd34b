package interp

import (
	"slices"

	"golang.org/x/tools/go/ssa"
)

// A callee finds the function that a call reaches. It replaces an interface in args[0] with what it holds.
type callee func(fr *frame, args []Value) (fn *Func, env []Value)

// resolve returns the callee of a call and the registers of its arguments.
func (c *compiler) resolve(call *ssa.CallCommon) (callee, []int) {
	if call.IsInvoke() {
		return func(fr *frame, args []Value) (*Func, []Value) {
			box := as[*boxed](args[0])
			if box == nil {
				fail("nil pointer dereference")
			}
			fr.m.fuel -= modelCost
			args[0] = box.value
			return c.prog.method(box.typ, call.Method.Pkg(), call.Method.Name()), nil
		}, c.slotsOf(append([]ssa.Value{call.Value}, call.Args...))
	}
	if builtin, ok := call.Value.(*ssa.Builtin); ok {
		fn := &Func{model: c.builtin(builtin.Name(), call.Args)}
		return func(*frame, []Value) (*Func, []Value) { return fn, nil }, c.slotsOf(call.Args)
	}
	slot := c.slot(call.Value)
	return func(fr *frame, _ []Value) (*Func, []Value) {
		target := callable(fr.regs[slot])
		return target.fn, target.env
	}, c.slotsOf(call.Args)
}

func (fr *frame) gather(into []Value, slots []int) []Value {
	for i, slot := range slots {
		into[i] = fr.regs[slot]
	}
	return into
}

func (c *compiler) call(in *ssa.Call) step {
	if builtin, ok := in.Call.Value.(*ssa.Builtin); ok && builtin.Name() == "len" {
		return c.derive(in, in.Call.Args[0], lengthOf(c.typeOf(in.Call.Args[0])))
	}
	find, slots := c.resolve(&in.Call)
	dst, results := c.slot(in), width(in)
	return func(fr *frame) {
		args := fr.gather(fr.m.reserve(len(slots)), slots)
		fn, env := find(fr, args)
		fr.m.call(fn, args, env, fr.regs[dst:dst+results])
		fr.m.top -= len(slots)
	}
}

func (c *compiler) deferCall(in *ssa.Defer) step {
	if in.DeferStack != nil {
		return refuse("defers inside a range over a function")
	}
	find, slots := c.resolve(&in.Call)
	results := in.Call.Signature().Results().Len()
	return func(fr *frame) {
		args := fr.gather(make([]Value, len(slots)), slots)
		fn, env := find(fr, args)
		fr.deferred = append(fr.deferred, func() { fr.m.call(fn, args, env, make([]Value, results)) })
	}
}

func (c *compiler) makeClosure(in *ssa.MakeClosure) step {
	dst, slots, fn := c.slot(in), c.slotsOf(in.Bindings), c.prog.Func(in.Fn.(*ssa.Function))
	return func(fr *frame) {
		fr.regs[dst] = Value{ref: &closure{fn, fr.gather(fr.m.alloc(len(slots)).cells, slots)}}
	}
}

// throw is the built-in panic.
func throw(v Value) {
	box, ok := v.ref.(*boxed)
	switch {
	case v.ref == nil:
		fail("panic called with nil argument")
	case ok && box.typ.Kind == String:
		panic(&thrown{v, box.value.str()})
	}
	panic(&thrown{v, "explicit panic"})
}

func lengthOf(t *Type) func(*Machine, Value) Value {
	switch t.Kind {
	case String:
		return func(_ *Machine, x Value) Value { return intValue(len(x.str())) }
	case Slice:
		return func(_ *Machine, x Value) Value { return intValue(x.span().len) }
	case Map:
		return func(_ *Machine, x Value) Value { return intValue(as[*table](x).size()) }
	case Pointer:
		return lengthOf(t.Elem)
	case Array:
		return func(*Machine, Value) Value { return intValue(t.Len) }
	}
	return func(*Machine, Value) Value { panic(&stop{Unsupported, "uses channels"}) }
}

func (c *compiler) builtin(name string, operands []ssa.Value) model {
	var first, last *Type
	if len(operands) > 0 {
		first, last = c.typeOf(operands[0]), c.typeOf(operands[len(operands)-1])
	}
	switch name {
	case "cap":
		return func(m *Machine, args, out []Value) {
			if first.Kind == Slice {
				out[0] = intValue(args[0].span().cap)
			} else {
				out[0] = lengthOf(first)(m, args[0])
			}
		}
	case "append":
		return func(m *Machine, args, out []Value) {
			more := m.spanOf(last, args[1])
			out[0] = m.extend(first.Elem, args[0].span(), more.cells(first.Elem), more.len).value()
		}
	case "copy":
		return func(m *Machine, args, out []Value) {
			to, from := args[0].span(), m.spanOf(last, args[1])
			to.len = min(to.len, from.len)
			copy(m.writable(first.Elem, to), from.cells(first.Elem))
			out[0] = intValue(to.len)
		}
	case "delete":
		return func(m *Machine, args, _ []Value) {
			if tab := as[*table](args[0]); tab != nil {
				m.willWrite(tab.origin)
				tab.remove(m.key(first.Key, args[1]))
			}
		}
	case "clear":
		return func(m *Machine, args, _ []Value) { m.clear(first, args[0]) }
	case "min", "max":
		return func(_ *Machine, args, out []Value) {
			best := args[0]
			for _, v := range args[1:] {
				best = extreme(first, best, v, name == "min")
			}
			out[0] = best
		}
	case "recover":
		return recoverPanic
	case "panic":
		return func(_ *Machine, args, _ []Value) { throw(args[0]) }
	case "ssa:wrapnilchk":
		return func(_ *Machine, args, out []Value) { out[0] = Value{args[0].n, target(args[0])} }
	}
	return func(*Machine, []Value, []Value) { unsupported("calls " + name) }
}

// spanOf reads the last argument of append or copy, which may be a string.
func (m *Machine) spanOf(t *Type, v Value) span {
	if t.Kind == String {
		v = m.bytesValue(v.str())
	}
	return v.span()
}

func (m *Machine) clear(t *Type, v Value) {
	if t.Kind == Slice {
		clear(m.writable(t.Elem, v.span()))
	} else if tab := as[*table](v); tab != nil {
		m.willWrite(tab.origin)
		m.spend(tab.size())
		for id := range tab.index {
			tab.remove(id)
		}
	}
}

func extreme(t *Type, a, b Value, least bool) Value {
	var less bool
	switch t.Kind {
	case Float:
		pair := []float64{a.float(), b.float()}
		if least {
			return floatValue(slices.Min(pair), t.Bits)
		}
		return floatValue(slices.Max(pair), t.Bits)
	case String:
		less = a.str() < b.str()
	case Int:
		less = int64(a.n) < int64(b.n)
	default:
		less = a.n < b.n
	}
	if less == least {
		return a
	}
	return b
}

// recoverPanic only sees the panic of the frame that deferred the current one, as in Go.
func recoverPanic(m *Machine, _, out []Value) {
	var v Value
	if m.depth >= 2 {
		if fr := &m.frames[m.depth-2]; fr.panic != nil {
			v, fr.panic = fr.panic.value, nil
		}
	}
	copy(out, []Value{v})
}
