package relist

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/support/xslices"
)

// respell makes a change in which an item only gets another spelling, as "test" for "tests". That item keeps its place
// and its description. It reports false where the change has no such pair.
func (l List) respell(change Change) ([]Splice, bool) {
	for _, old := range change.Remove {
		alike := xslices.Filter(change.Add, func(word string) bool { return areSpellings(old, word) })
		if len(alike) != 1 {
			continue
		}
		at := l.index(old)
		first := Splice{l.Tokens[at].Span, l.spell(alike[0], change.Model)}
		change.Remove = xslices.Without(change.Remove, func(word string) bool { return word == old })
		change.Add = xslices.Without(change.Add, func(word string) bool { return word == alike[0] })
		if len(change.Add)+len(change.Remove) == 0 {
			return []Splice{first}, true
		}
		respelled := l.with(at, first.Text)
		rest, err := respelled.Rewrite(change)
		return []Splice{oneSplice(l.Text, Apply(respelled.Text, rest))}, err == nil
	}
	return nil, false
}

// areSpellings reports whether one word is the other with another ending, as "feat" and "feature" are.
func areSpellings(a, b string) bool {
	const shortest = 3
	return min(len(a), len(b)) >= shortest && (strings.HasPrefix(a, b) || strings.HasPrefix(b, a))
}

// with returns the list with another word as one of its items.
func (l List) with(at int, word string) List {
	old := l.Tokens[at].Span
	changed := List{Text: Apply(l.Text, []Splice{{old, word}}), Tokens: slices.Clone(l.Tokens)}
	growth := len(word) - (old.End - old.Start)
	changed.Tokens[at].Part, changed.Tokens[at].End = strings.ToLower(word), old.End+growth
	for i := at + 1; i < len(l.Tokens); i++ {
		changed.Tokens[i].Start += growth
		changed.Tokens[i].End += growth
	}
	return changed
}

// oneSplice returns the splice that replaces the lines in which two texts differ.
func oneSplice(before, after string) Splice {
	old, changed := strings.SplitAfter(before, "\n"), strings.SplitAfter(after, "\n")
	span := intent.Span{End: len(before)}
	for len(old) > 0 && len(changed) > 0 && old[0] == changed[0] {
		span.Start, old, changed = span.Start+len(old[0]), old[1:], changed[1:]
	}
	for len(old) > 0 && len(changed) > 0 && old[len(old)-1] == changed[len(changed)-1] {
		span.End, old, changed = span.End-len(old[len(old)-1]), old[:len(old)-1], changed[:len(changed)-1]
	}
	return Splice{span, strings.Join(changed, "")}
}

// Apply returns a text with splices made that do not overlap.
func Apply(text string, splices []Splice) string {
	var out strings.Builder
	done := 0
	for _, splice := range slices.SortedStableFunc(slices.Values(splices), func(a, b Splice) int { return a.Start - b.Start }) {
		out.WriteString(text[done:splice.Start] + splice.Text)
		done = splice.End
	}
	return out.String() + text[done:]
}
