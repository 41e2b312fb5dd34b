// Package git tells what git knows about a folder: its configuration, index, ignore rules, hooks folder and history.
//
// Starting git costs as much as a whole check of a small repository, so the plain files (configuration, index,
// ignore rules) are read directly. Git is started only for objects, and in a way that runs nothing of the repository's.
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
	"slices"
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

	gitDir     string // this work tree's own: HEAD, index
	commonDir  string // shared between work trees: config, hooks, objects
	config     func() (Config, error)
	index      func() (Files, error)
	excludes   func() Patterns
	ignoreCase func() bool
	folders    sync.Map // folder name → *folderRules
}

// Open finds the repository that dir belongs to. The user's configuration is looked for in home,
// or in the user's home directory if that is empty.
func Open(dir, home string) (*Repo, error) {
	start, err := realPath(dir)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", dir, textfile.Cause(err))
	}
	if !isDir(start) {
		return nil, fmt.Errorf("%s: is a file, not a folder", dir)
	}
	if home == "" {
		home, _ = os.UserHomeDir() // without one there is no global configuration
	}
	r := &Repo{Top: start}
	if home != "" {
		if r.Home, err = realPath(home); err != nil {
			r.Home = filepath.Clean(home)
		}
	}
	r.discover(start)
	r.config = sync.OnceValues(r.loadConfig)
	r.index = sync.OnceValues(r.loadIndex)
	r.excludes = sync.OnceValue(r.loadExcludes)
	r.ignoreCase = sync.OnceValue(func() bool { return r.Config().Bool("core.ignoreCase", false) })
	return r, nil
}

// Exists reports whether the folder is a git repository at all.
func (r *Repo) Exists() bool { return r.gitDir != "" }

// Linked reports whether the work tree was made by `git worktree add`.
func (r *Repo) Linked() bool { return r.gitDir != r.commonDir }

func (r *Repo) discover(start string) {
	if top, gitDir := fromEnvironment(); top != "" {
		if _, inside := Within(top, start); inside && r.adopt(top, gitDir) {
			return
		}
	}
	ceilings := filepath.SplitList(os.Getenv("GIT_CEILING_DIRECTORIES"))
	for dir := start; !r.adopt(dir, filepath.Join(dir, ".git")); {
		parent := filepath.Dir(dir)
		if parent == dir || slices.ContainsFunc(ceilings, func(ceiling string) bool { return samePath(ceiling, parent) }) {
			return
		}
		dir = parent
	}
}

// fromEnvironment finds a work tree that has no .git of its own, as a bare store of dotfiles has.
func fromEnvironment() (top, gitDir string) {
	if os.Getenv("GIT_DIR") == "" || os.Getenv("GIT_WORK_TREE") == "" {
		return "", ""
	}
	top, _ = realPath(os.Getenv("GIT_WORK_TREE"))
	gitDir, _ = realPath(os.Getenv("GIT_DIR"))
	return top, gitDir
}

// adopt takes top as the work tree if gitDir is a git folder, or a file that points to one.
func (r *Repo) adopt(top, gitDir string) bool {
	if target, ok := strings.CutPrefix(firstLine(gitDir), "gitdir: "); ok {
		gitDir = joinUnlessAbs(top, target)
	}
	if _, err := os.Lstat(filepath.Join(gitDir, "HEAD")); err != nil {
		return false
	}
	gitDir, err := realPath(gitDir)
	if err != nil {
		return false
	}
	commonDir := joinUnlessAbs(gitDir, firstLine(filepath.Join(gitDir, "commondir")))
	if !isDir(filepath.Join(commonDir, "objects")) {
		return false
	}
	r.Top, r.gitDir, r.commonDir = top, gitDir, commonDir
	return true
}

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

// Branch returns the branch that is checked out, or "" if there is none.
func (r *Repo) Branch() string {
	if !r.Exists() {
		return ""
	}
	branch, ok := strings.CutPrefix(firstLine(filepath.Join(r.gitDir, "HEAD")), "ref: refs/heads/")
	if !ok || branch == ".invalid" { // the placeholder of a repository that keeps its references in tables
		return ""
	}
	return branch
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

func realPath(path string) (string, error) {
	path, err := filepath.Abs(path)
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(path)
}

func isDir(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// firstLine returns "" for a file that cannot be read.
func firstLine(path string) string {
	text, _ := textfile.Read(path)
	line, _, _ := strings.Cut(text, "\n")
	return line
}
