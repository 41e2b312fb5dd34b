package style

import (
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
	"twins/normalize"
)

// A filter is patterns that are read in a folder. The last that fits a path decides, and one
// that starts with "!" decides against it.
type filter struct {
	dir      string
	patterns []string
	// anchored is set where a pattern without a slash only fits at the folder's top.
	anchored bool
}

// matcher returns the test for a path. A pattern that fits a folder fits all in it.
func (f filter) matcher() func(path string) bool {
	scopes := make([]normalize.Scope, len(f.patterns))
	for i, pattern := range f.patterns {
		glob := f.glob(strings.TrimLeft(pattern, "!"))
		scopes[i].Globs = []string{glob}
		if name := glob[strings.LastIndexByte(glob, '/')+1:]; !strings.Contains(name, "*.") && !strings.HasSuffix(name, "*") {
			scopes[i].Globs = append(scopes[i].Globs, glob+"/**")
		}
	}
	return func(path string) bool {
		if f.dir != "" {
			path = strings.TrimPrefix(path, f.dir+"/")
		}
		for i, scope := range slices.Backward(scopes) {
			if scope.Contains("./" + path) {
				return !strings.HasPrefix(f.patterns[i], "!")
			}
		}
		return false
	}
}

// glob turns the dialects of the tools into one glob, for paths that start with "./".
func (f filter) glob(pattern string) string {
	pattern = strings.TrimSuffix(pattern, "/")
	if !f.anchored && !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	pattern = strings.ReplaceAll(strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/"), "**.", "**/*.")
	if strings.Contains(pattern, "(") {
		pattern = strings.NewReplacer("@(", "{", "+(", "{", "?(", "{,", "*(", "{,", "|", ",", ")", "}").Replace(pattern)
	}
	return "./" + pattern
}

// only limits a section to the files that fit include, if it is there, and do not fit exclude.
// Where either is computed, the section may or may not apply, and so leaves its options unknown.
func (f filter) only(section facts.StyleSection, include, exclude *tree.Node) facts.StyleSection {
	if include != nil && !include.Known() || exclude != nil && !exclude.Known() {
		for i := range section.Settings {
			section.Settings[i].Value = nil
		}
		return section
	}
	included, excluded := f.including(include), f.with(exclude.Strings()).matcher()
	section.Globs = include.Strings()
	section.Applies = func(path string) bool { return (include == nil || included(path)) && !excluded(path) }
	return section
}

// ignoring returns the section that silences the tool for the files that fit the patterns.
func (f filter) ignoring(patterns ...string) facts.StyleSection {
	return facts.Silence(f.with(patterns).matcher())
}

// outside returns the section that silences the tool for the files that do not fit a list, if there is one.
func (f filter) outside(list *tree.Node) facts.StyleSection {
	if list == nil {
		return facts.StyleSection{}
	}
	included := f.including(list)
	return facts.Silence(func(path string) bool { return !included(path) })
}

// including returns the test for a list of files to include. One that starts with an exception includes the rest.
func (f filter) including(list *tree.Node) func(path string) bool {
	patterns := list.Strings()
	if len(patterns) > 0 && strings.HasPrefix(patterns[0], "!") {
		patterns = slices.Insert(patterns, 0, "**")
	}
	return f.with(patterns).matcher()
}

func (f filter) with(patterns []string) filter {
	f.patterns = patterns
	return f
}

// ignoreFile returns the patterns of a file in the format of .gitignore beside a config.
func ignoreFile(beside *source.File, name string) []string {
	file, ok := beside.Files.Open(beside.Resolve(name))
	if !ok {
		return nil
	}
	var patterns []string
	for line := range strings.Lines(file.Text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			patterns = append(patterns, line)
		}
	}
	return patterns
}
