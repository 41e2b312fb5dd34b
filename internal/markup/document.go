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
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"twins/intent"
)

// A Syntax is a way of marking up text.
type Syntax uint8

// The syntaxes. MDX and plain text read well as Markdown.
const (
	Markdown Syntax = iota
	ReStructuredText
	AsciiDoc
	CommitTemplate
)

// SyntaxOf tells a file's syntax from its name. No name marks a commit template.
func SyntaxOf(name string) Syntax {
	switch strings.ToLower(path.Ext(name)) {
	case ".rst":
		return ReStructuredText
	case ".adoc", ".asciidoc":
		return AsciiDoc
	}
	return Markdown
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

// Lower returns the text in lower case, with every offset unchanged.
func (d *Document) Lower() string {
	if d.lower == "" {
		d.lower = lowerInPlace(d.Text)
	}
	return d.lower
}

// Mentions reports whether any of the lower-case cues occurs, even inside a word.
func (d *Document) Mentions(cues ...string) bool {
	return containsAny(d.Lower(), cues)
}

// Find returns the passages in which any of the lower-case cues occurs, even inside
// a word, in document order. A hit in a table gives the row. Each cue costs a pass
// over the text, so a few rare stems serve better than many phrases.
func (d *Document) Find(cues ...string) []*Passage {
	return d.find(intent.Span{Start: d.body, End: len(d.Text)}, cues, false)
}

// FindWords is like Find, and passes over the hits that have an ASCII letter next to them.
func (d *Document) FindWords(words ...string) []*Passage {
	return d.find(intent.Span{Start: d.body, End: len(d.Text)}, words, true)
}

// Find is like [Document.Find] for one section.
func (s *Section) Find(cues ...string) []*Passage { return s.doc.find(s.Span, cues, false) }

func (d *Document) find(within intent.Span, cues []string, whole bool) []*Passage {
	var found []*Passage
	lower := d.Lower()[:within.End]
	for _, cue := range cues {
		for from := within.Start; cue != "" && from < len(lower); {
			i := strings.Index(lower[from:], cue)
			if i < 0 {
				break
			}
			at := from + i
			from = at + len(cue)
			if whole && (isLetterAt(lower, at-1) || isLetterAt(lower, from)) {
				continue
			}
			if p := d.PassageAt(at); p != nil {
				found = append(found, p)
				from = max(from, p.End)
			}
		}
	}
	slices.SortFunc(found, func(a, b *Passage) int { return a.Start - b.Start })
	return slices.Compact(found)
}

func isLetterAt(lower string, i int) bool { return i >= 0 && i < len(lower) && lower[i]-'a' < 26 }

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

// lowerInPlace leaves alone the few letters whose lower case has another length.
func lowerInPlace(text string) string {
	b := []byte(text)
	for i := 0; i < len(b); i++ {
		switch c := b[i]; {
		case c-'A' < 26:
			b[i] = c + 'a' - 'A'
		case c >= 0xC3 && c <= 0xD4: // Latin, Greek and Cyrillic
			r, size := utf8.DecodeRune(b[i:])
			if l := unicode.ToLower(r); size == 2 && utf8.RuneLen(l) == 2 {
				utf8.EncodeRune(b[i:], l)
			}
		}
	}
	return string(b)
}

func containsAny(text string, cues []string) bool {
	return slices.ContainsFunc(cues, func(cue string) bool { return strings.Contains(text, cue) })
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
