package scopes

import (
	"slices"
	"strings"

	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/normalize"
)

// A Sample is one file that stands for those of its folder with the same ending.
type Sample struct {
	Path     string
	Language normalize.Language
	// Count is the number of files that it stands for.
	Count int
}

// A Census holds the samples of a repository, sorted by path.
type Census []Sample

// Take samples the repository's own files.
func Take(files *source.Files) Census {
	type kind struct{ dir, ending string }
	var census Census
	position := map[kind]int{}
	for _, path := range files.Own() {
		if source.InHome(path) || strings.HasPrefix(path, ".git/") {
			continue
		}
		slash := strings.LastIndexByte(path, '/') + 1
		key := kind{path[:slash], ending(path[slash:])}
		if i, known := position[key]; known {
			census[i].Count++
			continue
		}
		position[key] = len(census)
		census = append(census, Sample{Path: path, Language: normalize.LanguageOf(path), Count: 1})
	}
	return census
}

// ending keeps "a.test.ts" apart from "a.ts", for globs often do.
func ending(name string) string {
	return name[max(0, strings.IndexByte(name, '.')):]
}

// Under returns the samples in a folder and below it.
func (c Census) Under(dir string) Census {
	if dir == "" {
		return c
	}
	const afterSlash = string(rune('/' + 1))
	return c[c.search(dir+"/"):c.search(dir+afterSlash)]
}

// With returns the census with one more sample.
func (c Census) With(path string) Census {
	if c.has(path) {
		return c
	}
	return slices.Insert(c, c.search(path), Sample{Path: path, Language: normalize.LanguageOf(path), Count: 1})
}

func (c Census) search(path string) int {
	i, _ := slices.BinarySearchFunc(c, path, func(s Sample, path string) int { return strings.Compare(s.Path, path) })
	return i
}

func (c Census) has(path string) bool {
	i := c.search(path)
	return i < len(c) && c[i].Path == path
}

// In returns the samples that a scope reaches.
func (c Census) In(scope normalize.Scope) Census {
	return xslices.Filter(c.Under(scope.Dir), func(s Sample) bool { return scope.Reaches(s.Path) })
}

// Paths returns the paths of the samples.
func (c Census) Paths() []string {
	return xslices.Map(c, func(sample Sample) string { return sample.Path })
}
