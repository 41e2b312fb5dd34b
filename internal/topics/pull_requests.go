package topics

import (
	"twins/intent"
	"twins/normalize"
)

// How changes get into the repository.
var (
	BaseBranch = declare(Definition{
		Name:       "pr.base-branch",
		Portable:   true,
		Title:      "base branches",
		FacetTitle: func(intent.Facet) string { return "names of the main branch" },
		Explanation: "The branch that pull requests are to go to, according to prose. Also whether the main branch is called main or master, in " +
			"prose and in the triggers of workflows. A text that names several branches, such as a guide to releases, is left out.",
	})
	MergeMethod = declare(Definition{
		Name:     "pr.merge-method",
		Portable: true,
		Title:    "merge methods",
		Explanation: "Whether pull requests are squashed, rebased or merged, as prose and its `gh pr merge` commands have it. " +
			"Two methods only differ where a text forbids one, or demands the other.",
	})
)

// Trunk is the facet of [BaseBranch] for the name of the main branch.
const Trunk intent.Facet = "trunk"

// IsTrunk reports whether a name is one of the two that a main branch commonly has.
func IsTrunk(name string) bool { return name == "main" || name == "master" }

// A Base is the branch that pull requests go to. Whether it is main or master is for the facet [Trunk] to say.
type Base string

// Beyond implements [normalize.Comparable].
func (b Base) Beyond(other normalize.Value) []normalize.Excess {
	if base, ok := other.(Base); ok && b != base && (!IsTrunk(string(b)) || !IsTrunk(string(base))) {
		return []normalize.Excess{{Item: string(b), Exclusive: true}}
	}
	return nil
}

// Parts implements [normalize.Value].
func (b Base) Parts() []string { return []string{string(b)} }

func (b Base) String() string { return string(b) }

// A Merge is what a text says about one way to merge.
type Merge struct {
	Method string
	// Never is set where the text forbids the method, and Only where it allows no other.
	Never, Only bool
}

// Beyond implements [normalize.Comparable].
func (m Merge) Beyond(other normalize.Value) []normalize.Excess {
	rule, _ := other.(Merge)
	isRuledOut := rule.Never && rule.Method == m.Method || rule.Only && rule.Method != m.Method
	if isRuledOut && !m.Never {
		return []normalize.Excess{{Item: m.Method, Exclusive: true}}
	}
	return nil
}

// Parts implements [normalize.Value].
func (m Merge) Parts() []string { return []string{m.String()} }

func (m Merge) String() string {
	switch {
	case m.Never:
		return "never " + m.Method
	case m.Only:
		return "only " + m.Method
	}
	return m.Method
}
