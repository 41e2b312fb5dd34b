package corpus

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"twins/internal/git"
	"twins/internal/rawfs"
)

// maxUntracked stops the walk of a folder that is no project, such as the root of a disk.
const maxUntracked = 500_000

// A walker lists the work tree, several folders at a time. Most of what it meets is in the index,
// whose names are sorted already, so it only ticks those off.
type walker struct {
	*disk
	present   []bool        // for each entry of the index
	spare     chan struct{} // one token for each goroutine that may still start
	running   sync.WaitGroup
	untracked atomic.Int64
	mu        sync.Mutex
	others    []string
}

// A folder is one that is to be listed, with the range of the index that lies in it.
type folder struct {
	prefix     string // with a final slash; "" at the top
	start, end int
}

// walk returns the sorted paths of the work tree, its overlay and the home directory.
func (d *disk) walk() ([]string, error) {
	w := &walker{disk: d, present: make([]bool, len(d.index)), spare: make(chan struct{}, runtime.GOMAXPROCS(0)-1)}
	w.visit(folder{end: len(d.index)})
	others := d.homePaths()
	w.running.Wait()
	if w.untracked.Load() > maxUntracked {
		return nil, fmt.Errorf("%s holds more than %d untracked files; name a project's folder, or ignore them in .gitignore",
			d.repo.Top, maxUntracked)
	}
	others = sorted(others, w.others)
	paths := make([]string, 0, len(d.index)+len(others))
	for i, file := range d.index {
		for len(others) > 0 && others[0] < file.Name {
			paths, others = append(paths, others[0]), others[1:]
		}
		if w.present[i] {
			paths = append(paths, file.Name)
		}
	}
	return slices.Clip(slices.Compact(append(paths, others...))), nil
}

func (w *walker) visit(dir folder) {
	entries, err := rawfs.List(filepath.Join(w.repo.Top, dir.prefix))
	if errors.Is(err, fs.ErrPermission) {
		// Its tracked files are listed all the same, so that reading one names the cause.
		for i := dir.start; i < dir.end; i++ {
			w.present[i] = true
		}
	}
	if dir.prefix != "" && dir.start == dir.end && slices.ContainsFunc(entries, func(e rawfs.Entry) bool { return e.Name == ".git" }) {
		return // another repository
	}
	var found []string
	for _, entry := range entries {
		base := entry.Name
		if startsOverlay(base) && (!w.withHome || !w.holdsHome()) { // else they are listed once, as the user's
			found = append(found, overlayAt(w.disk, dir.prefix+base)...)
		}
		switch {
		case entry.Type.IsDir():
			sub := folder{prefix: dir.prefix + base + "/"}
			sub.start, _ = w.search(dir, base+"/")
			sub.end, _ = w.search(dir, base+string('/'+1))
			if sub.start < sub.end || w.isNew(sub.prefix) {
				w.descend(sub)
			}
		case entry.Type == fs.ModeSymlink && w.leadsToFolder(dir.prefix+base):
			// Its files are listed where they really are.
		default:
			if i, tracked := w.search(dir, base); tracked {
				w.present[i] = true
			} else if w.isNew(dir.prefix + base) {
				found = append(found, dir.prefix+base)
			}
		}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.others = append(w.others, found...)
}

// search returns where in the index a name within a folder stands, or would.
func (w *walker) search(dir folder, rest string) (int, bool) {
	i, found := slices.BinarySearchFunc(w.index[dir.start:dir.end], rest, func(file git.File, rest string) int {
		return strings.Compare(file.Name[len(dir.prefix):], rest)
	})
	return dir.start + i, found
}

func (w *walker) descend(dir folder) {
	select {
	case w.spare <- struct{}{}:
		w.running.Go(func() {
			w.visit(dir)
			<-w.spare
		})
	default:
		w.visit(dir)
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

func (d *disk) leadsToFolder(link string) bool {
	_, file, err := d.followLinks(d.repo.Path(link), new(int))
	return err == nil && file.IsDir()
}
