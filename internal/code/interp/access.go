package interp

import (
	"unicode/utf8"

	"golang.org/x/tools/go/ssa"
)

// access compiles the instructions that make, read and write memory.
func (c *compiler) access(instr ssa.Instruction) step {
	switch in := instr.(type) {
	case *ssa.Alloc:
		dst, size := c.slot(in), c.typeOf(in).Elem.size
		return func(fr *frame) { fr.regs[dst] = Value{ref: fr.m.alloc(size)} }
	case *ssa.Store:
		address, v, t := c.slot(in.Addr), c.slot(in.Val), c.typeOf(in.Addr).Elem
		return func(fr *frame) { fr.m.store(t, fr.regs[address], fr.regs[v]) }
	case *ssa.FieldAddr:
		offset := uint64(c.typeOf(in.X).Elem.Fields[in.Field].offset)
		return c.derive(in, in.X, func(_ *Machine, x Value) Value { return Value{x.n + offset, target(x)} })
	case *ssa.Field:
		field := c.typeOf(in.X).Fields[in.Field]
		return c.derive(in, in.X, func(_ *Machine, x Value) Value { return x.member(field.Type, field.offset) })
	case *ssa.IndexAddr:
		return c.indexAddress(in)
	case *ssa.Index:
		return c.index(in)
	case *ssa.MakeSlice:
		elem := c.typeOf(in).Elem
		return c.combine(in, in.Len, in.Cap, func(m *Machine, length, capacity Value) Value {
			return m.makeSlice(elem, length.int(), capacity.int()).value()
		})
	case *ssa.Slice:
		return c.slice(in)
	case *ssa.SliceToArrayPointer:
		length := c.typeOf(in).Elem.Len
		return c.derive(in, in.X, func(_ *Machine, x Value) Value {
			if x.length() < length {
				fail("slice is shorter than the array")
			}
			return Value{uint64(x.span().off), x.ref}
		})
	case *ssa.MakeMap:
		dst := c.slot(in)
		return func(fr *frame) { fr.regs[dst] = Value{ref: &table{origin: origin{owner: fr.m.initialising}}} }
	case *ssa.MapUpdate:
		return c.mapUpdate(in)
	case *ssa.Lookup:
		return c.lookup(in)
	case *ssa.Range:
		return c.startRange(in)
	case *ssa.Next:
		return c.next(in)
	}
	return refuse("uses goroutines or channels")
}

func within(index Value, length int) int {
	if index.n >= uint64(length) {
		fail("index out of range")
	}
	return index.int()
}

func (c *compiler) indexAddress(in *ssa.IndexAddr) step {
	t, size := c.typeOf(in.X), c.typeOf(in).Elem.size
	if t.Kind == Pointer {
		return c.combine(in, in.X, in.Index, func(_ *Machine, x, i Value) Value {
			return Value{x.n + uint64(within(i, t.Elem.Len)*size), target(x)}
		})
	}
	dst, x, i := c.slot(in), c.slot(in.X), c.slot(in.Index)
	return func(fr *frame) {
		s := fr.regs[x].span()
		fr.regs[dst] = Value{uint64(s.off + within(fr.regs[i], s.len)*size), s.obj}
	}
}

func (c *compiler) index(in *ssa.Index) step {
	t := c.typeOf(in.X)
	if t.Kind == String {
		return c.combine(in, in.X, in.Index, func(_ *Machine, x, i Value) Value {
			s := x.str()
			return Value{n: uint64(s[within(i, len(s))])}
		})
	}
	return c.combine(in, in.X, in.Index, func(_ *Machine, x, i Value) Value {
		return x.member(t.Elem, within(i, t.Len)*t.Elem.size)
	})
}

// bound returns a reader for one bound of a slice expression, which may be left out.
func (c *compiler) bound(v ssa.Value) func(fr *frame, absent int) int {
	if v == nil {
		return func(_ *frame, absent int) int { return absent }
	}
	slot := c.slot(v)
	return func(fr *frame, _ int) int { return fr.regs[slot].int() }
}

