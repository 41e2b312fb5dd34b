package listing

import (
	"slices"
	"strings"

	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
)

// blocks returns the lists that the members of a group form.
func (f Finder) blocks(g *markup.Group) []List {
	if g.Header != nil {
		return f.columns(g)
	}
	// The lines of a code block, a paragraph or a template may hold several lists and other text.
	first := g.Passages[0]
	if first.Kind == markup.Item && first.Document().Syntax != markup.CommitTemplate {
		return f.whole(g.Passages)
	}
	var lists []List
	var previous *markup.Passage
	for _, p := range g.Passages {
		head := f.head(p)
		switch n := len(lists); {
		case len(head) == 0:
		case n > 0 && lists[n-1].End == previous.End && sameStyle(lists[n-1].Entries[0], head[0]) && !blankLineBetween(previous, p):
			lists[n-1].add(p, head)
		default:
			l := List{Form: Block, Lead: previous}
			l.add(p, head)
			lists = append(lists, l)
		}
		previous = p
	}
	// A line of several entries by itself is an inline list.
	return slices.DeleteFunc(lists, func(l List) bool { return len(l.Passages) == 1 && len(l.Entries) > 1 })
}

func (f Finder) columns(table *markup.Group) []List {
	var lists []List
	for i := range table.Header.Cells {
		// Where rows hold whole lists, each is about something else.
		if i > 0 && f.rowsWithLists(table, i) > 0 && !f.isAllKnown(table, i) {
			continue
		}
		var cells []*markup.Passage
		for _, row := range table.Passages {
			if i < len(row.Cells) && row.Cells[i].Start < row.Cells[i].End {
				cells = append(cells, row.Cells[i])
			}
		}
		for _, l := range f.whole(cells) {
			// Beside a column of known words, one of capitalised words describes them: "Bugfix", "Tests".
			if i > 0 && f.isAllKnown(table, 0) && !slices.ContainsFunc(l.Entries, func(e Entry) bool { return !e.Capital || e.Marked }) {
				continue
			}
			l.Span = table.Span()
			lists = append(lists, l)
		}
	}
	return lists
}

// isAllKnown reports whether each cell of a column starts with a known word.
func (f Finder) isAllKnown(table *markup.Group, column int) bool {
	return !slices.ContainsFunc(table.Passages, func(row *markup.Passage) bool {
		if column >= len(row.Cells) {
			return true
		}
		head := f.head(row.Cells[column])
		return len(head) == 0 || !f.Known(head[0].Word)
	})
}

func (f Finder) rowsWithLists(table *markup.Group, column int) int {
	return xslices.Count(table.Passages, func(row *markup.Passage) bool { return column < len(row.Cells) && len(f.head(row.Cells[column])) > 1 })
}

// whole returns the one list that siblings form, if most of them start with an entry.
func (f Finder) whole(siblings []*markup.Passage) []List {
	l := List{Form: Block}
	for _, p := range siblings {
		if head := f.head(p); len(head) > 0 {
			l.add(p, head)
		} else {
			l.Partial = true
		}
	}
	if 2*len(l.Passages) <= len(siblings) || len(l.Passages) == 1 && len(l.Entries) > 1 {
		return nil
	}
	return []List{l}
}

// headings returns the list that the known words at the start of subsections' headings form.
func (f Finder) headings(s *markup.Section) (List, bool) {
	l := List{Form: Headings}
	for _, child := range s.Children {
		if head := f.head(child.Heading); len(head) > 0 && (!head[0].Capital || f.Known(head[0].Word)) {
			l.add(child.Heading, head)
		}
	}
	return l, len(l.Entries) > 1
}

func (l *List) add(p *markup.Passage, head []Entry) {
	if len(l.Passages) == 0 {
		l.Start = p.Start
	}
	l.End = p.End
	l.Passages = append(l.Passages, p)
	l.Entries = append(l.Entries, head...)
}

// head returns the entries that a passage starts with, if something sets them off from the rest.
func (f Finder) head(p *markup.Passage) []Entry {
	c := newCursor(p)
	entries, end := f.run(c, 0)
	if len(entries) == 0 {
		return nil
	}
	last := entries[len(entries)-1]
	isLeadIn := isLabel(last) || end == len(c.tokens) && last.Shape == Colon && !last.Marked
	switch {
	case isLeadIn && !f.Known(last.Word) && last.Shape != Slash:
		return nil
	case !IsPlainText(p) && (last.Shape != Bare || c.is(end, "=", ":")):
		return nil // a key of a config file
	case end == len(c.tokens), last.Shape != Bare, !c.isWord(end) && !c.is(end, ",", "."):
		return entries
	case c.is(end, ",", "."):
		if end+1 == len(c.tokens) || last.Marked {
			return entries
		}
	case last.Marked && !c.sharesCode(end) && (!c.tokens[end].Strong || !c.tokens[end-1].Strong),
		strings.Contains(c.gap(end), "  "), strings.Contains(c.gap(end), "\t"), f.Known(last.Word) && !last.Capital && !last.Marked:
		return entries
	}
	return nil
}

// IsPlainText is false for a line of source code or configuration. A shell session counts as plain.
func IsPlainText(p *markup.Passage) bool {
	return slices.Contains([]string{
		"", "text", "txt", "plain", "plaintext", "none", "markdown", "md", "bash", "sh", "shell", "console", "git", "gitcommit", "commit",
	}, p.Group.Language)
}

// isLabel recognises the "Types" of "Types: feat, fix".
func isLabel(e Entry) bool {
	return e.Is("type", "types", "scope", "scopes", "example", "examples", "format", "note")
}

func sameStyle(a, b Entry) bool {
	return a.Capital == b.Capital && a.Marked == b.Marked && (a.Shape == Slash) == (b.Shape == Slash)
}

func blankLineBetween(a, b *markup.Passage) bool {
	return strings.Count(a.Document().Text[a.End:b.Start], "\n") > 1
}
