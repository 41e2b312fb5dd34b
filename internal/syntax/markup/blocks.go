package markup

import (
	"strings"

	"twins/intent"
)

// addParagraph adds the sentences of a paragraph and returns the last, or lead if there is none.
func (s *Section) addParagraph(span intent.Span, parent, lead *Passage) *Passage {
	group := &Group{}
	if lead != nil && lead.Introduces() {
		group.Lead = lead
	}
	for sentence := range s.doc.sentences(span) {
		if s.doc.isDirective(sentence) {
			continue
		}
		if len(group.Passages) > 0 && lead.Introduces() {
			group = &Group{Lead: lead}
		}
		lead = s.add(Sentence, sentence, group, parent)
	}
	return lead
}

// addItem adds the first paragraph of a list item. It returns the item and its last sentence.
func (s *Section) addItem(span intent.Span, list *Group, parent *Passage) (item, last *Passage) {
	for _, box := range [...]string{"[ ] ", "[x] ", "[X] "} {
		if strings.HasPrefix(s.doc.Slice(span), box) {
			span.Start += len(box)
		}
	}
	for first := range s.doc.sentences(span) {
		item = s.add(Item, first, list, parent)
		return item, s.addParagraph(intent.Span{Start: first.End, End: span.End}, item, item)
	}
	return parent, nil
}

func (s *Section) addCodeLine(line intent.Span, block *Group, parent *Passage) {
	if line = s.doc.trim(line, blanks); line.Start < line.End {
		s.add(CodeLine, line, block, parent)
	}
}

// addRow adds a line of cells between bars. The first row of a table is its header.
func (s *Section) addRow(line intent.Span, table *Group, parent *Passage) {
	if line = s.doc.trim(line, blanks); line.Start == line.End {
		return
	}
	row := s.add(Row, line, table, parent)
	cells := &Group{}
	for i, span := range s.doc.cells(line) {
		cell := &Passage{Kind: Cell, Span: span, Section: s, Group: cells, Parent: row, index: row.index}
		if table.Header != nil && i < len(table.Header.Cells) {
			cell.Column = table.Header.Cells[i]
		}
		cells.Passages = append(cells.Passages, cell)
	}
	row.Cells = cells.Passages
	if table.Header == nil {
		table.Header, table.Passages = row, nil
	}
}

func (d *Document) cells(line intent.Span) []intent.Span {
	var cells []intent.Span
	start := line.Start
	for i := line.Start; i <= line.End; i++ {
		if i < line.End && (d.Text[i] != '|' || i > line.Start && d.Text[i-1] == '\\') {
			continue
		}
		if i > line.Start && start < line.End {
			cells = append(cells, d.trim(intent.Span{Start: start, End: i}, blanks))
		}
		start = i + 1
	}
	return cells
}

// Introduces reports whether the passage announces what follows: it ends in a colon or is a bold label.
func (p *Passage) Introduces() bool {
	text := p.Text()
	bare := strings.TrimRight(text, "*_ ")
	if strings.HasSuffix(bare, ":") || strings.HasSuffix(bare, "：") {
		return true
	}
	return strings.HasPrefix(text, "**") && strings.Index(text[2:], "**") == len(text)-4 && !strings.HasSuffix(bare, ".")
}

// isDirective reports whether a span is a comment that speaks to twins, and so states no rule.
func (d *Document) isDirective(s intent.Span) bool {
	return strings.HasPrefix(strings.TrimLeft(d.Slice(s), "<!-./{* "), "twins:ignore")
}

// languageOf returns the language that the text after a fence or a directive names.
func languageOf(info string) string {
	info = strings.TrimLeft(info, " \t{.")
	if i := strings.IndexAny(info, " \t,:{}]"); i >= 0 {
		info = info[:i]
	}
	return strings.ToLower(info)
}