func (c *compiler) slice(in *ssa.Slice) step {
	dst, x, t, elem := c.slot(in), c.slot(in.X), c.typeOf(in.X), c.typeOf(in).Elem
	lowOf, highOf, limitOf := c.bound(in.Low), c.bound(in.High), c.bound(in.Max)
	return func(fr *frame) {
		var s span
		switch v := fr.regs[x]; t.Kind {
		case String:
			s.len, s.cap = len(v.str()), len(v.str())
		case Pointer:
			s = span{target(v), v.int(), t.Elem.Len, t.Elem.Len}
		default:
			s = v.span()
		}
		low, high, limit := lowOf(fr, 0), highOf(fr, s.len), limitOf(fr, s.cap)
		if low < 0 || low > high || high > limit || limit > s.cap {
			fail("slice bounds out of range")
		}
		switch {
		case t.Kind == String:
			fr.regs[dst] = NewString(fr.regs[x].str()[low:high])
		case limit > maxCells:
			exhausted()
		default:
			fr.regs[dst] = span{s.obj, s.off + low*elem.size, high - low, limit - low}.value()
		}
	}
}

func (c *compiler) mapUpdate(in *ssa.MapUpdate) step {
	x, key, value, t := c.slot(in.Map), c.slot(in.Key), c.slot(in.Value), c.typeOf(in.Map)
	return func(fr *frame) {
		tab := as[*table](fr.regs[x])
		if tab == nil {
			fail("assignment to entry in nil map")
		}
		fr.m.willWrite(tab.origin)
		tab.set(fr.m.key(t.Key, fr.regs[key]), fr.regs[key], fr.regs[value])
	}
}

func (c *compiler) lookup(in *ssa.Lookup) step {
	dst, x, key, t := c.slot(in), c.slot(in.X), c.slot(in.Index), c.typeOf(in.X)
	return func(fr *frame) {
		v, found := as[*table](fr.regs[x]).get(fr.m.key(t.Key, fr.regs[key]))
		if !found {
			v = fr.m.zero(t.Elem)
		}
		fr.regs[dst] = v
		if in.CommaOk {
			fr.regs[dst+1] = boolValue(found)
		}
	}
}

func (c *compiler) startRange(in *ssa.Range) step {
	if c.typeOf(in.X).Kind == String {
		return c.derive(in, in.X, func(_ *Machine, x Value) Value { return Value{ref: &iterator{text: x.str()}} })
	}
	return c.derive(in, in.X, func(m *Machine, x Value) Value {
		it := &iterator{tab: as[*table](x)}
		if it.tab != nil {
			it.end = len(it.tab.entries)
			m.ordered = m.ordered || it.tab.size() > 1
		}
		return Value{ref: it}
	})
}

func (c *compiler) next(in *ssa.Next) step {
	dst, x := c.slot(in), c.slot(in.Iter)
	if in.IsString {
		return func(fr *frame) {
			it := as[*iterator](fr.regs[x])
			r, size := utf8.DecodeRuneInString(it.text[it.next:])
			fr.regs[dst], fr.regs[dst+1], fr.regs[dst+2] = boolValue(size > 0), intValue(it.next), intValue(int(r))
			it.next += size
		}
	}
	return func(fr *frame) {
		e, ok := as[*iterator](fr.regs[x]).nextEntry(fr.m)
		fr.regs[dst], fr.regs[dst+1], fr.regs[dst+2] = boolValue(ok), e.key, e.value
	}
}

func (c *compiler) typeAssert(in *ssa.TypeAssert) step {
	dst, x, want := c.slot(in), c.slot(in.X), c.prog.Type(in.AssertedType)
	return func(fr *frame) {
		v, ok := fr.regs[x], true
		switch box := as[*boxed](v); {
		case box != nil && box.typ == want:
			v = box.value
		case box != nil && want.Kind == Interface && box.typ.implements(want):
		case in.CommaOk:
			v, ok = fr.m.zero(want), false
		default:
			fail("interface conversion")
		}
		fr.regs[dst] = v
		if in.CommaOk {
			fr.regs[dst+1] = boolValue(ok)
		}
	}
}
