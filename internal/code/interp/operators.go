package interp

import (
	"cmp"
	"go/token"
	"math"
	"unicode/utf8"

	"golang.org/x/tools/go/ssa"
)

func (c *compiler) unary(in *ssa.UnOp) step {
	dst, x, t := c.slot(in), c.slot(in.X), c.typeOf(in.X)
	switch {
	case in.Op == token.MUL && t.Elem.flat():
		return func(fr *frame) { fr.regs[dst] = fr.m.load(t.Elem, fr.regs[x]) }
	case in.Op == token.MUL:
		return func(fr *frame) { fr.regs[dst] = target(fr.regs[x]).cells[fr.regs[x].n] }
	case in.Op == token.NOT:
		return func(fr *frame) { fr.regs[dst].n = fr.regs[x].n ^ 1 }
	case t.Kind == Other:
		return refuse("uses channels or complex numbers")
	case t.Kind == Float:
		return func(fr *frame) { fr.regs[dst] = floatValue(-fr.regs[x].float(), t.Bits) }
	case in.Op == token.SUB:
		return func(fr *frame) { fr.regs[dst].n = t.Wrap(-fr.regs[x].n) }
	}
	return func(fr *frame) { fr.regs[dst].n = t.Wrap(^fr.regs[x].n) }
}

func (c *compiler) binary(in *ssa.BinOp) step {
	t := c.typeOf(in.X)
	switch in.Op {
	case token.EQL, token.NEQ:
		return c.equality(in, t)
	case token.LSS, token.LEQ, token.GTR, token.GEQ:
		return c.ordering(in, t)
	}
	switch t.Kind {
	case Int, Uint:
		return c.integer(in, t)
	case Float:
		return c.combine(in, in.X, in.Y, func(_ *Machine, x, y Value) Value {
			return floatValue(floatOp(in.Op, x.float(), y.float()), t.Bits)
		})
	case String:
		return c.combine(in, in.X, in.Y, func(m *Machine, x, y Value) Value {
			m.spend(2 + (len(x.str())+len(y.str()))/bulk)
			return NewString(x.str() + y.str())
		})
	}
	return refuse("uses complex numbers")
}

func isNil(v ssa.Value) bool {
	c, ok := v.(*ssa.Const)
	return ok && c.IsNil()
}

func (c *compiler) equality(in *ssa.BinOp, t *Type) step {
	dst, x, y, want := c.slot(in), c.slot(in.X), c.slot(in.Y), in.Op == token.EQL
	switch {
	case isNil(in.X) || isNil(in.Y):
		return func(fr *frame) { fr.regs[dst] = boolValue((fr.regs[x].ref == fr.regs[y].ref) == want) }
	case t.Kind == Bool || t.Kind == Int || t.Kind == Uint:
		return func(fr *frame) { fr.regs[dst].n = boolValue((fr.regs[x].n == fr.regs[y].n) == want).n }
	}
	return func(fr *frame) { fr.regs[dst] = boolValue(fr.m.equal(t, fr.regs[x], fr.regs[y]) == want) }
}

func (c *compiler) ordering(in *ssa.BinOp, t *Type) step {
	dst, x, y := c.slot(in), c.slot(in.X), c.slot(in.Y)
	if in.Op == token.GTR || in.Op == token.GEQ {
		x, y = y, x
	}
	orEqual := in.Op == token.LEQ || in.Op == token.GEQ
	switch t.Kind {
	case Int:
		return func(fr *frame) { fr.regs[dst].n = below(int64(fr.regs[x].n), int64(fr.regs[y].n), orEqual) }
	case Uint:
		return func(fr *frame) { fr.regs[dst].n = below(fr.regs[x].n, fr.regs[y].n, orEqual) }
	case Float:
		return func(fr *frame) { fr.regs[dst].n = below(fr.regs[x].float(), fr.regs[y].float(), orEqual) }
	}
	return func(fr *frame) {
		a, b := fr.regs[x].str(), fr.regs[y].str()
		fr.m.spend(min(len(a), len(b)) / bulk)
		fr.regs[dst].n = below(a, b, orEqual)
	}
}

