package code

import (
	"slices"
	"strings"

	"twins/internal/code/behaviour"
	"twins/internal/code/structure"
	"twins/internal/support/parallel"
	"twins/internal/support/xslices"
)

// alikeForm is the similarity from which two functions look like copies, whatever they are called.
const alikeForm = 0.8

// A drift is two functions that look like twins, and differ on a few inputs.
type drift struct {
	pair     [2]*function
	evidence *behaviour.Comparison
	witness  behaviour.Witness
}

// findDrifts holds each class of one bucket against the earlier ones until one fits, so that n
// variants of a function make n-1 findings.
func findDrifts(classes []*class) []drift {
	return slices.Concat(parallel.Map(classes, func(c *class) []drift {
		for _, earlier := range classes[:slices.Index(classes, c)] {
			if d, ok := drifted(earlier, c); ok {
				return []drift{d}
			}
		}
		return nil
	})...)
}

// drifted compares two classes through members that look like copies. Failing those, it takes
// the first of each and asks for more: that they differ in nothing but a few panics.
func drifted(first, second *class) (drift, bool) {
	// The library's functions are short loops, which look like many others that were never meant to be them.
	byForm := first.library == "" && second.library == ""
	for _, x := range first.members {
		for _, y := range second.members {
			sameName := strings.EqualFold(x.Name, y.Name)
			switch {
			case !mayDrift(x.candidate, y.candidate):
			case (sameName || byForm && x.Path != y.Path) && differInOneReturn(x.function, y.function):
				return diverge(x.candidate, y.candidate, behaviour.Branched)
			case sameName || byForm && lookAlike(x.function, y.function):
				return diverge(x.candidate, y.candidate, behaviour.Near)
			}
		}
	}
	if x, y := first.members[0].candidate, second.members[0].candidate; mayDrift(x, y) {
		return diverge(x, y, behaviour.Guarded)
	}
	return drift{}, false
}

func mayDrift(x, y candidate) bool {
	return anyChanged(x.function, y.function) && min(x.statements, y.statements) >= leastStatements && rivals(x, y)
}

// lookAlike reports whether two functions with different names seem to be copies. In one file they are meant to differ.
func lookAlike(f, g *function) bool {
	return f.Path != g.Path && structure.Similarity(f.profile, g.profile) >= alikeForm
}

// differInOneReturn reports whether one function is a copy of the other with one more early return.
// However many inputs take that way, it is the mark of a fix that was made in one copy.
func differInOneReturn(f, g *function) bool {
	const longestBranch = 4
	if f.statements < g.statements {
		f, g = g, f
	}
	extra := f.statements - g.statements
	return extra > 0 && extra <= longestBranch && structure.AddsReturn(f.Decl, g.Decl)
}

func diverge(x, y candidate, standard behaviour.Standard) (drift, bool) {
	evidence := behaviour.Compare(x.subject, y.subject, standard)
	if evidence == nil {
		return drift{}, false
	}
	witness, ok := evidence.Witness()
	return drift{[2]*function{x.function, y.function}, evidence, witness}, ok
}

// distinct drops the pairs that were found again with another instance of a generic function.
func distinct(drifts []drift) []drift {
	return xslices.Distinct(drifts, func(d drift) [2]*function { return d.pair })
}
