package markup

import (
	"slices"
	"strings"

	"twins/intent"
)

// maxInline bounds the search for what closes a code span, a tag or a link target, in bytes.
const maxInline = 2000

// skipMarkup reads the inline markup at the scanner's position, and reports whether there was any.
func (s *scanner) skipMarkup() bool {
	rest := s.text[s.at:]
	n := 0
	switch {
	case rest[0] == '`':
		s.code()
		return true
	case strings.HasPrefix(rest, "**"), strings.HasPrefix(rest, "__"):
		s.style.Strong = !s.style.Strong
		n = 2
	case strings.HasPrefix(rest, "~~"):
		s.style.Struck = !s.style.Struck
		n = 2
	case rest[0] == '_', rest[0] == '\\', rest[0] == '*' && s.isEmphasis():
		n = 1
	case strings.HasPrefix(rest, "<!--"):
		n = len("<!--")
	case strings.HasPrefix(rest, "-->"):
		n = len("-->")
	case rest[0] == '<':
		return s.tag()
	case rest[0] == '>' && s.startsLine():
		n = 1
	case rest[0] == '&':
		return s.entity()
	case strings.HasPrefix(rest, "]("):
		n = s.linkTarget()
	}
	s.at += n
	return n > 0
}

func (s *scanner) code() {
	content, end := codeSpan(s.text, s.at)
	text := strings.TrimLeft(s.text[content.Start:content.End], blanks)
	s.at = content.End - len(text)
	if text = strings.TrimRight(text, blanks); text != "" {
		s.emit(Code, text, s.at+len(text))
	}
	s.at = end
}

// codeSpan reads the span that opens at start. Backticks that nothing closes have no content.
func codeSpan(text string, start int) (content intent.Span, end int) {
	open := len(text) - len(strings.TrimLeft(text[start:], "`"))
	window := text[open:min(len(text), open+maxInline)]
	if i := strings.Index(window, text[start:open]); i >= 0 {
		return intent.Span{Start: open, End: open + i}, open + i + open - start
	}
	return intent.Span{Start: open, End: open}, open
}

// isEmphasis tells the stars of "*word*" from those of "2 * 3" and "feat/*".
func (s *scanner) isEmphasis() bool {
	spaceAfter := s.at+1 == len(s.text) || s.text[s.at+1] == ' '
	afterGlob := s.at > 0 && (s.text[s.at-1] == '/' || s.text[s.at-1] == '-')
	return !afterGlob && (!s.style.Spaced || !spaceAfter)
}

func (s *scanner) startsLine() bool {
	return strings.HasSuffix(strings.TrimRight(s.text[max(0, s.at-maxNesting):s.at], " \t>"), "\n")
}

// linkTarget drops the bracket that opened a link, and returns the length of "](target)".
func (s *scanner) linkTarget() int {
	end := strings.IndexByte(s.text[s.at:min(len(s.text), s.at+maxInline)], ')')
	if end < 0 {
		return 0
	}
	for i := len(s.tokens) - 1; i >= 0 && s.at-s.tokens[i].Start < maxInline; i-- {
		if open := s.tokens[i]; open.Kind == Punct && open.Text == "[" {
			s.tokens = slices.Delete(s.tokens, i, i+1)
			if i < len(s.tokens) {
				s.tokens[i].Spaced = open.Spaced
			}
			break
		}
	}
	return end + 1
}

// htmlTags are told by name, since "<type>" and "<scope>" are placeholders.
var htmlTags = []string{
	"a", "b", "i", "p", "br", "hr", "em", "ul", "ol", "li", "td", "th", "tr", "h1", "h2", "h3", "h4", "div", "img", "kbd",
	"pre", "sub", "sup", "code", "span", "table", "tbody", "thead", "strong", "center", "details", "picture", "source",
}

// htmlTagEnd returns the end of the tag at start, or start if there is none.
func htmlTagEnd(lower string, start int) int {
	inside, _, closed := strings.Cut(lower[start+1:min(len(lower), start+maxInline)], ">")
	name, _, _ := strings.Cut(strings.Trim(inside, "/"), " ")
	if !closed || !slices.Contains(htmlTags, name) && !strings.HasPrefix(inside, "/") {
		return start
	}
	return start + len(inside) + len("<>")
}

func (s *scanner) tag() bool {
	end := htmlTagEnd(s.text, s.at)
	if end == s.at {
		return false
	}
	tag := s.text[s.at:end]
	s.at = end
	switch tag {
	case "<code>":
		if n := strings.Index(s.text[end:min(len(s.text), end+maxInline)], "</code>"); n > 0 {
			s.emit(Code, s.text[end:end+n], end+n)
		}
	case "<b>", "<strong>", "</b>", "</strong>":
		s.style.Strong = tag[1] != '/'
	default:
		s.style.Spaced = true
	}
	return true
}

var entities = [...]struct{ name, text string }{
	{"&lt;", "<"}, {"&gt;", ">"}, {"&le;", "≤"}, {"&ge;", "≥"}, {"&amp;", "&"}, {"&#124;", "|"}, {"&nbsp;", ""},
}

func (s *scanner) entity() bool {
	for _, e := range entities {
		switch {
		case !strings.HasPrefix(s.text[s.at:], e.name):
			continue
		case e.text == "":
			s.at += len(e.name)
			s.style.Spaced = true
		default:
			s.emit(Punct, e.text, s.at+len(e.name))
		}
		return true
	}
	return false
}
