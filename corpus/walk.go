package corpus

import (
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"twins/internal/git"
)

// maxUntracked stops the walk of a folder that is no project, such as the root of a disk.
const maxUntracked = 500_000

// A walker lists the work tree, several folders at a time.
type walker struct {
	*disk
	spare     chan struct{} // one token for each goroutine that may still start
	running   sync.WaitGroup
	untracked atomic.Int64
	mu        sync.Mutex
	paths     []string
}

// walk returns the paths of the work tree and its overlay, in any order.
func (d *disk) walk() ([]string, error) {
	w := &walker{disk: d, spare: make(chan struct{}, runtime.GOMAXPROCS(0)-1), paths: make([]string, 0, len(d.index))}
	w.visit(".", d.index)
	w.running.Wait()
	if w.untracked.Load() > maxUntracked {
		return nil, fmt.Errorf("%s holds more than %d untracked files; name a project's folder, or ignore them in .gitignore",
			d.repo.Top, maxUntracked)
	}
	return w.paths, nil
}

// visit lists one folder, whose tracked files are given.
func (w *walker) visit(dir string, tracked git.Files) {
	entries := readDir(filepath.Join(w.repo.Top, dir))
	if dir != "." && len(tracked) == 0 && slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return e.Name() == ".git" }) {
		return // another repository
	}
	prefix := dir + "/"
	if dir == "." {
		prefix = ""
	}
	found := make([]string, 0, len(entries))
	for _, entry := range entries {
		name := prefix + entry.Name()
		if entry.IsDir() {
			if below := tracked.Below(name); len(below) > 0 || w.isNew(name+"/") {
				w.descend(name, below)
			}
		} else if _, ok := tracked.Find(name); ok || w.isNew(name) {
			found = w.appendFile(found, name, entry.Type()&fs.ModeSymlink != 0)
		}
		if !w.withHome || !w.holdsHome() { // else they are listed once, as the user's
			found = append(found, overlayAt(w.disk, name)...)
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.paths = append(w.paths, found...)
}

func (w *walker) descend(dir string, tracked git.Files) {
	select {
	case w.spare <- struct{}{}:
		w.running.Go(func() {
			w.visit(dir, tracked)
			<-w.spare
		})
	default:
		w.visit(dir, tracked)
	}
}

// isNew reports whether an untracked file, or a folder with a final slash, belongs to the work tree.
func (w *walker) isNew(name string) bool {
	if slices.Contains(neverWalked, path.Base(name)) || w.holdsHome() || w.repo.Ignored(name) {
		return false
	}
	return w.untracked.Add(1) <= maxUntracked
}

// holdsHome reports whether walking the top folder would walk the whole home directory.
func (d *disk) holdsHome() bool { return d.inWorkTree(d.repo.Home) }

// appendFile leaves out a link to a folder, whose files are listed where they really are.
func (d *disk) appendFile(paths []string, name string, link bool) []string {
	if link {
		if _, file, err := d.followLinks(d.repo.Path(name), new(int)); err == nil && file.IsDir() {
			return paths
		}
	}
	return append(paths, name)
}
