package review

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"twins/internal/chat"
	"twins/internal/git"
	"twins/internal/secret"
)

// rowWidth is the most characters of a line in one row, so that a minified file can be split too.
const rowWidth = 300

// lockFiles are written by programs, and would cost more than all the rest of a change.
var lockFiles = strings.Fields(`package-lock.json npm-shrinkwrap.json pnpm-lock.yaml yarn.lock bun.lock bun.lockb go.sum Cargo.lock
	poetry.lock uv.lock Pipfile.lock Gemfile.lock composer.lock flake.lock`)

// IsLockFile reports whether a file, by its name, is a package manager's.
func IsLockFile(name string) bool { return slices.Contains(lockFiles, path.Base(name)) }

func onlyNamed(file git.FileDiff) bool { return file.Binary || IsLockFile(file.Path) }

// Unread returns the files whose content the reviewer is not shown: binary files and lock files.
func Unread(diff git.Diff) []string {
	var paths []string
	for _, file := range diff {
		if onlyNamed(file) {
			paths = append(paths, file.Path)
		}
	}
	return paths
}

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
func split(diff git.Diff, limit int) []part {
	var parts []part
	var current part
	used := 0
	begin := func(first ...row) {
		if len(current) > 0 {
			parts = append(parts, current)
		}
		current, used = first, tokensOf(first)
	}
	for _, file := range diff {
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
func rowsOf(file git.FileDiff) []row {
	if onlyNamed(file) || len(file.Lines) == 0 {
		return []row{{file.Path, 1, heading(file)}}
	}
	rows := []row{{file.Path, file.Lines[0].Number, heading(file)}}
	for i, text := range redacted(file.Lines) {
		line := file.Lines[i]
		if i > 0 && line.Number > file.Lines[i-1].Number+1 {
			rows = append(rows, row{file.Path, line.Number, "..."})
		}
		for piece := range slices.Chunk([]rune(" "+text), rowWidth) {
			rows = append(rows, row{file.Path, line.Number, fmt.Sprintf("%d %c%s", line.Number, line.Sign, string(piece))})
		}
	}
	return rows
}

// redacted removes the secrets before the split, which could cut one in two.
func redacted(lines []git.DiffLine) []string {
	texts := make([]string, len(lines))
	for i, line := range lines {
		texts[i] = line.Text
	}
	return strings.Split(secret.Redact(strings.Join(texts, "\n")), "\n")
}

func heading(file git.FileDiff) string {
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
	if onlyNamed(file) {
		text += " (binary or generated; content not shown)"
	}
	return text
}

// locate returns the problems that lie in the part.
func (p part) locate(problems []Problem) []Problem {
	var located []Problem
	for _, problem := range problems {
		problem.File, problem.Line = strings.TrimPrefix(strings.Trim(problem.File, `"`), "./"), max(problem.Line, 1)
		isShown := func(r row) bool { return r.path == problem.File && r.line == problem.Line }
		if strings.TrimSpace(problem.Text) != "" && slices.ContainsFunc(p, isShown) {
			located = append(located, problem)
		}
	}
	return located
}
