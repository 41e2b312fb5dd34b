package llm

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"twins/intent"
	"twins/internal/secret"
)

// A Stack is the files in which a repository states its rules.
type Stack struct {
	Documents []Document
	// Known are the findings that need no model. It is told their topics and places, and a claim that repeats one is dropped.
	Known []intent.Finding
	// OnlyChanged limits the claims to those with a side on a changed line.
	OnlyChanged bool
}

// A Document is one file of a stack.
type Document struct {
	Path  string
	Layer intent.Layer
	// Text has the lines of the file, at their numbers. What looks like a secret is masked before it is sent.
	Text string
	// Rank is 0 for the files that matter most. Where a stack is split, lower ranks are read first.
	Rank int
	// Changed holds the numbers of the lines that are new, in rising order.
	Changed []int
}

// longestLine is the most characters that are shown of a line. What goes beyond is data, and no rule.
const longestLine = 2000

// A sheet is a document as a model sees it.
type sheet struct {
	*Document

	lines []string
}

func sheetOf(document *Document) *sheet {
	lines := strings.Split(secret.Redact(document.Text), "\n")
	for i, line := range lines {
		if lines[i] = strings.TrimRight(line, " \t\r"); len(line) > longestLine {
			lines[i] = fmt.Sprintf("%.*s", longestLine, lines[i])
		}
	}
	return &sheet{document, lines}
}

// line returns the line of a number, which is empty beyond the file.
func (s *sheet) line(number int) string {
	if number < 1 || number > len(s.lines) {
		return ""
	}
	return s.lines[number-1]
}

func (s *sheet) isChanged(number int) bool {
	_, found := slices.BinarySearch(s.Changed, number)
	return found
}

func (s *sheet) heading() string { return "FILE " + strconv.Quote(s.Path) + "\n" }

// row shows a line behind its number, so that no text can pass for a heading or an instruction.
func (s *sheet) row(number int, mark string) string {
	if s.line(number) == "" {
		return ""
	}
	return strconv.Itoa(number) + mark + s.line(number) + "\n"
}

// A piece is a run of a sheet's lines.
type piece struct {
	*sheet

	first, last int
}

// rows shows the piece, with "+" on the changed lines where that is asked for.
func (p piece) rows(markChanges bool) string {
	var rows strings.Builder
	for number := p.first; number <= p.last; number++ {
		mark := "|"
		if markChanges && p.isChanged(number) {
			mark = "+"
		}
		rows.WriteString(p.row(number, mark))
	}
	return rows.String()
}

func (p piece) text() string { return strings.Join(p.lines[p.first-1:p.last], "\n") }

func (p piece) hasChanges() bool {
	return slices.ContainsFunc(p.Changed, func(number int) bool { return p.first <= number && number <= p.last })
}

// touches reports whether the piece has one of the lines of a place.
func (p piece) touches(place intent.Place) bool {
	return overlap(p.place(), place)
}

func (p piece) place() intent.Place {
	return intent.Place{Path: p.Path, Line: p.first, EndLine: p.last}
}

func overlap(a, b intent.Place) bool {
	return a.Path == b.Path && a.Line <= max(b.Line, b.EndLine) && b.Line <= max(a.Line, a.EndLine)
}

// pieces cuts a sheet into runs of about limit bytes at most, at a blank line where there is one in the second half.
func (s *sheet) pieces(limit int) []piece {
	var pieces []piece
	for first := 1; first <= len(s.lines); {
		last, gap, size := first, 0, len(s.row(first, "|"))
		for ; last < len(s.lines); last++ {
			if size += len(s.row(last+1, "|")); size > limit {
				last = cmp.Or(gap, last)
				break
			}
			if s.line(last+1) == "" && size > limit/2 {
				gap = last + 1
			}
		}
		if p := (piece{s, first, last}); strings.TrimSpace(p.text()) != "" {
			pieces = append(pieces, p)
		}
		first = last + 1
	}
	return pieces
}
