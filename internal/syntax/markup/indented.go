package markup

import (
	"slices"
	"strings"

	"twins/intent"
)

// An indentedParser reads reStructuredText and AsciiDoc lightly: paragraphs, nested
// bullets, literal blocks, and tables whose rows are lines with bars.
type indentedParser struct {
	*Section
	lines []intent.Span
	lists []openList
	lead  *Passage
}

type openList struct {
	depth int
	group *Group
	item  *Passage
}

func (s *Section) parseIndented(body intent.Span) {
	p := indentedParser{Section: s, lines: slices.Collect(lines(s.doc.Text, body))}
	for len(p.lines) > 0 {
		p.block()
	}
}

func (p *indentedParser) block() {
	raw := p.doc.Slice(p.lines[0])
	text := strings.TrimSpace(raw)
	marks, info := p.doc.fenceMarks(raw)
	switch {
	case marks != "":
		p.next()
		p.code(info, func(line string) bool { return strings.TrimSpace(line) != marks })
		if len(p.lines) > 0 {
			p.next()
		}
	case strings.HasPrefix(text, ".. code"), strings.HasPrefix(text, ".. sourcecode"), text == "::":
		_, language, _ := strings.Cut(text, "::")
		p.next()
		p.literal(language, indentOf(raw))
	case text == "", isRule(text), isTableRule(text), strings.HasPrefix(text, "[source"):
		p.next()
	case text[0] == '|':
		p.table()
	default:
		p.paragraph(raw, text)
	}
}

func (p *indentedParser) next() intent.Span {
	line := p.lines[0]
	p.lines = p.lines[1:]
	return line
}

func (p *indentedParser) while(holds func(line string) bool) bool {
	return len(p.lines) > 0 && holds(p.doc.Slice(p.lines[0]))
}

// item returns the innermost open list item.
func (p *indentedParser) item() *Passage {
	if len(p.lists) == 0 {
		return nil
	}
	return p.lists[len(p.lists)-1].item
}

func (p *indentedParser) closeLists(depth int) {
	for len(p.lists) > 0 && p.lists[len(p.lists)-1].depth >= depth {
		p.lists = p.lists[:len(p.lists)-1]
	}
}

func (p *indentedParser) literal(language string, indent int) {
	p.code(language, func(line string) bool { return strings.TrimSpace(line) == "" || indentOf(line) > indent })
}

func (p *indentedParser) code(language string, inside func(string) bool) {
	group := &Group{Lead: p.lead, Language: languageOf(language)}
	for p.while(inside) {
		p.addCodeLine(p.next(), group, p.item())
	}
	p.lead = nil
}

func (p *indentedParser) table() {
	group := &Group{Lead: p.lead}
	for p.while(func(line string) bool { return isTableRule(line) || strings.HasPrefix(strings.TrimSpace(line), "|") }) {
		if line := p.next(); !isTableRule(p.doc.Slice(line)) {
			p.addRow(line, group, nil)
		}
	}
	p.lead = nil
}

func (p *indentedParser) paragraph(raw, text string) {
	span := p.doc.trim(p.next(), blanks)
	for p.while(p.continues) {
		span.End = p.next().End
	}
	depth := indentOf(raw)
	if width, nesting := p.bullet(text); width > 0 {
		span.Start += width
		p.listItem(span, depth+nesting)
	} else {
		p.closeLists(depth)
		p.lead = p.addParagraph(span, p.item(), p.lead)
	}
	if strings.HasSuffix(p.doc.Slice(span), "::") && !strings.HasPrefix(text, "..") {
		p.literal("", depth)
	}
}

func (p *indentedParser) continues(line string) bool {
	text := strings.TrimSpace(line)
	width, _ := p.bullet(text)
	marks, _ := p.doc.fenceMarks(line)
	return text != "" && width == 0 && marks == "" && text[0] != '|' && !isRule(text) && !strings.HasPrefix(text, "[source")
}

// bullet measures a list marker. AsciiDoc nests by repeating the marker.
func (p *indentedParser) bullet(text string) (width, nesting int) {
	if rest := strings.TrimLeft(text, "*."); p.doc.Syntax == ASCIIDoc && strings.HasPrefix(rest, " ") {
		return len(text) - len(rest), len(text) - len(rest)
	}
	return bulletWidth(text), 0
}

func (p *indentedParser) listItem(span intent.Span, depth int) {
	p.closeLists(depth + 1)
	group := &Group{Lead: p.lead}
	if n := len(p.lists); n > 0 && p.lists[n-1].depth == depth {
		group, p.lists = p.lists[n-1].group, p.lists[:n-1]
	}
	item, last := p.addItem(span, group, p.item())
	p.lists, p.lead = append(p.lists, openList{depth, group, item}), last
}

func isTableRule(line string) bool {
	line = strings.TrimSpace(line)
	return len(line) >= 3 && strings.Trim(line, "|+-=: ") == ""
}

func indentOf(line string) int { return len(line) - len(strings.TrimLeft(line, " \t")) }
