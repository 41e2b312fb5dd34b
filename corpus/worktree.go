package corpus

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"sync"

	"twins/internal/git"
	"twins/internal/support/xslices"
	"twins/normalize"
)

// A workTree is what all snapshots of one repository share.
type workTree struct {
	*disk
	blobs *git.Blobs
	// fresh holds the sorted new files, which no other state has.
	fresh git.Files
	// overlay holds the sorted untracked files that are the same in every state.
	overlay []string
	// history leads to HEAD.
	history func() *History
	steps   func() ([]git.Step, error)
	// bases holds the files of the commits in which histories end.
	bases memo[git.Files]

	configFile string
}

func newWorkTree(d *disk, listing git.Listing, steps func() ([]git.Step, error)) *workTree {
	w := &workTree{disk: d, blobs: d.repo.Blobs(), steps: steps}
	w.history = sync.OnceValue(w.readHistory)
	var personal []string
	for _, name := range sorted(listing.New) {
		if MeantForOne(name) {
			personal = append(personal, name)
		} else {
			w.fresh = append(w.fresh, git.File{Name: name})
		}
	}
	if !d.withHome || !d.repo.HoldsHome() { // else they are listed once, as the user's
		personal = append(personal, overlayAround(d, listing.Ignored...)...)
	}
	w.overlay = slices.DeleteFunc(sorted(personal, d.homePaths()), w.hides)
	return w
}

// MeantForOne reports whether a file, by its name, is meant to stay out of git, as CLAUDE.local.md is.
func MeantForOne(name string) bool {
	return slices.ContainsFunc(personalFiles, func(pattern string) bool {
		matched, _ := path.Match(path.Base(pattern), path.Base(name))
		return matched
	})
}

// hides reports whether a file or folder on the disk belongs to the work tree's state, and so to no other.
func (w *workTree) hides(name string) bool {
	i, _ := slices.BinarySearch(w.overlay, name+"/")
	holdsOverlay := i < len(w.overlay) && normalize.Within(w.overlay[i], name)
	return slices.ContainsFunc([]git.Files{w.index, w.fresh}, func(files git.Files) bool {
		file, found := files.Find(name)
		return found && file.Mode != git.Submodule || len(files.Below(name)) > 0 && !holdsOverlay
	})
}

// snapshot returns the work tree.
func (w *workTree) snapshot(deleted []string) *Snapshot {
	var files store = w.disk
	if omitted := xslices.Filter(w.index, func(f git.File) bool { return f.Sparse }); len(omitted) > 0 {
		files = sparse{w.disk, w.storeOf(omitted)}
	}
	present := slices.DeleteFunc(slices.Concat(w.index, w.fresh), func(file git.File) bool {
		if _, listed := slices.BinarySearch(deleted, file.Name); !listed {
			return false
		}
		_, err := w.stat(file.Name) // a file in a locked folder stays, so that reading it names the cause
		return errors.Is(err, fs.ErrNotExist)
	})
	return &Snapshot{work: w, store: files, paths: sorted(pathsOf(files, present), w.overlay), history: w.history}
}

// pathsOf lists files. What lies behind a link to a folder is listed where it really is, unless an agent reads it here.
func pathsOf(in store, files git.Files) []string {
	paths := make([]string, 0, len(files))
	for _, file := range files {
		switch file.Mode {
		case git.Submodule:
			continue
		case git.Link, 0: // a new file has no mode yet
			if info, _ := in.stat(file.Name); info.Dir {
				paths = append(paths, overlayAround(in, file.Name)...)
				continue
			}
		}
		paths = append(paths, file.Name)
	}
	return paths
}

// sparse is the store of a work tree that is checked out in part. What is left out is still the project's,
// so it is read from the index: a hook's script is not missing because this clone does without it.
type sparse struct {
	*disk
	omitted *stored
}

func (s sparse) read(name string) ([]byte, error) {
	data, err := s.disk.read(name)
	if errors.Is(err, fs.ErrNotExist) {
		return s.omitted.read(name)
	}
	return data, err
}

func (s sparse) stat(name string) (Info, error) {
	info, err := s.disk.stat(name)
	if errors.Is(err, fs.ErrNotExist) {
		return s.omitted.stat(name)
	}
	return info, err
}

func (s sparse) list(dir string) []string { return append(s.disk.list(dir), s.omitted.list(dir)...) }

// Deleted reports whether somebody has taken a tracked file off the disk. One whose content git lacks may never have been there.
func (s *Snapshot) Deleted(name string) bool {
	file, tracked := s.Tracked().Find(name)
	if _, listed := slices.BinarySearch(s.paths, name); listed || !tracked || file.Sparse || file.Mode != git.Ordinary && file.Mode != git.Executable {
		return false
	}
	_, err := s.work.blobs.Peek(file)
	return err == nil
}
