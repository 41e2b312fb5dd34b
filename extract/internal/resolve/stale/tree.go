package stale

import (
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"twins/internal/source"
	"twins/normalize"
)

// A tree holds the paths of files and folders by their last names.
type tree map[string][]string

// trees holds what is there, and what only earlier states have.
type trees struct {
	now, gone func() tree
	// lookedBack is set once a mention has not been found in what is there.
	lookedBack *atomic.Bool
}

func treesOf(files *source.Files) trees {
	t := trees{now: sync.OnceValue(func() tree { return treeOf(files.Paths(), nil) }), lookedBack: &atomic.Bool{}}
	t.gone = sync.OnceValue(func() tree {
		t.lookedBack.Store(true)
		return treeOf(files.History().Paths(""), t.now())
	})
	return t
}

// treeOf takes sorted files, and leaves out what another tree has.
func treeOf(files []string, without tree) tree {
	t := tree{}
	last := ""
	for _, file := range files {
		for name := file; name != "" && !normalize.Below(last, name) && !without.has(name); name = source.Dir(name) {
			t[path.Base(name)] = append(t[path.Base(name)], name)
		}
		last = file
	}
	for _, same := range t {
		slices.Sort(same)
	}
	return t
}

func (t tree) has(name string) bool {
	_, found := slices.BinarySearch(t[path.Base(name)], name)
	return found || name == "" && t != nil
}

// ending returns the paths whose last names are the given ones.
func (t tree) ending(names string) []string {
	var found []string
	for _, name := range t[path.Base(names)] {
		if rest, ok := strings.CutSuffix(name, names); ok && (rest == "" || rest[len(rest)-1] == '/') {
			found = append(found, name)
		}
	}
	return found
}

// from returns the first of the folders from which a target leads to something.
func (t tree) from(folders []string, target string) (folder string, ok bool) {
	at := slices.IndexFunc(folders, func(folder string) bool { return t.has(source.Join(folder, target)) })
	if at < 0 {
		return "", false
	}
	return folders[at], true
}
