// Package git asks git about a folder: its configuration, files, hooks folder and history.
// It starts git in a way that runs nothing of the repository's and fetches nothing.
//
// Files are known by names, with forward slashes: relative to the top folder, ".git/…" in git's own folder wherever
// that is, "~/…" in the home directory, and absolute elsewhere.
package git

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"

	"twins/internal/support/textfile"
)

// ErrNoRepository says that a question needs git's history or index, and the folder has neither.
var ErrNoRepository = errors.New("not a git repository")

// A Repo is a git work tree, or a plain folder if [Repo.Exists] says no. It is safe for concurrent use.
type Repo struct {
	// Top is the absolute top folder, with links resolved.
	Top string
	// Home is the absolute home directory, with links resolved, or empty if the user has none.
	Home string

	start     string // the folder as the user spelt it, since an includeIf can name a link
	gitDir    string // this work tree's own: HEAD, index
	commonDir string // shared between work trees: config, hooks, objects
	emptyTree string
	config    func() Config
	listing   func() (Listing, error)
	ignores   *Ignores
}

// emptyTrees holds the ID of the tree without files, by hash function. Git knows it without having stored it.
var emptyTrees = map[string]string{
	"sha1":   "4b825dc642cb6eb9a060e54bf8d69288fbee4904",
	"sha256": "6ef19b41225c5369f1c104d45d8d85efa9b057b53b14b4b9b939dd74decc5321",
}

// Open finds the repository that dir belongs to. The user's configuration is looked for in home,
// or in the user's home directory if that is empty.
func Open(dir, home string) (*Repo, error) {
	if info, err := os.Stat(filepath.Clean(dir)); err != nil {
		return nil, fmt.Errorf("%s: %w", dir, textfile.Cause(err))
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s: is a file, not a folder", dir)
	}
	if home == "" {
		home, _ = os.UserHomeDir() // without one there is no global configuration
	}
	r := &Repo{Top: realPath(dir), start: dir}
	if home != "" {
		r.Home = realPath(home)
	}
	r.config, r.listing = sync.OnceValue(r.loadConfig), sync.OnceValues(r.list)
	r.ignores = r.workTreeIgnores()

	out, err := r.runAsUser("rev-parse", "--is-inside-work-tree", "--show-object-format", "--show-cdup", "--git-common-dir", "--absolute-git-dir")
	switch lines := strings.SplitN(strings.TrimSuffix(out, "\n"), "\n", 5); {
	case err != nil && strings.Contains(err.Error(), ErrNoRepository.Error()):
	case err != nil:
		return nil, fmt.Errorf("%s: %w", dir, err)
	case lines[0] != "true" || len(lines) < 5:
		return nil, fmt.Errorf("%s: is a bare repository or git's own folder, and has no files to read; name a work tree or a clone", dir)
	default:
		r.emptyTree, r.commonDir, r.gitDir = emptyTrees[lines[1]], realPath(joinUnlessAbs(r.Top, lines[3])), realPath(lines[4])
		r.Top = filepath.Join(r.Top, lines[2])
	}
	return r, nil
}

// Exists reports whether the folder is a git repository at all.
func (r *Repo) Exists() bool { return r.gitDir != "" }

// Linked reports whether the work tree was made by `git worktree add`.
func (r *Repo) Linked() bool { return r.gitDir != r.commonDir }

// Name returns the name of the file at an absolute path.
func (r *Repo) Name(path string) string {
	for _, base := range [...]struct{ dir, name string }{{r.commonDir, ".git"}, {r.Top, "."}, {r.Home, "~"}} {
		switch rest, inside := Within(base.dir, path); {
		case !inside:
		case rest == "":
			return base.name
		case base.name == ".":
			return rest
		default:
			return base.name + "/" + rest
		}
	}
	return filepath.ToSlash(path)
}

// Path returns the absolute path that a name stands for. It follows no link.
func (r *Repo) Path(name string) string {
	first, rest, _ := strings.Cut(name, "/")
	switch {
	case first == "~" && r.Home != "":
		return filepath.Join(r.Home, rest)
	case first == ".git" && r.Exists():
		return filepath.Join(r.commonDir, rest)
	}
	return joinUnlessAbs(r.Top, name)
}

// HooksDir returns the name of the one folder in which git looks for hooks, whether or not it exists.
// The setting is the core.hooksPath that decides it, and has no Key where the default holds.
func (r *Repo) HooksDir() (name string, setting Setting) {
	if setting, ok := r.Config().Get("core.hooksPath"); ok {
		if setting.Value == "" {
			return "/", setting // git puts a slash between the value and the hook's name
		}
		return r.Name(r.expand(r.Top, setting.Value)), setting
	}
	return ".git/hooks", Setting{}
}

// Template returns the name of the file that commit.template names, or "" if nothing does.
func (r *Repo) Template() (name string, setting Setting) {
	setting, _ = r.Config().Get("commit.template")
	if setting.Value == "" {
		return "", Setting{}
	}
	return r.Name(r.expand(r.Top, setting.Value)), setting
}

// expand makes a path from git's configuration absolute.
func (r *Repo) expand(base, value string) string {
	value = strings.TrimPrefix(value, ":(optional)")
	if value == "~" || strings.HasPrefix(value, "~/") {
		return r.Path(value)
	}
	return joinUnlessAbs(base, value)
}

// Within returns the slash-separated rest of path if it is dir or lies below it. Both are clean and absolute.
func Within(dir, path string) (rest string, inside bool) {
	const separator = string(filepath.Separator)
	if dir == "" {
		return "", false
	}
	if samePath(path, dir) {
		return "", true
	}
	dir = strings.TrimSuffix(dir, separator)
	if len(path) <= len(dir) || path[len(dir)] != filepath.Separator || !samePath(path[:len(dir)], dir) {
		return "", false
	}
	return filepath.ToSlash(path[len(dir)+1:]), true
}

// samePath ignores case and the kind of slash on Windows, where c:/repo in a setting is C:\Repo.
func samePath(a, b string) bool {
	return a == b || runtime.GOOS == "windows" && strings.EqualFold(filepath.FromSlash(a), filepath.FromSlash(b))
}

func joinUnlessAbs(base, path string) string {
	if filepath.IsAbs(path) || strings.HasPrefix(path, "/") {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}

// realPath makes a path absolute and, if it exists, resolves its links.
func realPath(path string) string {
	path, _ = filepath.Abs(path) // without a current folder, git says what is wrong
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	return path
}
