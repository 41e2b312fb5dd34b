package normalize

import (
	"slices"
	"strings"

	"twins/internal/support/xslices"
)

// A Set is a list of allowed words, such as commit types. Its slices are sorted and free of repeats.
type Set struct {
	Items []string
	// Open marks a list of examples, which allows more than it names.
	Open bool
	// Banned holds the words that are ruled out by name.
	Banned []string
	// Tolerated holds the words that a closed list neither offers nor rules out, such as those
	// that the text around it mentions.
	Tolerated []string
	// Lenient marks a closed list that should equal other closed lists, and that examples may go beyond.
	Lenient bool
}

// Closed returns the set that allows only the given items.
func Closed(items ...string) Set {
	return Set{Items: canonical(items)}
}

// Examples returns the set that offers the given items and rules out none.
func Examples(items ...string) Set {
	return Set{Items: canonical(items), Open: true}
}

// Without returns s with the given items ruled out.
func (s Set) Without(items ...string) Set {
	s.Banned = canonical(slices.Concat(s.Banned, items))
	s.Items = xslices.Without(s.Items, func(item string) bool {
		return slices.Contains(s.Banned, item)
	})
	return s
}

// Tolerating returns s with the given items no longer ruled out by their absence.
func (s Set) Tolerating(items ...string) Set {
	s.Tolerated = slices.DeleteFunc(canonical(slices.Concat(s.Tolerated, items)), func(item string) bool {
		return slices.Contains(s.Items, item)
	})
	return s
}

// Allows reports whether item may be used.
func (s Set) Allows(item string) bool {
	item = fold(item)
	if _, banned := slices.BinarySearch(s.Banned, item); banned {
		return false
	}
	_, listed := slices.BinarySearch(s.Items, item)
	return listed || s.Open || slices.Contains(s.Tolerated, item)
}

// Beyond implements [Comparable].
func (s Set) Beyond(other Value) []Excess {
	limit, ok := other.(Set)
	if !ok {
		return nil
	}
	limit.Open = limit.Open || limit.Lenient && s.Open
	var excess []Excess
	for _, item := range s.Items {
		if !limit.Allows(item) {
			excess = append(excess, Excess{Item: item})
		}
	}
	return excess
}

// Parts implements [Value].
func (s Set) Parts() []string { return s.Items }

func (s Set) String() string {
	var clauses []string
	if len(s.Items) > 0 {
		listed := strings.Join(s.Items, ", ")
		if s.Open {
			listed = "e.g. " + listed
		}
		clauses = append(clauses, listed)
	}
	if len(s.Banned) > 0 {
		clauses = append(clauses, "never "+strings.Join(s.Banned, ", "))
	}
	return strings.Join(clauses, "; ")
}

func canonical(items []string) []string {
	var folded []string
	for _, item := range items {
		if item = fold(item); item != "" {
			folded = append(folded, item)
		}
	}
	return xslices.Set(folded)
}

func fold(item string) string {
	return strings.ToLower(strings.TrimSpace(item))
}
