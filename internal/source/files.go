// Package source is the view of a snapshot that readers share. It reads and parses each file
// once, turns offsets into places, and keeps the lists of what was read and what was skipped.
package source

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"slices"
	"sync"

	"twins/corpus"
	"twins/intent"
	"twins/internal/config"
	"twins/internal/syntax/shell"
	"twins/internal/syntax/tree"
)

// Files is safe for concurrent use.
type Files struct {
	*corpus.Snapshot

	// Config is never nil.
	Config *config.Config

	index func() *index
	shell *shell.Evaluator

	mu      sync.Mutex
	opened  map[string]func() (*File, error)
	read    map[string]bool
	skipped map[intent.Skip]bool
}

// New returns a view of the snapshot under its own configuration. A faulty one is recorded and left out.
func New(snapshot *corpus.Snapshot) *Files {
	settings, err := config.Load(snapshot)
	if err == nil {
		return Configured(snapshot, settings)
	}
	files := Configured(snapshot, &config.Config{})
	files.Fail(config.Path, err)
	return files
}

// Configured returns a view of the snapshot under the given configuration.
func Configured(snapshot *corpus.Snapshot, settings *config.Config) *Files {
	files := &Files{
		Snapshot: snapshot,
		Config:   settings,
		index:    sync.OnceValue(func() *index { return newIndex(snapshot.Paths(), settings) }),
		opened:   map[string]func() (*File, error){},
		read:     map[string]bool{},
		skipped:  map[intent.Skip]bool{},
	}
	files.shell = shell.New(disk{files})
	files.shell.OnLimit = files.CutShort
	return files
}

// Open returns the file at path, or false where there is none or it cannot be read.
// It records the cause of the latter, so callers need only carry on.
func (f *Files) Open(path string) (*File, bool) {
	f.mu.Lock()
	open, known := f.opened[path]
	if !known {
		open = sync.OnceValues(func() (*File, error) { return f.load(path) })
		f.opened[path] = open
	}
	f.mu.Unlock()

	file, err := open()
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		f.Fail(path, err)
	}
	return file, err == nil
}

func (f *Files) load(path string) (*File, error) {
	text, err := f.Read(path)
	if err != nil {
		return nil, err
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.read[path] = true
	return &File{Path: path, Text: text, Files: f}, nil
}

// Text returns what a file holds, or "" where it cannot be read. The file does not count as opened.
func (f *Files) Text(path string) string {
	text, _ := f.Read(path)
	return text
}

// Tree opens and parses a file. It returns nil where either fails.
func (f *Files) Tree(path string) *tree.Node {
	if file, ok := f.Open(path); ok {
		return file.Tree()
	}
	return nil
}

// Top returns the place of a file's first line.
func (f *Files) Top(path string) intent.Place {
	if file, ok := f.Open(path); ok {
		return file.Top()
	}
	return intent.TopOf(path)
}

// Exists reports whether there is a file or a folder at path.
func (f *Files) Exists(path string) bool {
	_, ok := f.Stat(path)
	return ok
}

// Skip records something that could not be worked out.
func (f *Files) Skip(skip intent.Skip) {
	if info, _ := f.Stat(skip.Path); Outside(info.Real) && !f.ChosenByUser(skip.Path) {
		skip.Reason = "is a link out of the repository, to something that cannot be worked out" // The reason may quote the file.
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.skipped[skip] = true
}

// Fail records that the file at path is bad input.
func (f *Files) Fail(path string, err error) {
	skip := intent.Skip{Path: path, Reason: err.Error(), Broken: true}
	if syntax, ok := errors.AsType[*tree.Error](err); ok {
		skip.Line, skip.Reason = syntax.Line, syntax.Cause
	} else if access, ok := errors.AsType[*fs.PathError](err); ok {
		skip.Reason = access.Err.Error()
	}
	f.Skip(skip)
}

// Opened returns the sorted paths of the files that were read.
func (f *Files) Opened() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Sorted(maps.Keys(f.read))
}

// Skipped returns all that was skipped, sorted by place.
func (f *Files) Skipped() []intent.Skip {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.SortedFunc(maps.Keys(f.skipped), func(a, b intent.Skip) int {
		return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Reason, b.Reason))
	})
}
