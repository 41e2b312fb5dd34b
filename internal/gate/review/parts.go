package review

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"twins/internal/chat"
)

// rowWidth is the most characters of a line in one row, so that a minified file can be split too.
const rowWidth = 300

// A row is a file's heading, or a line of its change, or a piece of a long line.
type row struct {
	path string
	line int
	text string
}

// A part is what goes into one request.
type part []row

func (p part) text() string {
	var text strings.Builder
	for _, r := range p {
		text.WriteString(r.text + "\n")
	}
	return text.String()
}

func (r row) tokens() int { return chat.EstimateTokens(len(r.text) + 1) }

// split keeps each file in one part if it fits into one, and leaves nothing out.
func split(files []shownFile, limit int) []part {
	var parts []part
	var current part
	used := 0
	begin := func(first ...row) {
		if len(current) > 0 {
			parts = append(parts, current)
		}
		current, used = first, tokensOf(first)
	}
	for _, file := range files {
		rows := rowsOf(file)
		if used+tokensOf(rows) > limit {
			begin()
		}
		for i, r := range rows {
			if i > 1 && used+r.tokens() > limit {
				begin(row{file.Path, r.line, rows[0].text + " (continued)"})
			}
			current, used = append(current, r), used+r.tokens()
		}
	}
	begin()
	return parts
}

func tokensOf(rows []row) int {
	tokens := 0
	for _, r := range rows {
		tokens += r.tokens()
	}
	return tokens
}

// rowsOf starts every row with words of ours, so that no content can pass for a heading.
func rowsOf(file shownFile) []row {
	if len(file.Lines) == 0 {
		return []row{{file.Path, 1, heading(file)}}
	}
	rows := []row{{file.Path, file.Lines[0].Number, heading(file)}}
	for i, line := range file.Lines {
		if i > 0 && line.Number > file.Lines[i-1].Number+1 {
			rows = append(rows, row{file.Path, line.Number, "..."})
		}
		for piece := range slices.Chunk([]rune(" "+line.Text), rowWidth) {
			rows = append(rows, row{file.Path, line.Number, fmt.Sprintf("%d %c%s", line.Number, line.Sign, string(piece))})
		}
	}
	return rows
}

func heading(file shownFile) string {
	text := "\nFILE " + strconv.Quote(file.Path)
	switch {
	case file.Added:
		text += " (new)"
	case file.Deleted:
		text += " (deleted)"
	case file.From != "":
		text += " (moved from " + strconv.Quote(file.From) + ")"
	}
	if file.Mode != "" {
		text += " (mode is now " + file.Mode + ")"
	}
	if file.withheld != "" {
		text += " (" + file.withheld + "; content not shown)"
	}
	return text
}

// locate returns the problems that lie in the part, and those that are about something missing.
func (p part) locate(problems []Problem) []Problem {
	var located []Problem
	for _, problem := range problems {
		problem.File = strings.TrimPrefix(strings.Trim(problem.File, `"`), "./")
		isShown := func(r row) bool { return r.path == problem.File && r.line == problem.Line }
		if strings.TrimSpace(problem.Text) != "" && (problem.isAbsence() || slices.ContainsFunc(p, isShown)) {
			located = append(located, problem)
		}
	}
	return located
}
