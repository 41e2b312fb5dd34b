// Package markup reads Markdown, MDX, reStructuredText, AsciiDoc and commit
// templates as one flat model: sections that hold passages, which hold tokens.
//
// Everything is lazy, because most of a document says nothing about any rule.
// [Document.Find] looks for cue words in one lower-cased copy of the text, and
// only the sections in which one occurs are parsed. A reader looks like this:
//
//	for _, p := range doc.Find("coverage") {
//		tokens := p.Tokens()
//		for around := range p.Context() { ... }
//	}
//
// A Document and all that it returns belong to one goroutine at a time.
package markup

import (
	"iter"
	"path"
	"sort"
	"strings"

	"twins/intent"
)

// A Syntax is a way of marking up text.
type Syntax uint8

// The syntaxes. MDX and plain text read well as Markdown.
const (
	Markdown Syntax = iota
	ReStructuredText
	ASCIIDoc
	CommitTemplate
)

// SyntaxOf tells a file's syntax from its name. No name marks a commit template.
func SyntaxOf(name string) Syntax {
	switch strings.ToLower(path.Ext(name)) {
	case ".rst":
		return ReStructuredText
	case ".adoc", ".asciidoc":
		return ASCIIDoc
	}
	return Markdown
}

// IsProse reports whether a file's name says that it holds prose.
func IsProse(name string) bool {
	switch strings.ToLower(path.Ext(name)) {
	case ".md", ".mdx", ".mdc", ".markdown", ".rst", ".adoc", ".asciidoc":
		return true
	}
	return false
}

// A Document is the text of one file. All spans are offsets into Text.
type Document struct {
	Text   string
	Syntax Syntax
	// Frontmatter is the YAML between the opening "---" lines. It is empty if there
	// is none, and no passage lies in it.
	Frontmatter intent.Span

	body     int // where the text after the frontmatter starts
	lower    string
	sections []*Section
	fences   []intent.Span
	comments []intent.Span
}

// New returns the document for text, which has "\n" line ends. It parses nothing yet.
func New(text string, syntax Syntax) *Document {
	d := &Document{Text: text, Syntax: syntax}
	if syntax == Markdown {
		d.findFrontmatter()
	}
	return d
}

func (d *Document) findFrontmatter() {
	first := lineAt(d.Text, 0)
	if strings.TrimRight(d.Slice(first), " \t") != "---" {
		return
	}
	for line := range lines(d.Text, intent.Span{Start: first.End + 1, End: len(d.Text)}) {
		if strings.TrimRight(d.Slice(line), " \t") == "---" {
			d.Frontmatter = intent.Span{Start: first.End + 1, End: line.Start}
			d.body = min(line.End+1, len(d.Text))
			return
		}
	}
}

// Slice returns the text of a span.
func (d *Document) Slice(s intent.Span) string { return d.Text[s.Start:s.End] }

// PassageAt returns the passage that holds an offset, or nil. It parses one section at most.
func (d *Document) PassageAt(offset int) *Passage {
	s := d.SectionAt(offset)
	if s == nil {
		return nil
	}
	if s.Heading != nil && offset < s.Heading.End {
		return s.Heading
	}
	passages := s.Passages()
	i := sort.Search(len(passages), func(i int) bool { return passages[i].End > offset })
	if i == len(passages) || passages[i].Start > offset {
		return nil
	}
	return passages[i]
}

// SectionAt returns the section that holds an offset, or nil. It parses none.
func (d *Document) SectionAt(offset int) *Section {
	sections := d.Sections()
	i := sort.Search(len(sections), func(i int) bool { return sections[i].End > offset })
	if i == len(sections) || sections[i].Start > offset {
		return nil
	}
	return sections[i]
}

// Passages yields every passage, headings included, in order. It parses the whole document.
func (d *Document) Passages() iter.Seq[*Passage] {
	return func(yield func(*Passage) bool) {
		for _, s := range d.Sections() {
			if s.Heading != nil && !yield(s.Heading) {
				return
			}
			for _, p := range s.Passages() {
				if !yield(p) {
					return
				}
			}
		}
	}
}

// lineAt returns the rest of the line from start, without its line end.
func lineAt(text string, start int) intent.Span {
	if i := strings.IndexByte(text[start:], '\n'); i >= 0 {
		return intent.Span{Start: start, End: start + i}
	}
	return intent.Span{Start: start, End: len(text)}
}

func lines(text string, within intent.Span) iter.Seq[intent.Span] {
	return func(yield func(intent.Span) bool) {
		for at := within.Start; at < within.End; {
			line := lineAt(text[:within.End], at)
			if !yield(line) {
				return
			}
			at = line.End + 1
		}
	}
}

// trim narrows a span by the characters of cutset on both sides.
func (d *Document) trim(s intent.Span, cutset string) intent.Span {
	left := strings.TrimLeft(d.Slice(s), cutset)
	s.Start = s.End - len(left)
	s.End = s.Start + len(strings.TrimRight(left, cutset))
	return s
}

const blanks = " \t\n"

// covers reports whether one of the sorted spans holds offset.
func covers(spans []intent.Span, offset int) bool {
	i := sort.Search(len(spans), func(i int) bool { return spans[i].End > offset })
	return i < len(spans) && spans[i].Start <= offset
}
