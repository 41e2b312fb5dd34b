package structure

import (
	"go/token"
	"go/types"

	"golang.org/x/tools/go/ssa"
)

// condition returns the name of a condition's positive form, and whether v is its opposite.
func (f *form) condition(v ssa.Value) (name string, negated bool) {
	if name, negated, ok := f.comparison(v); ok {
		return name, negated
	}
	return f.name(v), false
}

// comparison brings !, !=, >, >= and <= down to == and <.
func (f *form) comparison(v ssa.Value) (name string, negated, ok bool) {
	if not, ok := v.(*ssa.UnOp); ok && not.Op == token.NOT {
		name, negated = f.condition(not.X)
		return name, !negated, true
	}
	in, ok := v.(*ssa.BinOp)
	if !ok {
		return "", false, false
	}
	left, right := in.X, in.Y
	switch in.Op {
	case token.EQL, token.NEQ:
		x, y := f.name(left), f.name(right)
		return digest("==", min(x, y), max(x, y)), in.Op == token.NEQ, true
	case token.GTR, token.GEQ:
		left, right = right, left
	case token.LSS, token.LEQ:
	default:
		return "", false, false
	}
	switch {
	case in.Op == token.LSS || in.Op == token.GTR:
		return digest("<", f.name(left), f.name(right)), false, true
	case is(left, types.IsInteger|types.IsString):
		return digest("<", f.name(right), f.name(left)), true, true
	}
	// With a NaN, x <= y is not the opposite of y < x.
	return digest("<=", f.name(left), f.name(right)), false, true
}

func commutes(in *ssa.BinOp) bool {
	switch in.Op {
	case token.ADD, token.MUL, token.AND, token.OR, token.XOR:
		return is(in, types.IsNumeric)
	}
	return false
}

func is(v ssa.Value, info types.BasicInfo) bool {
	basic, ok := v.Type().Underlying().(*types.Basic)
	return ok && basic.Info()&info != 0
}
