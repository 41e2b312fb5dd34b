package markup

import (
	"iter"
	"slices"

	"twins/intent"
	"twins/internal/support/xstrings"
)

// A Kind says what a passage is.
type Kind uint8

// The kinds of passage.
const (
	Sentence Kind = iota
	// Item is the first sentence of a list item, or a line of a commit template.
	// Further sentences of the item have it as their Parent.
	Item
	Heading
	// Row is a row of a table, the header row included.
	Row
	// Cell is only reached through the Cells of a row.
	Cell
	// CodeLine is a line of a fenced or indented block.
	CodeLine
)

// A Passage is the unit in which rules are stated. Its span leaves out list
// markers, heading marks and the comment marks of a template.
type Passage struct {
	Kind Kind
	intent.Span
	Section *Section
	// Group holds the passage and its siblings. It is never nil.
	Group *Group
	// Parent is the list item that the passage is nested in, or the row of a cell.
	Parent *Passage
	// Cells are the cells of a row.
	Cells []*Passage
	// Column is the header cell above a cell of a table's body.
	Column *Passage

	index        int // in Section.passages
	tokens, flat []Token
}

// A Group is a run of siblings: the sentences of a paragraph, the items of a list,
// the body rows of a table or the lines of a code block.
type Group struct {
	Passages []*Passage
	// Lead is the sentence right before the group, if there is one. For a paragraph
	// it must end in a colon or be a bold label.
	Lead *Passage
	// Header is the header row of a table. It is not among Passages.
	Header *Passage
	// Language is the lower-cased first word after a code fence.
	Language string
}

// Span runs from the group's first passage, or its header row, to its last.
func (g *Group) Span() intent.Span {
	var s intent.Span
	if g.Header != nil {
		s = g.Header.Span
	} else if len(g.Passages) > 0 {
		s = g.Passages[0].Span
	}
	if n := len(g.Passages); n > 0 {
		s.End = g.Passages[n-1].End
	}
	return s
}

// Document returns the document that the passage lies in.
func (p *Passage) Document() *Document { return p.Section.doc }

// Text returns the passage as written, inline markup included.
func (p *Passage) Text() string { return p.Document().Slice(p.Span) }

// Lower returns Text in lower case.
func (p *Passage) Lower() string { return p.Document().Lower()[p.Start:p.End] }

// Mentions reports whether any of the lower-case cues occurs in the passage, even inside a word.
func (p *Passage) Mentions(cues ...string) bool { return xstrings.Mentions(p.Lower(), cues...) }

// Commented reports whether the passage starts inside an HTML comment.
func (p *Passage) Commented() bool { return covers(p.Document().comments, p.Start) }

// Tokens returns the passage's tokens, without emphasis marks, HTML tags and link
// targets. A code span is one token. The caller must not change the slice.
func (p *Passage) Tokens() []Token {
	if p.tokens == nil {
		p.tokens = tokenize(p.Document().Lower(), p.Span, p.Kind == CodeLine)
	}
	return slices.Clip(p.tokens)
}

// FlatTokens is like Tokens, with each code span opened into the tokens that it holds.
func (p *Passage) FlatTokens() []Token {
	if p.flat == nil {
		p.flat = p.Document().Flatten(p.Tokens())
	}
	return slices.Clip(p.flat)
}

// Previous returns the passage before p in its section, the heading included, or nil.
func (p *Passage) Previous() *Passage {
	switch {
	case p.Kind == Heading:
		return nil
	case p.index == 0:
		return p.Section.Heading
	}
	return p.Section.passages[p.index-1]
}

// Next returns the passage after p in its section, or nil.
func (p *Passage) Next() *Passage {
	if passages := p.Section.Passages(); p.index+1 < len(passages) {
		return passages[p.index+1]
	}
	return nil
}

// Leads yields what introduces the passage inside its section, nearest first: a cell's
// column, a table's header row, the lead-in, the parent item and its lead-in, and so on.
func (p *Passage) Leads() iter.Seq[*Passage] {
	return func(yield func(*Passage) bool) {
		if p.Column != nil && !yield(p.Column) {
			return
		}
		q := p
		if p.Kind == Cell {
			q = p.Parent
		} else if h := p.Group.Header; h != nil && h != p && !yield(h) {
			return
		}
		for ; q != nil; q = q.Parent {
			if lead := q.Group.Lead; lead != nil && lead != q.Parent && !yield(lead) {
				return
			}
			if q.Parent != nil && !yield(q.Parent) {
				return
			}
		}
	}
}

// Headings yields the headings above the passage, nearest first.
func (p *Passage) Headings() iter.Seq[*Passage] {
	return func(yield func(*Passage) bool) {
		for s := p.Section; s != nil; s = s.Parent {
			if s.Heading != nil && s.Heading != p && !yield(s.Heading) {
				return
			}
		}
	}
}

// Context yields Leads, then Headings: all that may name the passage's subject, nearest first.
func (p *Passage) Context() iter.Seq[*Passage] {
	return func(yield func(*Passage) bool) {
		for q := range p.Leads() {
			if !yield(q) {
				return
			}
		}
		p.Headings()(yield)
	}
}
