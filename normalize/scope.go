package normalize

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// A Scope says which files a rule is about. The zero Scope covers the whole repository.
type Scope struct {
	// Dir is the folder that the rule governs; "" is the repository's top.
	Dir string
	// Except lists the folders below Dir in which another rule takes over.
	Except []string
	// Globs, relative to the repository's top, narrow the scope further. None means every file.
	// A glob without a slash fits a file's name in any folder.
	Globs []string
	// Languages narrow the scope further. None means every language.
	Languages []Language
	// Samples, where there are any, are the sorted paths of real files on which the rule takes
	// effect, each standing for the files like it. They then decide what the scope overlaps.
	Samples []string
}

// Contains reports whether the scope's folders, globs and languages admit the file at path.
func (s Scope) Contains(path string) bool {
	if !s.covers(path) || len(s.Languages) > 0 && !slices.Contains(s.Languages, LanguageOf(path)) {
		return false
	}
	return len(s.Globs) == 0 || slices.ContainsFunc(s.Globs, func(glob string) bool { return fits(glob, path) })
}

// Overlaps reports whether some file lies in both scopes or, where neither has samples, could.
func (s Scope) Overlaps(other Scope) bool {
	switch {
	case len(s.Samples) > 0:
		return slices.ContainsFunc(s.Samples, other.Reaches)
	case len(other.Samples) > 0:
		return other.Overlaps(s)
	}
	areNested := s.covers(other.Dir) || other.covers(s.Dir)
	return areNested &&
		share(s.Languages, other.Languages, func(a, b Language) bool { return a == b }) &&
		share(s.Globs, other.Globs, globsMeet) &&
		share(s.Globs, other.Languages, mayHold) && share(other.Globs, s.Languages, mayHold) &&
		s.globsEnter(other.Dir) && other.globsEnter(s.Dir)
}

// Reaches is like [Scope.Contains], and goes by the samples where there are any.
func (s Scope) Reaches(path string) bool {
	if len(s.Samples) == 0 {
		return s.Contains(path)
	}
	_, found := slices.BinarySearch(s.Samples, path)
	return found
}

// String returns the scope in a canonical form, which is "" for the whole repository.
func (s Scope) String() string {
	var parts []string
	if s.Dir != "" {
		parts = append(parts, s.Dir+"/")
	}
	parts = append(parts, s.Globs...)
	for _, language := range s.Languages {
		parts = append(parts, string(language))
	}
	for _, dir := range s.Except {
		parts = append(parts, "not "+dir+"/")
	}
	return strings.Join(parts, ", ")
}

func (s Scope) covers(path string) bool {
	return Within(path, s.Dir) && !slices.ContainsFunc(s.Except, func(except string) bool {
		return Within(path, except)
	})
}

func (s Scope) globsEnter(dir string) bool {
	return share(s.Globs, []string{dir}, func(glob, dir string) bool { return nested(fixedDir(glob), dir) })
}

// Within reports whether a path is a folder or lies below it.
func Within(path, parent string) bool {
	rest, ok := strings.CutPrefix(path, parent)
	return ok && (parent == "" || rest == "" || rest[0] == '/')
}

// Below is like [Within], and leaves out the folder itself.
func Below(path, parent string) bool { return path != parent && Within(path, parent) }

func nested(a, b string) bool { return Within(a, b) || Within(b, a) }

// share reports whether two filters let something through together; an empty one lets all through.
func share[A, B any](as []A, bs []B, meet func(A, B) bool) bool {
	return len(as) == 0 || len(bs) == 0 || slices.ContainsFunc(as, func(a A) bool {
		return slices.ContainsFunc(bs, func(b B) bool { return meet(a, b) })
	})
}

const (
	wildcards = `*?[]{}\`
	// maxBraces bounds the work of matching, which doubles with each group of alternatives.
	maxBraces = 6
	maxStars  = 12
)

func fits(glob, path string) bool {
	if !strings.HasSuffix(path, fixedEnd(glob)) || strings.Count(glob, "{") > maxBraces || strings.Count(glob, "*") > maxStars {
		return false
	}
	if !strings.Contains(glob, "/") {
		path = path[strings.LastIndexByte(path, '/')+1:]
	}
	return doublestar.MatchUnvalidated(glob, path)
}

// globsMeet goes by the fixed ends of two globs, so it may say yes where only their middles differ.
func globsMeet(a, b string) bool {
	endA, endB := fixedEnd(a), fixedEnd(b)
	return nested(fixedDir(a), fixedDir(b)) && (strings.HasSuffix(endA, endB) || strings.HasSuffix(endB, endA))
}

func mayHold(glob string, language Language) bool {
	end := fixedEnd(glob)
	return !strings.Contains(end, ".") || LanguageOf(end) == language
}

// fixedDir returns the folder that holds every match.
func fixedDir(glob string) string {
	if i := strings.IndexAny(glob, wildcards); i >= 0 {
		glob = glob[:i]
	}
	return glob[:max(0, strings.LastIndexByte(glob, '/'))]
}

// fixedEnd returns the text in which the name of every match ends.
func fixedEnd(glob string) string {
	return glob[strings.LastIndexAny(glob, wildcards+"/")+1:]
}