func below[T cmp.Ordered](x, y T, orEqual bool) uint64 {
	return boolValue(x < y || orEqual && x == y).n
}

func (c *compiler) integer(in *ssa.BinOp, t *Type) step {
	dst, x, y := c.slot(in), c.slot(in.X), c.slot(in.Y)
	switch {
	case in.Op == token.ADD && t.Bits == 64:
		return func(fr *frame) { fr.regs[dst].n = fr.regs[x].n + fr.regs[y].n }
	case in.Op == token.SUB && t.Bits == 64:
		return func(fr *frame) { fr.regs[dst].n = fr.regs[x].n - fr.regs[y].n }
	}
	op, signedRight := in.Op, c.typeOf(in.Y).Kind == Int
	return func(fr *frame) {
		a, b := fr.regs[x].n, fr.regs[y].n
		switch {
		case b == 0 && (op == token.QUO || op == token.REM):
			fail("integer divide by zero")
		case signedRight && int64(b) < 0 && (op == token.SHL || op == token.SHR):
			fail("negative shift amount")
		case t.Kind == Int:
			fr.regs[dst].n = t.Wrap(uint64(integerOp(op, int64(a), int64(b))))
		default:
			fr.regs[dst].n = t.Wrap(integerOp(op, a, b))
		}
	}
}

func integerOp[T int64 | uint64](op token.Token, x, y T) T {
	switch op {
	case token.ADD:
		return x + y
	case token.SUB:
		return x - y
	case token.MUL:
		return x * y
	case token.QUO:
		return x / y
	case token.REM:
		return x % y
	case token.AND:
		return x & y
	case token.OR:
		return x | y
	case token.XOR:
		return x ^ y
	case token.AND_NOT:
		return x &^ y
	case token.SHL:
		return x << uint64(y)
	}
	return x >> uint64(y)
}

func floatOp(op token.Token, x, y float64) float64 {
	switch op {
	case token.ADD:
		return x + y
	case token.SUB:
		return x - y
	case token.MUL:
		return x * y
	}
	return x / y
}

func (c *compiler) convert(in *ssa.Convert) step {
	from, to := c.typeOf(in.X), c.typeOf(in)
	if from.Kind == Other || to.Kind == Other {
		return refuse("uses unsafe pointers or complex numbers")
	}
	return c.derive(in, in.X, func(m *Machine, x Value) Value {
		switch to.Kind {
		case String:
			return m.toString(from, x)
		case Slice:
			if to.Elem.Bits == 8 {
				return m.bytesValue(x.str())
			}
			runes := []rune(x.str())
			return m.sliceOf(len(runes), func(i int) Value { return intValue(int(runes[i])) })
		case Float:
			return toFloat(from, to, x)
		}
		return toInteger(from, to, x)
	})
}

func (m *Machine) toString(from *Type, x Value) Value {
	switch {
	case from.Kind == String:
		return x
	case from.Kind != Slice:
		return NewString(string(rune(min(x.n, utf8.MaxRune+1))))
	case from.Elem.Bits == 8:
		return NewString(string(m.bytes(x)))
	}
	var text []byte
	for _, r := range m.scalars(x) {
		text = utf8.AppendRune(text, rune(r.n))
	}
	return NewString(string(text))
}

func toFloat(from, to *Type, x Value) Value {
	switch from.Kind {
	case Int:
		return floatValue(float64(int64(x.n)), to.Bits)
	case Uint:
		return floatValue(float64(x.n), to.Bits)
	}
	return floatValue(x.float(), to.Bits)
}

func toInteger(from, to *Type, x Value) Value {
	if from.Kind != Float {
		return Value{n: to.Wrap(x.n)}
	}
	whole, limit := math.Trunc(x.float()), math.Ldexp(1, to.Bits)
	switch {
	case to.Kind == Uint && whole >= 0 && whole < limit:
		return Value{n: uint64(whole)}
	case to.Kind == Int && whole >= -limit/2 && whole < limit/2:
		return Value{n: uint64(int64(whole))}
	}
	panic(&stop{Exhausted, "the result depends on the processor"})
}
