package config

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"twins/corpus"
	"twins/internal/support/textfile"
	"twins/internal/syntax/tree"
)

// policyFile is the file that a folder or a package stands for.
const policyFile = "twins.yaml"

// Load reads a snapshot's configuration, with all that it extends. Its errors name the file and the line.
func Load(snapshot *corpus.Snapshot) (*Config, error) {
	l := &loader{files: repository{snapshot}}
	name := Path
	if chosen := snapshot.ConfigFile(); chosen != "" {
		l.files, name = locate(snapshot, chosen)
	}
	text, err := l.files.Read(name)
	switch {
	case err != nil && snapshot.ConfigFile() != "":
		return nil, fmt.Errorf("%s: %w", snapshot.ConfigFile(), textfile.Cause(err))
	case errors.Is(err, fs.ErrNotExist):
		if _, ok := snapshot.Stat(".twins.yml"); ok {
			return nil, errors.New(".twins.yml is not read; rename it to " + Path)
		}
		return &Config{}, nil
	case err != nil:
		return nil, err
	}
	if err := l.add(name, text, nil); err != nil {
		return nil, err
	}
	return Merge(l.sources...)
}

// locate returns where a file that the user has named is read. A tracked one is part of the state that is judged.
func locate(snapshot *corpus.Snapshot, file string) (fileSystem, string) {
	absolute, _ := filepath.Abs(file) // reading gives the cause
	if target, err := filepath.EvalSymlinks(absolute); err == nil {
		absolute = target
	}
	if info, _ := snapshot.Stat(snapshot.Git().Name(absolute)); info.Tracked {
		return repository{snapshot}, info.Real
	}
	return machine{snapshot}, filepath.ToSlash(absolute)
}

// A fileSystem is where the files of a configuration lie. Its paths have forward slashes.
type fileSystem interface {
	Read(name string) (string, error)
	Stat(name string) (corpus.Info, bool)
	List(dir string) []string
	// cite returns the name that a file has in messages and findings.
	cite(name string) string
}

// repository keeps a project's own configuration from reading anything outside it.
type repository struct{ *corpus.Snapshot }

func (repository) cite(name string) string { return name }

// machine has absolute paths, and serves a file that the user has named.
type machine struct{ snapshot *corpus.Snapshot }

func (machine) Read(name string) (string, error) { return textfile.Read(name) }

func (machine) Stat(name string) (corpus.Info, bool) {
	target, _ := filepath.EvalSymlinks(name) // empty where there is none
	info, err := os.Stat(target)
	return corpus.Info{Dir: err == nil && info.IsDir(), Real: filepath.ToSlash(target)}, err == nil
}

func (machine) List(dir string) []string {
	var names []string
	entries, _ := os.ReadDir(dir) // those that could be read
	for _, entry := range entries {
		names = append(names, path.Join(dir, entry.Name()))
	}
	return names
}

func (m machine) cite(name string) string { return m.snapshot.Git().Name(filepath.FromSlash(name)) }

// A loader gathers the files of a configuration, each after those that it extends.
type loader struct {
	files   fileSystem
	sources []Source
}

// add takes a file that was reached through the chain of others. One that is reached twice counts where it came first.
func (l *loader) add(name, text string, chain []string) error {
	source := Source{l.files.cite(name), text}
	if slices.Contains(l.sources, source) {
		return nil
	}
	chain = append(slices.Clip(chain), source.Path)
	p, root := parse(source)
	for _, entry := range p.extends(root) {
		if p.err != nil {
			break
		}
		if base, text, err := l.open(path.Dir(name), entry.Str()); err != nil {
			p.fail(entry, "cannot extend %q: %v", entry.Str(), err)
		} else if at := slices.Index(chain, l.files.cite(base)); at >= 0 {
			p.fail(entry, "these files extend each other in a circle: %s → %s", strings.Join(chain[at:], " → "), chain[at])
		} else if err := l.add(base, text, chain); err != nil {
			return err
		}
	}
	l.sources = append(l.sources, source)
	return p.err
}

// extends returns the entries of that key, which is one name or a list of them.
func (p *parser) extends(root *tree.Node) []*tree.Node {
	node := root.Get("extends")
	if absent(node) {
		return nil
	}
	for _, entry := range node.OneOrMany() {
		if name := p.text(entry, "the path of a file or the name of a package"); strings.Contains(name, "://") {
			p.fail(entry, "cannot extend %q: twins fetches nothing; install the policy as a package, or copy the file", name)
		} else if path.IsAbs(name) || filepath.IsAbs(name) || strings.HasPrefix(name, "~") {
			p.fail(entry, "cannot extend %q: write the path from this file's folder, so that it holds in every clone", name)
		}
	}
	return node.OneOrMany()
}

// open returns the real path and the text of what a file in dir means by an entry.
func (l *loader) open(dir, entry string) (name, text string, err error) {
	candidates := []string{path.Join(dir, entry)}
	missing := fmt.Errorf("%s does not exist", l.files.cite(candidates[0]))
	if !strings.HasPrefix(entry, ".") {
		candidates = append(candidates, l.installed(dir, entry)...)
		missing = errors.New("it is no file, and is not installed in node_modules, .venv or venv; install the project's dependencies")
	}
	for _, name := range candidates {
		if info, _ := l.files.Stat(name); info.Dir {
			name = path.Join(name, policyFile)
			missing = fmt.Errorf("%s does not exist", l.files.cite(name))
		}
		switch text, err := l.files.Read(name); {
		case err == nil:
			info, _ := l.files.Stat(name)
			return info.Real, text, nil
		case !errors.Is(err, fs.ErrNotExist):
			return "", "", fmt.Errorf("%s: %w", l.files.cite(name), textfile.Cause(err))
		}
	}
	return "", "", missing
}

// installed returns the paths at which npm or pip would have put an entry, seen from dir, the nearest first.
func (l *loader) installed(dir, entry string) []string {
	name, file, _ := strings.Cut(entry, "/")
	module := path.Join(strings.ReplaceAll(name, "-", "_"), file)
	var paths []string
	for ; ; dir = path.Dir(dir) {
		paths = append(paths, path.Join(dir, "node_modules", entry))
		for _, environment := range []string{".venv", "venv"} {
			// Windows has no folder for the version of Python.
			for _, lib := range append(l.files.List(path.Join(dir, environment, "lib")), path.Join(dir, environment, "Lib")) {
				paths = append(paths, path.Join(lib, "site-packages", module))
			}
		}
		if dir == path.Dir(dir) {
			return paths
		}
	}
}
