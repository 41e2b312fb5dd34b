package normalize

import (
	"slices"
	"strings"
)

// A Language names a programming or markup language in lower case, such as "python".
type Language string

// A Scope says which files a rule is about. The zero Scope covers the whole repository.
type Scope struct {
	// Dir is the folder that the rule governs; "" is the repository's top.
	Dir string
	// Except lists the folders below Dir in which another rule takes over.
	Except []string
	// Globs, relative to the repository's top, narrow the scope further. None means every file.
	Globs []string
	// Languages narrow the scope further. None means every language.
	Languages []Language
}

// Overlaps reports whether some file could lie in both scopes.
func (s Scope) Overlaps(other Scope) bool {
	return (s.covers(other.Dir) || other.covers(s.Dir)) &&
		share(s.Languages, other.Languages) &&
		share(s.Globs, other.Globs)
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

func (s Scope) covers(dir string) bool {
	return within(dir, s.Dir) && !slices.ContainsFunc(s.Except, func(except string) bool {
		return within(dir, except)
	})
}

func within(dir, parent string) bool {
	rest, ok := strings.CutPrefix(dir, parent)
	return ok && (parent == "" || rest == "" || rest[0] == '/')
}

// share reports whether two filters have an element in common; an empty filter lets all through.
func share[T comparable](a, b []T) bool {
	return len(a) == 0 || len(b) == 0 || slices.ContainsFunc(a, func(x T) bool { return slices.Contains(b, x) })
}
