package behaviour

import (
	"cmp"
	"go/types"
	"slices"
	"strings"

	"twins/internal/code/input"
	"twins/internal/code/interp"
	"twins/internal/support/xslices"
)

// shrinkStarts is how many of the differing inputs are shrunk in the search for the smallest.
const shrinkStarts = 4

// A Witness is an input that tells two functions apart.
type Witness struct {
	// Calls holds a Go expression for each function, to be used in its own package.
	Calls [2]string
	// Outcomes says what each call does, as in `returns 3` or `panics (index out of range)`.
	Outcomes [2]string
}

// Witness returns the smallest input found that tells the functions apart and can be written down.
// One on which both return comes before one on which either panics.
func (c *Comparison) Witness() (w Witness, found bool) {
	c.a.lab.withRunner(compareFuel, func(r *runner) {
		for _, want := range []relation{otherResults, onePanics, otherEffects} {
			if in := c.smallest(r, want); in != nil {
				for i, s := range []*Subject{c.a, c.b} {
					w.Calls[i], w.Outcomes[i] = s.call(in), s.tell(r.run(s, in, false), want)
				}
				found = w.Outcomes[0] != w.Outcomes[1]
				return
			}
		}
	})
	return w, found
}

func (c *Comparison) smallest(r *runner, want relation) (best input.Input) {
	shows := func(in input.Input) bool {
		if r.fuel <= 0 {
			return false
		}
		a := r.observe(c.a, in)
		b := r.observe(c.b, in)
		return relate(a, b) == want && !a.unstable && !b.unstable
	}
	starts := xslices.Filter(c.differing, shows)
	slices.SortStableFunc(starts, func(x, y input.Input) int { return cmp.Compare(x.Size(), y.Size()) })
	for _, start := range starts[:min(len(starts), shrinkStarts)] {
		in := input.Shrink(c.a.params, start, shows)
		if _, ok := in.Literals(c.a.params, nil); ok && (best == nil || in.Size() < best.Size()) {
			best = in
		}
	}
	return best
}

// call writes the call of s with in.
func (s *Subject) call(in input.Input) string {
	params, _ := s.fn.Signature()
	ordered, object := s.arrange(in), s.ssa.Object()
	args, _ := ordered.Literals(params, object.Pkg())
	name := object.Name()
	if s.ssa.Signature.Recv() != nil {
		name, args = ordered.Typed(params, 0, object.Pkg())+"."+name, args[1:]
	} else if typeArgs := s.ssa.TypeArgs(); len(typeArgs) > 0 {
		var names []string
		for _, t := range typeArgs {
			names = append(names, types.TypeString(t, nil))
		}
		name += "[" + strings.Join(names, ", ") + "]"
	}
	if s.ssa.Signature.Variadic() {
		args[len(args)-1] += "..."
	}
	return name + "(" + strings.Join(args, ", ") + ")"
}

// tell puts an outcome into words, with its effects where those are what differs.
func (s *Subject) tell(out interp.Outcome, difference relation) string {
	if out.Status == interp.Panicked {
		return "panics (" + out.Reason + ")"
	}
	var parts []string
	if out.Results != "" {
		parts = append(parts, "returns "+out.Results)
	}
	if out.Calls != "" {
		parts = append(parts, "calls back with "+out.Calls)
	}
	if difference == otherEffects || out.Results == "" {
		for i, after := range out.Changed {
			if after != "" {
				parts = append(parts, "changes "+s.ssa.Params[i].Name()+" to "+after)
			}
		}
		if out.Shared > 0 && len(parts) == 1 {
			parts = append(parts, "shares memory with its argument")
		}
	}
	return cmp.Or(strings.Join(parts, " and "), "changes nothing")
}
