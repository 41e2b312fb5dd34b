package behaviour

import (
	"fmt"
	"maps"
	"slices"

	"golang.org/x/tools/go/ssa"

	"twins/internal/code/interp"
)

// A call is one from a subject to a function of its module.
type call struct {
	callee *ssa.Function
	// key is the same for calls that hand the same code the same arguments.
	key []string
}

// noteCalls knows an argument if it is a constant or a parameter. Any other is only the same in a function of the same form.
func (s *Subject) noteCalls() {
	for instr := range interp.Instructions(s.ssa) {
		site, ok := instr.(ssa.CallInstruction)
		if !ok {
			continue
		}
		callee := site.Common().StaticCallee()
		if !s.lab.studies(callee) || callee == s.ssa {
			continue
		}
		key := []string{fmt.Sprint(s.lab.forms.Hash(callee))}
		for _, arg := range site.Common().Args {
			at := slices.IndexFunc(s.order, func(i int) bool { return s.ssa.Params[i] == arg })
			if constant, ok := arg.(*ssa.Const); ok {
				key = append(key, fmt.Sprint("constant ", constant.Value))
			} else if at >= 0 {
				key = append(key, fmt.Sprint("parameter ", at))
			} else {
				key = append(key, fmt.Sprint(s.lab.forms.Hash(s.ssa)))
			}
		}
		s.calls = append(s.calls, call{callee, key})
	}
}

// studies reports whether fn is a declared function of the module.
func (l *Lab) studies(fn *ssa.Function) bool {
	return fn != nil && fn.Object() != nil && l.prog.Owns(fn.Object().Pkg())
}

// commonCallees returns the functions that a and b only come to through calls which both make.
// What no input reached in those cannot tell the two apart.
func commonCallees(a, b *Subject) map[*ssa.Function]bool {
	common, apart := map[*ssa.Function]bool{}, map[*ssa.Function]bool{a.ssa: true, b.ssa: true}
	for _, pair := range [][2]*Subject{{a, b}, {b, a}} {
		for _, c := range pair[0].calls {
			if slices.ContainsFunc(pair[1].calls, func(other call) bool { return slices.Equal(other.key, c.key) }) {
				a.lab.follow(c.callee, common)
			} else {
				a.lab.follow(c.callee, apart)
			}
		}
	}
	maps.DeleteFunc(common, func(fn *ssa.Function, _ bool) bool { return apart[fn] })
	return common
}

// leadsTo reports whether s is built on other, however indirectly. It is then no second copy.
func (s *Subject) leadsTo(other *Subject) bool {
	seen := map[*ssa.Function]bool{}
	s.lab.follow(s.ssa, seen)
	return seen[other.ssa]
}

// follow adds fn to seen, and the functions of the module that it mentions, at any depth.
func (l *Lab) follow(fn *ssa.Function, seen map[*ssa.Function]bool) {
	if seen[fn] {
		return
	}
	seen[fn] = true
	for instr := range interp.Instructions(fn) {
		for _, operand := range instr.Operands(nil) {
			if next, ok := (*operand).(*ssa.Function); ok && l.studies(next) {
				l.follow(next, seen)
			}
		}
	}
}
