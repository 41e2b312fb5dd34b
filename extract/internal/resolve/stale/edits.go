package stale

import (
	"fmt"
	"sort"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/support/xstrings"
)

// edits implements [intent.Past].
type edits struct{ files *source.Files }

// LastEdit implements [intent.Past].
func (e edits) LastEdit(statement intent.Place) (intent.Edit, bool) {
	history := past{e.files.History()}
	info, _ := e.files.Stat(statement.Path)
	text := e.files.Text(statement.Path)
	if !info.Tracked || history.Oldest() == 0 || statement.End > len(text) {
		return intent.Edit{}, false
	}
	start := xstrings.LineStart(text, statement.Start)
	rest, _, _ := strings.Cut(text[max(start, statement.End-1):], "\n")
	lines := text[start:max(start, statement.End-1)] + rest
	// The jobs of a workflow have the same line many times.
	copies := func(text string) int { return strings.Count("\n"+text+"\n", "\n"+lines+"\n") }
	versions := history.Versions(info.Real)
	at := sort.Search(len(versions), func(i int) bool { return copies(history.text(info.Real, versions[i])) < copies(text) })
	if at == len(versions) {
		return intent.Edit{}, false
	}
	age := versions[at]
	return intent.Edit{Change: *history.change(age), Age: int(age), Former: formerLines(history.text(info.Real, age), text, statement)}, true
}

// formerLines returns what an old text has in the place of a statement of the new one.
func formerLines(old, text string, statement intent.Place) string {
	var former strings.Builder
	next := 0 // the number of the next line of the new text
	for line := range strings.Lines(string(diff.Diff("old", []byte(old), "new", []byte(text)))) {
		switch {
		case line[0] == '@':
			_, _ = fmt.Sscanf(line[strings.IndexByte(line, '+'):], "+%d", &next) // diff has printed it
		case next == 0:
		case line[0] == '-' && statement.Line-1 <= next && next <= statement.EndLine+1, line[0] == ' ' && statement.Line <= next && next <= statement.EndLine:
			former.WriteString(line[1:])
		}
		if next > 0 && (line[0] == '+' || line[0] == ' ') {
			next++
		}
	}
	return former.String()
}
