package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/topics"
)

// A change finds the lines that differ from the commit which a state is compared with.
// Review tools hide a comment that stands anywhere else.
type change struct {
	files *source.Files
	base  string
	edits map[string][]edit
}

// An edit is one run of changed lines.
type edit struct {
	// first and last are the new lines. Where lines were only removed, both are the line above.
	first, last int
	adds        bool
	removed     string
}

// anchor returns the changed lines that brought a finding about, and the index of the place that holds them, or -1.
// It reports false where there are none, as when a file was deleted.
func (c change) anchor(places []intent.Citation) (at intent.Place, index int, ok bool) {
	for _, adds := range []bool{true, false} {
		for i, cited := range places {
			for _, e := range c.editsOf(cited.Place.Path) {
				if first, last := max(e.first, cited.Place.Line), min(e.last, cited.Place.EndLine); e.adds == adds && first <= last {
					return intent.Place{Path: cited.Place.Path, Line: first, EndLine: last}, i, true
				}
			}
		}
	}
	if i := slices.IndexFunc(places, func(cited intent.Citation) bool { return c.isNew(cited.Place.Path) }); i >= 0 {
		return places[i].Place, i, true
	}
	at, ok = c.cause(places)
	return at, -1, ok
}

// cause looks outside the cited lines: for a name that has gone or moved, a setting that has fallen back to its default, or a file that has grown.
func (c change) cause(places []intent.Citation) (intent.Place, bool) {
	var paths []string
	for _, cited := range places {
		if _, isMention := cited.Value.(intent.Mention); !isMention { // another edit to its document does not make a mention stale
			paths = append(paths, cited.Place.Path)
		}
	}
	if mention, ok := places[0].Value.(intent.Mention); ok {
		takesAway := func(e edit) bool { return strings.Contains(e.removed, mention.Subject) }
		if at, ok := c.first(slices.Concat(paths, c.heldBy(mention.Subject)), takesAway); ok {
			return at, true
		}
		if moved, ok := c.newFileAt(mention.Definition.Successor); ok && places[0].Topic == topics.Path.Name {
			return intent.TopOf(moved), true
		}
	}
	if at, ok := c.first(paths, func(e edit) bool { return !e.adds }); ok {
		return at, true
	}
	return c.first(paths, func(edit) bool { return true })
}

// first returns the lines of the first edit in the files that fits.
func (c change) first(paths []string, fits func(edit) bool) (intent.Place, bool) {
	for _, path := range paths {
		for _, e := range c.editsOf(path) {
			if fits(e) {
				return intent.Place{Path: path, Line: e.first, EndLine: e.last}, true
			}
		}
	}
	return intent.Place{}, false
}

// heldBy returns the files that had a word before the change.
func (c change) heldBy(word string) []string {
	var paths []string
	found, _ := c.files.Git().Run("grep", "-lzwIF", "--no-color", "-e", word, c.base, "--") // it fails where there are none
	for name := range strings.SplitSeq(found, "\x00") {
		if path, ok := strings.CutPrefix(name, c.base+":"); ok {
			paths = append(paths, path)
		}
	}
	return paths
}

// newFileAt returns the first file that the change has brought to a path, which may be a folder.
func (c change) newFileAt(name string) (string, bool) {
	for _, path := range c.files.Paths() {
		if (path == name || strings.HasPrefix(path, name+"/")) && c.isNew(path) {
			return path, true
		}
	}
	return "", false
}

func (c change) isNew(path string) bool {
	_, existed := c.files.History().Base().Stat(path)
	return reviewable(path) && !existed && c.files.Exists(path)
}

// editsOf returns none for a file that has come or gone as a whole.
func (c change) editsOf(path string) []edit {
	if _, known := c.edits[path]; !known {
		c.edits[path] = nil
		if before, err := c.files.History().Base().Read(path); err == nil && reviewable(path) && textOf(c.files, path) != "" {
			c.edits[path] = editsBetween(before, textOf(c.files, path))
		}
	}
	return c.edits[path]
}

func editsBetween(before, after string) []edit {
	var edits []edit
	next, inEdit := 0, false // next is the number of the next new line, once the heading has passed
	for line := range strings.Lines(string(diff.Diff("before", []byte(before), "after", []byte(after)))) {
		switch {
		case line[0] == '@':
			_, _ = fmt.Sscanf(line[strings.IndexByte(line, '+'):], "+%d", &next) // diff has printed it
			inEdit = false
		case next == 0, line[0] == '\\':
		case line[0] == ' ':
			next, inEdit = next+1, false
		default:
			if !inEdit {
				edits, inEdit = append(edits, edit{first: max(1, next-1), last: max(1, next-1)}), true
			}
			e := &edits[len(edits)-1]
			if line[0] == '-' {
				e.removed += line[1:]
				continue
			}
			if !e.adds {
				e.first, e.adds = next, true
			}
			e.last, next = next, next+1
		}
	}
	return edits
}
