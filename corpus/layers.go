package corpus

import (
	"path"
	"slices"
	"strings"
	"sync"

	"twins/internal/git"
)

// A workTree is what all snapshots of one repository share.
type workTree struct {
	*disk
	blobs  *git.Blobs
	layers func() layers
}

func newWorkTree(d *disk, paths []string) *workTree {
	return &workTree{disk: d, blobs: d.repo.Blobs(), layers: sync.OnceValue(func() layers { return d.split(paths) })}
}

// layers divides the files of a work tree. Both lists are sorted.
type layers struct {
	versioned []string // tracked or new: other states have their own version, or none
	overlay   []string // the same in every state
}

func (d *disk) split(paths []string) layers {
	var l layers
	for _, file := range d.index {
		if file.Mode != git.Submodule {
			l.versioned = append(l.versioned, file.Name)
		}
	}
	var fresh []string
	for _, name := range paths {
		switch _, tracked := d.index.Find(name); {
		case tracked:
		case strings.HasPrefix(name, "~/") || isPersonal(name) || d.repo.Ignored(name):
			l.overlay = append(l.overlay, name)
		default:
			fresh = append(fresh, name)
		}
	}
	l.versioned = sorted(l.versioned, fresh)
	return l
}

func isPersonal(name string) bool {
	return slices.ContainsFunc(personalFiles, func(pattern string) bool {
		matched, _ := path.Match(path.Base(pattern), path.Base(name))
		return matched
	})
}

// hides reports whether a file or folder on the disk belongs to the work tree's state, and so to no other.
func (l layers) hides(name string) bool {
	_, versioned := slices.BinarySearch(l.versioned, name)
	return versioned || anyBelow(l.versioned, name) && !anyBelow(l.overlay, name)
}

func anyBelow(paths []string, dir string) bool {
	i, _ := slices.BinarySearch(paths, dir+"/")
	return i < len(paths) && isBelow(dir, paths[i])
}
