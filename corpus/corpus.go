// Package corpus says which files a repository and a home directory hold, and what is in them.
//
// A [Snapshot] is the tracked files of one state, plus an overlay of the untracked files that matter: personal
// settings, hook stubs, installed presets. Reading one writes nothing and runs nothing of the repository's.
//
// Paths use forward slashes and are relative to the top folder. Those in the home directory start with "~/",
// and those in git's own folder with ".git/", wherever that folder is.
package corpus

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"twins/internal/git"
	"twins/internal/secret"
	"twins/internal/support/textfile"
)

// Options says what to open.
type Options struct {
	// Dir is any folder of the repository, or a plain folder. Empty means the current one.
	Dir string
	// Home is the home directory. If it is empty, nothing outside the repository is read but git's
	// configuration, its hooks and the commit template.
	Home string
	// HomeOnly lists the home directory's rule files and none of Dir's.
	HomeOnly bool
	// Dotfiles lets Home be a checkout for stow or chezmoi, or a copy of ~/.claude. It is then read as if it were installed.
	Dotfiles bool
	// ConfigFile is a file, in the repository or not, that counts in place of .twins.yaml. It may be empty.
	ConfigFile string
	// NeedsHistory has git read the commits at once, since in a large repository that takes longest.
	NeedsHistory bool
}

// Info describes what a path leads to.
type Info struct {
	Dir        bool
	Executable bool
	Tracked    bool // git tracks the path, what it leads to or, for a folder, something in it
	Size       int64
	Real       string // the path after links, so that a link and its target are one file
}

// A Snapshot is one state of a repository. It is safe for concurrent use, and reads each file once.
// It remembers what it has seen, absent files included, so open a new one after a change on disk.
type Snapshot struct {
	work  *workTree
	store store
	paths []string
	// layout is set where the home directory is a checkout of dotfiles.
	layout layout
	// history is nil where the snapshot has none.
	history func() *History
	texts   memo[string]
	infos   memo[Info]
}

// A memo works out the result for each name once.
type memo[T any] struct{ results sync.Map }

func (m *memo[T]) get(name string, work func(name string) (T, error)) (T, error) {
	result, ok := m.results.Load(name)
	if !ok {
		result, _ = m.results.LoadOrStore(name, sync.OnceValues(func() (T, error) { return work(name) }))
	}
	return result.(func() (T, error))()
}

// A store holds the files of one state. Its paths are clean.
type store interface {
	read(path string) ([]byte, error)
	stat(path string) (Info, error)
	list(dir string) []string // the entries' last parts, in any order
	tracked() git.Files
	ignored(path string) bool
}

// Open returns the work tree: the tracked files that exist, the new files that git does not ignore, and the overlay.
func Open(options Options) (*Snapshot, error) {
	repo, err := git.Open(options.Dir, options.Home)
	if err != nil {
		return nil, err
	}
	go repo.Config() // every reader of hooks needs it, and git can list the files meanwhile
	steps := sync.OnceValues(func() ([]git.Step, error) { return repo.Steps(historyCommits, historyChanges) })
	if options.NeedsHistory && repo.Exists() {
		go steps() //nolint:errcheck // readHistory gets the same answer
	}
	listing, err := repo.List()
	if err != nil {
		return nil, err
	}
	work := newWorkTree(&disk{repo: repo, index: listing.Tracked, withHome: options.Home != ""}, listing, steps)
	var snapshot *Snapshot
	work.configFile = options.ConfigFile
	if options.HomeOnly {
		snapshot = &Snapshot{work: work, store: work.disk, paths: sorted(work.homePaths())}
	} else {
		snapshot = work.snapshot(listing.Deleted)
	}
	if options.Dotfiles {
		snapshot.mountHome()
	}
	snapshot.listStoreOnce()
	return snapshot, nil
}

func sorted(lists ...[]string) []string {
	paths := slices.Concat(lists...)
	slices.Sort(paths)
	return slices.Clip(slices.Compact(paths))
}

// Git returns what git knows about the folder. It is never nil, also in a plain folder.
func (s *Snapshot) Git() *git.Repo { return s.work.repo }

// Root returns the absolute top folder.
func (s *Snapshot) Root() string { return s.work.repo.Top }

// ConfigFile returns that of the [Options].
func (s *Snapshot) ConfigFile() string { return s.work.configFile }

// Paths returns the sorted paths of the files, with the known rule files of the home directory if there is one.
// The caller must not change the slice.
func (s *Snapshot) Paths() []string { return s.paths }

// Tracked returns the files that git has in this state. The caller must not change the slice.
func (s *Snapshot) Tracked() git.Files { return s.store.tracked() }

// Ignored reports whether the ignore rules of this state cover a name, which need not exist. A final slash marks a folder.
func (s *Snapshot) Ignored(name string) bool { return s.store.ignored(name) }

// Read returns a file's text as UTF-8 without a byte-order mark and with "\n" line ends.
// Like [Snapshot.Stat] and [Snapshot.List], it also reaches files that Paths leaves out, such as ignored ones.
//
// An error is a [*fs.PathError], which matches [fs.ErrNotExist] for an absent file and [ErrOutside] for one out of reach.
func (s *Snapshot) Read(name string) (string, error) {
	name = path.Clean(name)
	text, err := s.texts.get(name, s.decode)
	if err != nil {
		return "", &fs.PathError{Op: "read", Path: name, Err: err}
	}
	return text, nil
}

// errLinkToSecrets keeps a repository from having such a file read, and quoted, as one of its configs.
var errLinkToSecrets = errors.New("is a link to a file that holds secrets")

func (s *Snapshot) decode(name string) (string, error) {
	if info, ok := s.Stat(name); ok && info.Real != name && !strings.HasPrefix(name, "~/") && secret.IsStore(info.Real) && !secret.IsStore(name) {
		return "", errLinkToSecrets
	}
	data, err := s.store.read(name)
	if err != nil {
		return "", err
	}
	return textfile.Decode(data)
}

// Stored returns a file's bytes as the system sees them, with their line ends, or nil. It reads the file anew.
func (s *Snapshot) Stored(name string) []byte {
	data, _ := s.store.read(path.Clean(name)) // Read gives the cause
	return data
}

// Stat describes a file or folder, after links. It reports false for what is absent or out of reach.
func (s *Snapshot) Stat(name string) (Info, bool) {
	info, err := s.infos.get(path.Clean(name), s.store.stat)
	return info, err == nil
}

// List returns the sorted paths of the files and folders directly in a folder. The top folder is "" or ".".
func (s *Snapshot) List(dir string) []string {
	dir = path.Clean(dir)
	var paths []string
	for _, entry := range s.store.list(dir) {
		if entry != ".git" {
			paths = append(paths, path.Join(dir, entry))
		}
	}
	return sorted(paths)
}
