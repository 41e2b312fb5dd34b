package source

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"twins/internal/config"
	"twins/internal/support/xslices"
)

// Select returns the sorted paths that match one of the patterns and lie in no [Foreign] folder.
//
// A pattern is a glob over the whole path, as in "lefthook.yml" (at the top only),
// "**/package.json" (anywhere in the repository) or "~/.claude/rules/**/*.md". Only patterns
// that start with "~/" reach the home directory.
func (f *Files) Select(patterns ...string) []string {
	index := f.index()
	var selected []string
	for _, pattern := range patterns {
		for _, name := range index.candidates(pattern) {
			if Matches(pattern, name) {
				selected = append(selected, name)
			}
		}
	}
	return xslices.Set(selected)
}

// Matches reports whether a path fits a pattern of [Files.Select].
func Matches(pattern, name string) bool {
	return InHome(pattern) == InHome(name) && doublestar.MatchUnvalidated(pattern, name)
}

// Matching returns the paths that fit one of the patterns of [Files.Select].
func Matching(paths []string, patterns ...string) []string {
	var found []string
	for _, pattern := range patterns {
		needle := longestLiteral(pattern)
		for _, name := range paths {
			if strings.Contains(name, needle) && Matches(pattern, name) {
				found = append(found, name)
			}
		}
	}
	return xslices.Set(found)
}

// Own returns the sorted paths that lie in no [Foreign] folder. The configuration can add and remove some.
// Callers must not change them.
func (f *Files) Own() []string { return f.index().own }

// An index spares each pattern a walk over all paths.
type index struct {
	own   []string
	bases []entry // sorted by base name
}

type entry struct{ base, path string }

const globSyntax = `*?[{\`

func newIndex(paths []string, settings *config.Config) *index {
	built := &index{own: make([]string, 0, len(paths))}
	lastDir, foreign := "", false
	for _, name := range paths {
		if dir := Dir(name); dir != lastDir {
			lastDir, foreign = dir, Foreign(dir)
		}
		if (!foreign || settings.Include.Match(name)) && !settings.Exclude.Match(name) {
			built.own = append(built.own, name)
		}
	}
	built.bases = make([]entry, len(built.own))
	for i, name := range built.own {
		built.bases[i] = entry{name[strings.LastIndexByte(name, '/')+1:], name}
	}
	slices.SortFunc(built.bases, func(a, b entry) int { return strings.Compare(a.base, b.base) })
	return built
}

// candidates returns a superset of the paths that match the pattern.
func (x *index) candidates(pattern string) []string {
	if prefix := literalPrefix(pattern); prefix != "" {
		return withPrefix(x.own, prefix, func(name string) string { return name })
	}
	if prefix := literalPrefix(path.Base(pattern)); prefix != "" && !strings.Contains(prefix, "}") {
		return xslices.Map(withPrefix(x.bases, prefix, func(e entry) string { return e.base }), func(e entry) string { return e.path })
	}
	needle := longestLiteral(pattern)
	return xslices.Filter(x.own, func(name string) bool { return strings.Contains(name, needle) })
}

func withPrefix[T any](sorted []T, prefix string, key func(T) string) []T {
	start, _ := slices.BinarySearchFunc(sorted, prefix, func(item T, prefix string) int {
		return strings.Compare(key(item), prefix)
	})
	end := start
	for end < len(sorted) && strings.HasPrefix(key(sorted[end]), prefix) {
		end++
	}
	return sorted[start:end]
}

func literalPrefix(pattern string) string {
	if i := strings.IndexAny(pattern, globSyntax); i >= 0 {
		return pattern[:i]
	}
	return pattern
}

// longestLiteral returns text that every match of the pattern contains.
func longestLiteral(pattern string) string {
	if i := strings.IndexAny(pattern, `[{\`); i >= 0 {
		pattern = pattern[:i]
	}
	var longest string
	for part := range strings.FieldsFuncSeq(pattern, func(r rune) bool { return strings.ContainsRune("*?/", r) }) {
		if len(part) > len(longest) {
			longest = part
		}
	}
	return longest
}
