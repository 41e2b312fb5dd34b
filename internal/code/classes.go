package code

import (
	"cmp"
	"slices"
	"strings"

	"twins/internal/code/behaviour"
	"twins/internal/code/structure"
	"twins/internal/support/xslices"
)

// A class is a set of functions that do the same.
type class struct {
	// members are compared with library if that is set, and else with the first of them.
	members []member
	library string
	// byStructure marks a class whose members were not run against each other.
	byStructure bool
}

type member struct {
	candidate
	// evidence is nil for the first member of a class without a library, and in a class by structure.
	evidence *behaviour.Comparison
	// against is the function that the evidence is about, or nil for the library.
	against *function
}

// merge joins the classes of one library function, and those that share a generic function.
func merge(classes []*class) []*class {
	var merged []*class
	for _, c := range classes {
		if len(c.members) == 1 && c.library == "" {
			continue
		}
		i := slices.IndexFunc(merged, func(other *class) bool {
			return c.library == other.library &&
				(c.library != "" || slices.ContainsFunc(c.members, func(m member) bool { return other.has(m.function) }))
		})
		if i < 0 {
			merged = append(merged, c)
			continue
		}
		for _, m := range c.members {
			if !merged[i].has(m.function) {
				merged[i].members = append(merged[i].members, m)
			}
		}
	}
	for _, c := range merged {
		if c.library != "" {
			slices.SortFunc(c.members, func(x, y member) int { return cmp.Or(strings.Compare(x.Path, y.Path), x.Line-y.Line) })
		}
	}
	return merged
}

func (c *class) has(f *function) bool {
	return slices.ContainsFunc(c.members, func(m member) bool { return m.function == f })
}

// compareStructure returns the classes of one form, but for those that known already holds.
func (a *analysis) compareStructure(known []*class) []*class {
	var classes []*class
	substantial := xslices.Filter(a.functions, func(f *function) bool { return a.substantial(f, leastStatementsStructure) })
	for _, same := range xslices.GroupBy(substantial, func(f *function) structure.Hash { return f.hash }) {
		members := xslices.Map(same, func(f *function) member { return member{candidate: candidate{function: f}} })
		classes = append(classes, &class{members: members, byStructure: true})
	}
	return slices.DeleteFunc(classes, func(c *class) bool {
		return len(c.members) < 2 || slices.ContainsFunc(known, func(other *class) bool {
			return !slices.ContainsFunc(c.members, func(m member) bool { return !other.has(m.function) })
		})
	})
}
