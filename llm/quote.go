package llm

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"twins/intent"
	"twins/internal/secret"
)

const (
	shortestQuote = 3
	// quoteLines is the most lines that a quotation may run over.
	quoteLines = 8
)

// A Quotation is words that are said to stand on a line of a file.
type Quotation struct {
	Path  string
	Line  int
	Words string
}

func (q Quotation) isFrom(name string) bool { return path.Clean(q.Path) == path.Clean(name) }

// Locate returns where the words stand, if that is at or next to their line. Case, marks and line breaks do not count.
func (s Stack) Locate(quotation Quotation) (intent.Place, error) {
	at := slices.IndexFunc(s.Documents, func(d Document) bool { return quotation.isFrom(d.Path) })
	if at < 0 {
		return intent.Place{}, fmt.Errorf("%s is not in the rule stack", quotation.Path)
	}
	found, ok := sheetOf(&s.Documents[at]).find(quotation)
	if !ok {
		return intent.Place{}, fmt.Errorf("the words are not at %s:%d", quotation.Path, quotation.Line)
	}
	return found.place(), nil
}

// A passage is the lines on which a quotation was found.
type passage struct {
	piece

	words string
}

// find returns the fewest lines that hold a quotation, and among those the nearest.
func (s *sheet) find(quotation Quotation) (passage, bool) {
	// Some models copy the number that stands before the line.
	words := oneLine(secret.Redact(strings.TrimPrefix(quotation.Words, strconv.Itoa(quotation.Line)+"|")))
	for more := range quoteLines {
		for _, slip := range []int{0, -1, 1, -2, 2} {
			first := quotation.Line + slip
			if first < 1 || first > len(s.lines)-more {
				continue
			}
			if lines := (piece{s, first, first + more}); holds(lines.text(), words) && !holds(piece{s, first + 1, lines.last}.text(), words) {
				return passage{lines, words}, true
			}
		}
	}
	return passage{}, false
}

func holds(text, quote string) bool {
	quote = squeeze(quote)
	return len(quote) >= shortestQuote && strings.Contains(squeeze(text), quote)
}

// surroundings shows the passage with about limit bytes of its file: the head, which says whom the file is for,
// the heading above the passage, and the lines on both sides.
func (p passage) surroundings(limit int) string {
	const headShare = 8
	around := p.piece
	for size, grown := len(p.rows(false)), true; grown; {
		grown = false
		if row := p.row(around.first-1, "|"); around.first > 1 && size+len(row) <= limit {
			around.first, size, grown = around.first-1, size+len(row), true
		}
		if row := p.row(around.last+1, "|"); around.last < len(p.lines) && size+len(row) <= limit {
			around.last, size, grown = around.last+1, size+len(row), true
		}
	}
	head := piece{p.sheet, 1, 0}
	for size := 0; head.last+1 < around.first; head.last++ {
		if size += len(p.row(head.last+1, "|")); size > limit/headShare {
			break
		}
	}
	heading := ""
	for number := around.first - 1; number > head.last && heading == "" && p.Layer == intent.Prose; number-- {
		if strings.HasPrefix(p.line(number), "#") {
			heading = p.row(number, "|")
		}
	}
	return p.heading() + head.rows(false) + heading + around.rows(false)
}
