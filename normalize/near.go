package normalize

import (
	"slices"
	"strings"
)

// Near returns a function that picks, in their order, the items whose scopes may overlap a given one.
// That spares a monorepo the comparison of each package with each other one. Callers must not change what it picks.
func Near[T any](items []T, scopeOf func(T) Scope) func(Scope) []T {
	within, exactly := map[string][]int{}, map[string][]int{}
	for i, item := range items {
		dir := scopeOf(item).extent()
		exactly[dir] = append(exactly[dir], i)
		for within[dir] = append(within[dir], i); dir != ""; within[dir] = append(within[dir], i) {
			dir = parentOf(dir)
		}
	}
	return func(scope Scope) []T {
		dir := scope.extent()
		if dir == "" {
			return items
		}
		picked := slices.Clone(within[dir])
		for dir != "" {
			dir = parentOf(dir)
			picked = append(picked, exactly[dir]...)
		}
		slices.Sort(picked)
		near := make([]T, len(picked))
		for i, at := range picked {
			near[i] = items[at]
		}
		return near
	}
}

// extent returns a folder that holds all files of the scope.
func (s Scope) extent() string {
	dir := s.Dir
	for _, sample := range s.Samples {
		for dir != "" && !strings.HasPrefix(sample, dir+"/") {
			dir = parentOf(dir)
		}
	}
	return dir
}

func parentOf(dir string) string { return dir[:max(0, strings.LastIndexByte(dir, '/'))] }
