// Package listing finds lists of words in prose, whatever their form: a line with commas, bars or
// slashes, bullets, a column of a table, the lines of a code block, or one heading for each item.
// What a list is about is for the caller to tell.
package listing

import (
	"iter"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
)

// A Form is the way in which a list is laid out.
type Form uint8

// The forms.
const (
	Inline Form = iota
	// Block is one entry, or a few, at the start of each bullet, line or cell.
	Block
	Headings
)

// A List is a run of entries.
type List struct {
	Form    Form
	Entries []Entry
	intent.Span
	// Passages hold the entries. In a table they are cells.
	Passages []*markup.Passage
	// Before and After are the rest of an inline list's passage.
	Before, After []markup.Token
	// Lead is the line that introduces a list inside a code block or a paragraph.
	Lead *markup.Passage
	// Partial is set where some siblings hold no entry, so that the list may have more than is known.
	Partial bool
}

// Words returns the entries' words in order.
func (l List) Words() []string {
	return xslices.Map(l.Entries, func(e Entry) string { return e.Word })
}

// Has reports whether one of words is among the entries.
func (l List) Has(words ...string) bool {
	return slices.ContainsFunc(l.Entries, func(e Entry) bool { return e.Is(words...) })
}

// Count returns how many entries satisfy is.
func (l List) Count(is func(Entry) bool) int { return xslices.Count(l.Entries, is) }

// Shaped reports whether more than half of the entries have the shape.
func (l List) Shaped(shape Shape) bool {
	return 2*l.Count(func(e Entry) bool { return e.Shape == shape }) > len(l.Entries)
}

// Section returns the section in which the list starts.
func (l List) Section() *markup.Section { return l.Passages[0].Section }

// Intros yields the texts that lead up to the list, nearest first, and whether each is a heading.
func (l List) Intros() iter.Seq2[[]markup.Token, bool] {
	return func(yield func([]markup.Token, bool) bool) {
		if len(l.Before) > 0 && !yield(l.Before, false) {
			return
		}
		for p := range l.leads() {
			if !yield(p.Tokens(), p.Kind == markup.Heading) {
				return
			}
		}
	}
}

func (l List) leads() iter.Seq[*markup.Passage] {
	return func(yield func(*markup.Passage) bool) {
		first := l.Passages[0]
		lead := l.Lead
		switch {
		case l.Form == Inline && first.Kind == markup.Cell && first != first.Parent.Cells[0]:
			lead = first.Parent.Cells[0]
		case l.Form == Inline && first.Kind != markup.Item && first.Kind != markup.Cell && first != first.Group.Passages[0]:
			lead = first.Previous()
		}
		// In a code block, the line before is as often another sample as a remark.
		if lead != nil && lead.Kind == markup.CodeLine && !lead.Introduces() && !strings.HasPrefix(lead.Text(), "#") {
			lead = nil
		}
		if lead != nil && !yield(lead) {
			return
		}
		first.Context()(yield)
	}
}

// A Finder finds lists.
type Finder struct {
	// Known reports whether a word is a usual entry of the lists sought. Such a word
	// needs no marks or punctuation to set it off.
	Known func(word string) bool
}

// In returns the lists of a section in order, with the one that its subsections' headings form.
// An inline list has two entries or more.
func (f Finder) In(s *markup.Section) []List {
	var lists []List
	for _, p := range s.Passages() {
		if len(p.Group.Passages) > 0 && p == p.Group.Passages[0] {
			lists = append(lists, f.blocks(p.Group)...)
		}
	}
	blocks := len(lists)
	for _, p := range s.Passages() {
		for _, l := range f.Runs(p) {
			if len(l.Entries) > 1 && !slices.ContainsFunc(lists[:blocks], func(b List) bool { return slices.ContainsFunc(b.Entries, l.startsAt) }) {
				lists = append(lists, l)
			}
		}
	}
	if l, ok := f.headings(s); ok {
		lists = append(lists, l)
	}
	slices.SortStableFunc(lists, func(a, b List) int { return a.Entries[0].Start - b.Entries[0].Start })
	return lists
}

func (l List) startsAt(e Entry) bool { return l.Entries[0].Span == e.Span }
