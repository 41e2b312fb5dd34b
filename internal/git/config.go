package git

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/support/textfile"
)

const (
	maxIncludeDepth = 10 // git's own limit
	maxConfigFiles  = 200
)

// A Scope is a level of git's configuration. A later one overrides an earlier one.
type Scope string

// The scopes, in the order in which git reads them.
const (
	System   Scope = "system"
	Global   Scope = "global"
	Local    Scope = "local"
	Worktree Scope = "worktree"
)

// A Setting is one `key = value` of git's configuration.
type Setting struct {
	Key           string // as `git config --list` prints it: lower case, but for a subsection
	Value         string // "true" for a key that stands alone
	Scope         Scope
	File          string // the file's name
	Line, EndLine int
	Start, End    int // bytes of the decoded text
}

// Place returns where the setting is written.
func (s Setting) Place() intent.Place {
	return intent.Place{Path: s.File, Line: s.Line, EndLine: s.EndLine, Span: intent.Span{Start: s.Start, End: s.End}}
}

// Config is a list of settings in the order in which git reads them.
type Config []Setting

// Get returns the setting that holds for a key, which is the last one.
func (c Config) Get(key string) (Setting, bool) {
	if first, last := strings.IndexByte(key, '.'), strings.LastIndexByte(key, '.'); first >= 0 {
		key = strings.ToLower(key[:first]) + key[first:last] + strings.ToLower(key[last:])
	}
	for _, setting := range slices.Backward(c) {
		if setting.Key == key {
			return setting, true
		}
	}
	return Setting{}, false
}

// Bool returns a key's value as a switch, or fallback if it is not set.
func (c Config) Bool(key string, fallback bool) bool {
	if setting, ok := c.Get(key); ok {
		return isTrue(setting.Value)
	}
	return fallback
}

func isTrue(value string) bool {
	return !slices.Contains([]string{"", "0", "false", "no", "off"}, strings.ToLower(value))
}

// Config returns the settings of every scope, with includes spliced in.
// What `git -c` sets for one command is no part of it.
func (r *Repo) Config() Config {
	config, _ := r.config()
	return config
}

// ConfigError returns the first fault in the configuration files, as a [*ConfigError], or nil.
func (r *Repo) ConfigError() error {
	_, err := r.config()
	return err
}

type configLoader struct {
	repo       *Repo
	config     Config
	err        error
	files      int
	remotes    []string // known on the second pass only
	wantRemote bool
}

func (r *Repo) loadConfig() (Config, error) {
	l := &configLoader{repo: r}
	l.loadScopes()
	if l.wantRemote {
		// A condition on remotes also sees those that are defined after it.
		first := l.config
		l = &configLoader{repo: r}
		for _, s := range first {
			if strings.HasPrefix(s.Key, "remote.") && strings.HasSuffix(s.Key, ".url") {
				l.remotes = append(l.remotes, s.Value)
			}
		}
		l.loadScopes()
	}
	return l.config, l.err
}

func (l *configLoader) loadScopes() {
	r := l.repo
	if !isTrue(os.Getenv("GIT_CONFIG_NOSYSTEM")) {
		l.load(System, cmp.Or(os.Getenv("GIT_CONFIG_SYSTEM"), systemConfig()), 0)
	}
	if path, ok := os.LookupEnv("GIT_CONFIG_GLOBAL"); ok {
		l.load(Global, path, 0)
	} else if r.Home != "" {
		l.load(Global, r.userFile("config"), 0)
		l.load(Global, r.Path("~/.gitconfig"), 0)
	}
	if r.Exists() {
		l.load(Local, filepath.Join(r.commonDir, "config"), 0)
		if l.config.Bool("extensions.worktreeConfig", false) {
			l.load(Worktree, filepath.Join(r.gitDir, "config.worktree"), 0)
		}
	}
}

func systemConfig() string {
	if runtime.GOOS == "windows" {
		return filepath.Join(os.Getenv("ProgramFiles"), "Git", "etc", "gitconfig")
	}
	return "/etc/gitconfig"
}

// userFile returns the path of a file in the user's git folder.
func (r *Repo) userFile(name string) string {
	return filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), r.Path("~/.config")), "git", name)
}

func (l *configLoader) load(scope Scope, path string, depth int) {
	if path == "" || path == os.DevNull {
		return
	}
	name := l.repo.Name(path)
	if l.files++; depth > maxIncludeDepth || l.files > maxConfigFiles {
		l.fail(&ConfigError{File: name, Err: errors.New("too many includes: do they form a circle?")})
		return
	}
	text, err := textfile.Read(path)
	if err != nil {
		if !errors.Is(err, fs.ErrNotExist) {
			l.fail(&ConfigError{File: name, Err: err})
		}
		return
	}
	settings, err := ParseConfig(name, text)
	l.fail(err)
	for _, setting := range settings {
		setting.Scope = scope
		l.config = append(l.config, setting)
		if l.includes(setting.Key, path) {
			l.load(scope, l.repo.expand(filepath.Dir(path), setting.Value), depth+1)
		}
	}
}

func (l *configLoader) fail(err error) {
	if l.err == nil {
		l.err = err
	}
}

// includes reports whether key, in the file at path, is an include that applies here.
func (l *configLoader) includes(key, path string) bool {
	condition, conditional := strings.CutPrefix(key, "includeif.")
	condition, isPath := strings.CutSuffix(condition, ".path")
	if !conditional || !isPath {
		return key == "include.path"
	}
	kind, pattern, _ := strings.Cut(condition, ":")
	if strings.HasSuffix(pattern, "/") && kind != "hasconfig" {
		pattern += "**"
	}
	gitDir := filepath.ToSlash(l.repo.gitDir)
	switch kind {
	case "gitdir":
		return l.repo.Exists() && wildmatch(l.gitDirPattern(pattern, path), gitDir)
	case "gitdir/i":
		return l.repo.Exists() && wildmatch(strings.ToLower(l.gitDirPattern(pattern, path)), strings.ToLower(gitDir))
	case "onbranch":
		branch := l.repo.Branch()
		return branch != "" && wildmatch(pattern, branch)
	case "hasconfig":
		l.wantRemote = true
		pattern, ok := strings.CutPrefix(pattern, "remote.*.url:")
		return ok && slices.ContainsFunc(l.remotes, func(url string) bool { return wildmatch(pattern, url) })
	}
	return false
}

func (l *configLoader) gitDirPattern(pattern, configPath string) string {
	switch {
	case strings.HasPrefix(pattern, "~/"):
		return filepath.ToSlash(l.repo.Home) + pattern[1:]
	case strings.HasPrefix(pattern, "./"):
		target, _ := realPath(configPath) // it has just been read
		return filepath.ToSlash(filepath.Dir(target)) + pattern[1:]
	case strings.HasPrefix(pattern, "/"), filepath.IsAbs(pattern):
		return pattern
	}
	return "**/" + pattern
}
