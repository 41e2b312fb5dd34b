package relist

import (
	"slices"
	"strconv"
	"strings"

	"twins/intent"
)

// ordinal returns the number that starts a line such as "2. fix", and where it stands.
func ordinal(line string) (int, intent.Span, bool) {
	indent, rest := split(line, " \t\n#>")
	digits, rest := split(rest, "0123456789")
	number, err := strconv.Atoi(digits)
	return number, intent.Span{Start: len(indent), End: len(indent) + len(digits)}, err == nil && strings.IndexAny(rest, ".)") == 0
}

// renumber has a list that counted without a gap do so again after the splices.
func (l List) renumber(entries, kept block, splices []Splice) []Splice {
	next, _, _ := ordinal(entries[0].head)
	for i, e := range entries {
		if number, _, ok := ordinal(e.head); !ok || number != next+i {
			return splices
		}
	}
	numberAdditions := func(from, to int) {
		for i, s := range splices {
			if _, at, ok := ordinal(s.Text); ok && s.Start == s.End && from < s.Start && s.Start <= to {
				splices[i].Text = s.Text[:at.Start] + strconv.Itoa(next) + s.Text[at.End:]
				next++
			}
		}
	}
	slices.SortStableFunc(splices, func(a, b Splice) int { return a.Start - b.Start })
	done := -1
	for _, e := range kept {
		numberAdditions(done, e.Start)
		if number, at, _ := ordinal(e.head); number != next {
			splices = append(splices, Splice{intent.Span{Start: e.Start + at.Start, End: e.Start + at.End}, strconv.Itoa(next)})
		}
		done, next = e.Start, next+1
	}
	numberAdditions(done, len(l.Text))
	return splices
}
