package markup

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/support/xstrings"
)

// A Section is a heading and the text up to the next heading of any level.
type Section struct {
	intent.Span
	// Heading is nil for the text before the first heading, whose Level is 0.
	Heading  *Passage
	Level    int
	Parent   *Section
	Children []*Section

	doc      *Document
	body     int
	parsed   bool
	passages []*Passage
}

// Passages returns the section's own passages in order, without its heading.
func (s *Section) Passages() []*Passage {
	if !s.parsed {
		s.parsed = true
		body := intent.Span{Start: min(s.body, s.End), End: s.End}
		switch {
		case s.doc.Syntax == CommitTemplate:
			s.parseTemplate(body)
		case s.doc.Syntax == Markdown && !exceedsLimits(s.doc.Slice(body)):
			s.parseMarkdown(body)
		default:
			s.parseIndented(body)
		}
	}
	return s.passages
}

// Lower returns the section's own text, heading included, in lower case. It parses nothing.
func (s *Section) Lower() string { return s.doc.Lower()[s.Start:s.End] }

// add appends a passage to the section and to its group.
func (s *Section) add(kind Kind, span intent.Span, group *Group, parent *Passage) *Passage {
	p := &Passage{Kind: kind, Span: span, Section: s, Group: group, Parent: parent, index: len(s.passages)}
	s.passages = append(s.passages, p)
	group.Passages = append(group.Passages, p)
	return p
}

// Sections returns the sections in order. It looks at the start of each line and parses nothing.
func (d *Document) Sections() []*Section {
	if d.sections == nil {
		d.sections = []*Section{{Span: intent.Span{Start: d.body, End: len(d.Text)}, doc: d, body: d.body}}
		if d.Syntax != CommitTemplate {
			(&outliner{doc: d}).run()
		}
	}
	return d.sections
}

// An outliner finds headings, and the fences and comments that hide look-alikes.
type outliner struct {
	doc        *Document
	fence      string      // the marks that opened the current fence
	title      intent.Span // the line before, if an underline would make it a heading
	inBlock    bool        // the line before holds text
	underlines []byte      // reStructuredText ranks underlines by first use
}

func (o *outliner) run() {
	d := o.doc
	commentEnd := 0
	for line := range lines(d.Text, intent.Span{Start: d.body, End: len(d.Text)}) {
		text := d.Slice(line)
		if line.Start < commentEnd || o.inFence(line, text) {
			o.title, o.inBlock = intent.Span{}, false
			continue
		}
		if i := strings.Index(text, "<!--"); i >= 0 && strings.Count(text[:i], "`")%2 == 0 {
			commentEnd = o.comment(line.Start + i)
		}
		isHeading := o.heading(line, text)
		o.title = intent.Span{}
		if !isHeading && !o.inBlock && canBeTitle(text) {
			o.title = line
		}
		o.inBlock = !isHeading && strings.TrimSpace(text) != "" && !isRule(text)
	}
}

// comment notes the comment that opens at start, and returns its end.
func (o *outliner) comment(start int) int {
	d := o.doc
	end := len(d.Text)
	if i := strings.Index(d.Text[start:], "-->"); i >= 0 {
		end = start + i + len("-->")
	}
	d.comments = append(d.comments, intent.Span{Start: start, End: end})
	return end
}

// inFence reports whether the line opens, continues or closes a fenced block.
func (o *outliner) inFence(line intent.Span, text string) bool {
	d := o.doc
	marks, rest := d.fenceMarks(text)
	switch {
	case o.fence != "":
		if strings.HasPrefix(marks, o.fence) && rest == "" {
			o.fence = ""
			d.fences[len(d.fences)-1].End = line.End
		}
	case marks != "":
		o.fence = marks
		d.fences = append(d.fences, intent.Span{Start: line.Start, End: len(d.Text)})
	default:
		return false
	}
	return true
}

