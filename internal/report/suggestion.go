package report

import (
	"fmt"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/fix"
	"twins/internal/support/textfile"
)

// longestSuggestion is the most lines that a suggestion replaces. A longer one cannot be reviewed in a comment.
const longestSuggestion = 80

// A suggestion replaces whole lines, once a file: review tools disagree on what a column is,
// and GitHub takes one range of lines per comment.
type suggestion struct {
	path          string
	line, endLine int
	// text has no final line end, and is never empty, which tools read in different ways.
	text string
}

// suggestions returns what `twins fix` would change for a finding, or nil unless all of it can be shown.
func (r Report) suggestions(f intent.Finding) []suggestion {
	if r.Files == nil || slices.ContainsFunc(f.Places, isMasked) {
		return nil
	}
	mask := MaskFor(f.Places, r.Files)
	var all []suggestion
	for edits := fix.Suggest(r.Files, f); len(edits) > 0; {
		path := edits[0].Path
		n := slices.IndexFunc(edits, func(e fix.Edit) bool { return e.Path != path })
		if n < 0 {
			n = len(edits)
		}
		before := textOf(r.Files, path)
		after := before
		for _, edit := range slices.Backward(edits[:n]) {
			after = after[:edit.Start] + edit.Text + after[edit.End:]
		}
		one, ok := suggest(path, before, after)
		if !ok || r.Files.Personal(path) || mask(one.text) != one.text { // a masked suggestion would write the mask into the file
			return nil
		}
		one.text = strings.ReplaceAll(one.text, "\n", r.lineEnd(path))
		all, edits = append(all, one), edits[n:]
	}
	return all
}

// lineEnd looks at the file on disk, to which a suggestion is applied, since its decoded text does not tell.
func (r Report) lineEnd(path string) string {
	stored, _ := textfile.ReadBytes(r.Files.Git().Path(path), textfile.MaxSize) // it may be only in the index
	return textfile.UsualLineEnd(string(stored))
}

// suggest returns the shortest run of lines that turns before into after.
func suggest(path, before, after string) (suggestion, bool) {
	if before == after { // only the run bit changes
		return suggestion{}, false
	}
	split := func(text string) []string { return strings.Split(strings.TrimSuffix(text, "\n"), "\n") }
	old, mended := split(before), split(after)
	common := min(len(old), len(mended))
	head, tail := 0, 0
	for head < common && old[head] == mended[head] {
		head++
	}
	for head+tail < common && old[len(old)-1-tail] == mended[len(mended)-1-tail] {
		tail++
	}
	text := func() string { return strings.Join(mended[head:len(mended)-tail], "\n") }
	// An insertion or a deletion takes a neighbouring line along.
	for head+tail == len(old) || text() == "" {
		switch {
		case head > 0:
			head--
		case tail > 0:
			tail--
		default:
			return suggestion{}, false
		}
	}
	s := suggestion{path: path, line: head + 1, endLine: len(old) - tail, text: text()}
	return s, s.endLine-s.line < longestSuggestion
}

// where names the lines that the suggestion replaces.
func (s suggestion) where() string {
	if s.endLine > s.line {
		return fmt.Sprintf("%s:%d-%d", s.path, s.line, s.endLine)
	}
	return fmt.Sprintf("%s:%d", s.path, s.line)
}

// plainLines is the suggestion for a format that has no field for one.
func (s suggestion) plainLines() []string {
	lines := []string{Plain("fix: " + s.where() + " becomes")}
	for line := range strings.Lines(s.text) {
		lines = append(lines, "    "+Plain(strings.TrimRight(line, "\r\n")))
	}
	return lines
}
