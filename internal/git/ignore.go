package git

import (
	"cmp"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"github.com/bmatcuk/doublestar/v4"

	"twins/internal/support/textfile"
)

// An ignoreRule is one line of an ignore file.
type ignoreRule struct {
	glob     string
	anchored bool // matched against the whole path below the file's folder, not the last part
	dirOnly  bool
	negated  bool
}

// Patterns is a list of patterns in the format of .gitignore.
type Patterns []ignoreRule

// asDoublestar bridges the two dialects: git knows no {alternatives}, and doublestar no named classes.
var asDoublestar = strings.NewReplacer(`\{`, `\{`, "{", `\{`, "[]", `[\]`, "[:lower:]", "a-z", "[:upper:]", "A-Z", "[:alpha:]", "a-zA-Z",
	"[:digit:]", "0-9", "[:xdigit:]", "0-9a-fA-F", "[:alnum:]", "a-zA-Z0-9", "[:space:]", " \t")

// ParsePatterns reads the text of an ignore file.
func ParsePatterns(text string) Patterns {
	var rules Patterns
	for line := range strings.SplitSeq(asDoublestar.Replace(text), "\n") {
		pattern := strings.TrimRight(line, " ")
		if strings.HasSuffix(pattern, `\`) && pattern != line {
			pattern += " "
		}
		if pattern == "" || pattern[0] == '#' {
			continue
		}
		var rule ignoreRule
		pattern, rule.negated = strings.CutPrefix(pattern, "!")
		pattern, rule.dirOnly = strings.CutSuffix(pattern, "/")
		if strings.HasSuffix(pattern, "/**") {
			pattern += "/*" // everything inside, but not the folder itself
		}
		rule.glob, rule.anchored = strings.TrimPrefix(pattern, "/"), strings.Contains(pattern, "/")
		rules = append(rules, rule)
	}
	return rules
}

// Match reports whether the patterns cover a file, by its own name or by a folder above it.
func (p Patterns) Match(name string) bool {
	return len(p) > 0 && covered(name, false, func(dir string) Patterns {
		if dir == "" {
			return p
		}
		return nil
	})
}

// covered reports whether the patterns of the folders above a name cover it, or one of those folders.
// A folder's name has a final slash, and the top is "". The last matching rule of the nearest folder decides.
func covered(name string, isDir bool, patternsIn func(dir string) Patterns) bool {
	parent, base := path.Split(name)
	if parent != "" && covered(parent[:len(parent)-1], true, patternsIn) {
		return true
	}
	for dir := parent; ; dir, _ = path.Split(dir[:len(dir)-1]) {
		for _, rule := range slices.Backward(patternsIn(dir)) {
			subject := base
			if rule.anchored {
				subject = name[len(dir):]
			}
			if (isDir || !rule.dirOnly) && doublestar.MatchUnvalidated(rule.glob, subject) {
				return !rule.negated
			}
		}
		if dir == "" {
			return false
		}
	}
}

// Ignores holds the ignore rules of one state. `git check-ignore` knows only those of a work tree.
type Ignores struct {
	read    func(dir string) string // the text of a folder's rules
	folders sync.Map                // folder → Patterns
}

// IgnoresFrom returns the rules that read gives for each folder, whose name has a final slash. The top is "".
func IgnoresFrom(read func(dir string) string) *Ignores { return &Ignores{read: read} }

// workTreeIgnores reads the rules from the disk. Those of the user and of this clone precede the top folder's.
func (r *Repo) workTreeIgnores() *Ignores {
	return &Ignores{read: func(dir string) string {
		files := []string{dir + ".gitignore"}
		if dir == "" && r.Exists() {
			setting, _ := r.Config().Get("core.excludesFile")
			usual := filepath.Join(cmp.Or(os.Getenv("XDG_CONFIG_HOME"), r.Path("~/.config")), "git", "ignore")
			files = []string{cmp.Or(setting.Value, usual), ".git/info/exclude", ".gitignore"}
		}
		for i, file := range files {
			files[i], _ = textfile.Read(r.Path(file)) // git too goes on without a file that it cannot read
		}
		return strings.Join(files, "\n")
	}}
}

// Ignored asks the rules of the work tree. In a plain folder the .gitignore files still count.
func (r *Repo) Ignored(name string) bool { return r.ignores.Cover(name) }

// Cover reports whether the rules cover a name, which need not exist and may be tracked. A final slash marks a folder.
func (i *Ignores) Cover(name string) bool {
	name, isDir := strings.CutSuffix(name, "/")
	name = path.Clean(name)
	if name == "." || strings.HasPrefix(name, "~/") || !filepath.IsLocal(name) {
		return false
	}
	return covered(name, isDir, func(dir string) Patterns {
		known, ok := i.folders.Load(dir)
		if !ok {
			known, _ = i.folders.LoadOrStore(dir, ParsePatterns(i.read(dir)))
		}
		return known.(Patterns)
	})
}
