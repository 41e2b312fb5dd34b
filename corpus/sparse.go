package corpus

import (
	"errors"
	"io/fs"
	"slices"

	"twins/internal/git"
)

// sparse is the store of a work tree that is checked out in part. What is left out is still the project's,
// so it is read from the index: a hook's script is not missing because this clone does without it.
type sparse struct {
	*disk
	omitted *stored
}

// snapshot returns the work tree, whose files on the disk are at paths.
func (w *workTree) snapshot(paths []string) *Snapshot {
	var omitted git.Files
	for _, file := range w.index {
		if file.Sparse && file.Mode != git.Submodule {
			if _, onDisk := slices.BinarySearch(paths, file.Name); !onDisk {
				omitted = append(omitted, file)
			}
		}
	}
	if len(omitted) == 0 {
		return newSnapshot(w, w.disk, paths)
	}
	return newSnapshot(w, sparse{w.disk, &stored{w, omitted}}, sorted(paths, w.under(omitted).paths))
}

func (s sparse) read(name string) (string, error) {
	text, err := s.disk.read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return s.omitted.read(name)
	}
	return text, err
}

func (s sparse) stat(name string) (Info, error) {
	info, err := s.disk.stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return s.omitted.stat(name)
	}
	return info, err
}

func (s sparse) list(dir string) []string { return append(s.disk.list(dir), s.omitted.list(dir)...) }
