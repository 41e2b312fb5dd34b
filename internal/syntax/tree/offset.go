package tree

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"twins/intent"
)

// A quoting says how a scalar's text differs from its source, white space apart.
type quoting uint8

const (
	verbatim     quoting = iota
	backslashes          // "a\"b"
	doubledQuote         // 'a''b'
	commentLines         // an INI value with comments between its lines
	computed             // the text stands nowhere in the source
)

// Offset maps an offset in a scalar's Text to an offset in the file, through indentation, folding and escapes.
//
// Every style of quoting keeps the visible bytes in order, so it is enough to count those.
func (n *Node) Offset(offset int) int {
	if n == nil {
		return 0
	}
	if n.quoting == computed {
		return n.Span.Start
	}
	offset = min(max(offset, 0), len(n.Text))
	at := n.skipVisible(countVisible(n.Text[:offset]))
	if offset < len(n.Text) && !isSpace(n.Text[offset]) {
		for at < n.Span.End {
			width, visible := n.unit(at)
			if visible > 0 {
				break
			}
			at += width
		}
	}
	return min(at, n.Span.End)
}

// SpanOf maps a range of a scalar's Text to a range of the file.
func (n *Node) SpanOf(start, end int) intent.Span {
	if n == nil {
		return intent.Span{}
	}
	if n.quoting == computed {
		return n.Span
	}
	from := n.Offset(start)
	to := n.skipVisible(countVisible(n.Text[:min(max(end, 0), len(n.Text))]))
	return intent.Span{Start: from, End: max(from, min(to, n.Span.End))}
}

// skipVisible returns the offset in the source that follows the first count visible bytes of the text.
func (n *Node) skipVisible(count int) int {
	at := n.body
	for count > 0 && at < len(n.source) {
		width, visible := n.unit(at)
		at += width
		count -= visible
	}
	return min(at, len(n.source))
}

// unit measures the byte or escape at an offset: its width in the source, and the visible bytes it stands for.
func (n *Node) unit(at int) (width, visible int) {
	rest := n.source[at:]
	switch {
	case n.quoting == backslashes && rest[0] == '\\' && len(rest) > 1:
		return measureEscape(rest)
	case n.quoting == doubledQuote && strings.HasPrefix(rest, "''"):
		return 2, 1
	case n.quoting == commentLines && rest[0] == '\n':
		if line := rest[:lineEnd(rest, 1)]; isINIComment(strings.TrimSpace(line)) {
			return len(line), 0
		}
	}
	return 1, countVisible(rest[:1])
}

func measureEscape(escape string) (width, visible int) {
	switch escape[1] {
	case 'n', 't', 'r', ' ', '\t', '\n':
		return 2, 0
	case 'u':
		// Each half of a surrogate pair stands for two of its character's four bytes.
		if code, err := strconv.ParseUint(escape[2:min(6, len(escape))], 16, 16); err == nil && !utf8.ValidRune(rune(code)) {
			return 6, 2
		}
	}
	if r, _, tail, err := strconv.UnquoteChar(escape, '"'); err == nil {
		return len(escape) - len(tail), countVisible(string(r))
	}
	return 2, 1
}

func countVisible(text string) int {
	count := 0
	for i := range len(text) {
		if !isSpace(text[i]) {
			count++
		}
	}
	return count
}

func isSpace(c byte) bool {
	return c == ' ' || c == '\n' || c == '\t' || c == '\r'
}

// skipFiller returns the offset of the next byte that is no white space, "#" comment or one of the separators.
func skipFiller(text string, at int, separators string) int {
	for at < len(text) {
		switch c := text[at]; {
		case c == '#':
			at = lineEnd(text, at)
		case isSpace(c) || strings.IndexByte(separators, c) >= 0:
			at++
		default:
			return at
		}
	}
	return len(text)
}

// quotedEnd returns the offset after the string whose opening quote is at start.
func quotedEnd(text string, start int, style quoting) int {
	for at := start + 1; at < len(text); at++ {
		switch {
		case style == backslashes && text[at] == '\\', style == doubledQuote && strings.HasPrefix(text[at:], "''"):
			at++
		case text[at] == text[start]:
			return at + 1
		}
	}
	return len(text)
}