// fenceMarks splits a fence line into its marks and what follows. Other lines give no marks.
func (d *Document) fenceMarks(text string) (marks, rest string) {
	if d.Syntax == ASCIIDoc && (text == "----" || text == "....") {
		return text, ""
	}
	text = strings.TrimLeft(text, " \t")
	text = text[bulletWidth(text):]
	if d.Syntax == ReStructuredText || !strings.HasPrefix(text, "```") && !strings.HasPrefix(text, "~~~") {
		return "", ""
	}
	rest = strings.TrimLeft(text, text[:1])
	if strings.Contains(rest, "`") {
		return "", ""
	}
	return text[:len(text)-len(rest)], strings.TrimSpace(rest)
}

// heading opens a section if the line is a heading or the underline of one.
func (o *outliner) heading(line intent.Span, text string) bool {
	d := o.doc
	if o.title.End > 0 && isRule(text) {
		if level := o.underlineLevel(text[0]); level > 0 {
			o.open(o.title.Start, line.End, level, d.trim(o.title, blanks))
			return true
		}
	}
	mark := "#"
	if d.Syntax == ASCIIDoc {
		mark = "="
	}
	if d.Syntax == ReStructuredText || !strings.HasPrefix(text, mark) {
		return false
	}
	rest := strings.TrimLeft(text, mark)
	level := len(text) - len(rest)
	if level > 6 || rest == "" || rest[0] != ' ' && rest[0] != '\t' {
		return false
	}
	title := d.trim(intent.Span{Start: line.Start + level, End: line.End}, blanks)
	if bare := strings.TrimRight(d.Slice(title), mark); strings.HasSuffix(bare, " ") {
		title.End = title.Start + len(strings.TrimRight(bare, blanks))
	}
	o.open(line.Start, line.End, level, title)
	return true
}

func (o *outliner) underlineLevel(mark byte) int {
	if o.doc.Syntax != ReStructuredText {
		return strings.IndexByte("=-", mark) + 1
	}
	if !slices.Contains(o.underlines, mark) {
		o.underlines = append(o.underlines, mark)
	}
	return slices.Index(o.underlines, mark) + 1
}

func (o *outliner) open(start, headingEnd, level int, title intent.Span) {
	d := o.doc
	last := d.sections[len(d.sections)-1]
	last.End = start
	s := &Section{Span: intent.Span{Start: start, End: len(d.Text)}, Level: level, Parent: last, doc: d, body: headingEnd + 1}
	for s.Parent.Level >= level {
		s.Parent = s.Parent.Parent
	}
	s.Parent.Children = append(s.Parent.Children, s)
	s.Heading = &Passage{Kind: Heading, Span: title, Section: s, Group: &Group{}, index: -1}
	s.Heading.Group.Passages = []*Passage{s.Heading}
	d.sections = append(d.sections, s)
}

func canBeTitle(text string) bool {
	return text != "" && !strings.ContainsAny(text[:1], " \t|><") && bulletWidth(text) == 0 && !isRule(text)
}

// isRule reports whether text is one punctuation mark, repeated.
func isRule(text string) bool {
	return len(text) >= 3 && text[0] == text[1] && text[1] == text[2] &&
		strings.ContainsAny(text[:1], "=-~^\"'*+#_`") && strings.TrimSpace(strings.TrimLeft(text, text[:1])) == ""
}

// bulletWidth returns the length of the list marker and spaces that text starts with, or 0.
func bulletWidth(text string) int {
	n := 0
	for n < len(text) && n < 3 && xstrings.IsDigit(text[n]) {
		n++
	}
	switch {
	case n == len(text):
		return 0
	case n > 0 && (text[n] == '.' || text[n] == ')'):
		n++
	case n > 0:
		return 0
	case text[0] == '-' || text[0] == '*' || text[0] == '+':
		n = 1
	case strings.HasPrefix(text, "•"):
		n = len("•")
	default:
		return 0
	}
	rest := strings.TrimLeft(text[n:], " \t")
	if len(rest) == len(text)-n {
		return 0
	}
	return len(text) - len(rest)
}
