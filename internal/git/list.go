package git

import (
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"twins/internal/support/parallel"
)

// NeverListed names folders that hold other people's files, even where nobody has told git to ignore them.
var NeverListed = []string{".git", "node_modules", ".venv", "__pycache__"}

// maxPlainFiles stops the listing of a folder that is no project, such as the root of a disk.
const maxPlainFiles = 500_000

// A Listing says what a work tree holds.
type Listing struct {
	Tracked Files
	// Deleted names the tracked files that git cannot find on the disk.
	Deleted []string
	// New names the untracked files that git does not ignore.
	New []string
	// Ignored names the other untracked files. Of an ignored folder, it has only the folder.
	Ignored []string
}

// List returns what the work tree held at the first call. Callers must not change it.
func (r *Repo) List() (Listing, error) { return r.listing() }

// Index returns the tracked files of [Repo.List]. A plain folder has none.
func (r *Repo) Index() (Files, error) {
	listing, err := r.listing()
	return listing.Tracked, err
}

// HoldsHome reports whether the home directory lies in the work tree. All that is untracked then counts as ignored.
func (r *Repo) HoldsHome() bool {
	_, inside := Within(r.Top, r.Home)
	return inside
}

func (r *Repo) list() (Listing, error) {
	if !r.Exists() {
		return r.listPlain()
	}
	untracked := []string{"ls-files", "-z", "-t", "--others", "--exclude-standard"}
	for _, name := range NeverListed {
		untracked = append(untracked, "--exclude="+name)
	}
	seenArgs := slices.Concat(untracked, []string{"--stage", "--deleted"})
	ignoredArgs := slices.Concat(untracked, []string{"--ignored", "--directory"})
	if r.HoldsHome() {
		seenArgs, ignoredArgs = []string{"ls-files", "-z", "-t", "--stage", "--deleted"}, []string{"ls-files", "-z", "-t", "--others", "--directory"}
	}
	var seen, ignored string
	var seenErr, ignoredErr error
	parallel.Do(func() { seen, seenErr = r.Run(seenArgs...) }, func() { ignored, ignoredErr = r.Run(ignoredArgs...) })

	listing := Listing{Tracked: make(Files, 0, strings.Count(seen, "\x00"))}
	for line := range strings.SplitSeq(seen, "\x00") {
		tag, entry, _ := strings.Cut(line, " ")
		switch head, name, _ := strings.Cut(entry, "\t"); tag {
		case "":
		case "?":
			if !strings.HasSuffix(entry, "/") { // else it is another repository
				listing.New = append(listing.New, entry)
			}
		case "R":
			listing.Deleted = append(listing.Deleted, name)
		default: // "MODE ID STAGE"
			file := fileOf(name, head[:len("100644")], head[len("100644 "):len(head)-len(" 0")])
			file.Sparse = tag == "S"
			listing.Tracked = append(listing.Tracked, file)
		}
	}
	listing.Tracked = slices.CompactFunc(listing.Tracked, func(a, b File) bool { return a.Name == b.Name }) // a conflict has up to three
	for line := range strings.SplitSeq(ignored, "\x00") {
		if name, ok := strings.CutPrefix(line, "? "); ok {
			listing.Ignored = append(listing.Ignored, strings.TrimSuffix(name, "/"))
		}
	}
	return listing, cmp.Or(seenErr, ignoredErr)
}

// listPlain lists a folder that is no repository, which git cannot do.
func (r *Repo) listPlain() (listing Listing, err error) {
	err = filepath.WalkDir(r.Top, func(file string, entry fs.DirEntry, unreadable error) error {
		name, _ := Within(r.Top, file)
		switch {
		case name == "" || unreadable != nil:
			return nil //nolint:nilerr // git too lists what it can
		case len(listing.New) > maxPlainFiles:
			return fmt.Errorf("%s holds more than %d files; name a project's folder, or ignore them in .gitignore", r.Top, maxPlainFiles)
		case !r.leavesOut(name, entry):
			if !entry.IsDir() {
				listing.New = append(listing.New, name)
			}
			return nil
		}
		if listing.Ignored = append(listing.Ignored, name); entry.IsDir() {
			return fs.SkipDir
		}
		return nil
	})
	return listing, err
}

func (r *Repo) leavesOut(name string, entry fs.DirEntry) bool {
	if entry.IsDir() {
		if _, err := os.Lstat(r.Path(name + "/.git")); err == nil {
			return true
		}
		name += "/"
	}
	return r.HoldsHome() || slices.Contains(NeverListed, entry.Name()) || r.Ignored(name)
}
