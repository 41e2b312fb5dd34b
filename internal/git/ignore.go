package git

import (
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"twins/internal/support/textfile"
)

// An ignoreRule is one line of an ignore file.
type ignoreRule struct {
	pattern  string
	literal  string // the start of the pattern, up to its first wildcard
	anchored bool   // matched against the whole path below the file's folder, not the last part
	dirOnly  bool
	negated  bool
}

// Patterns is a list of patterns in the format of .gitignore.
type Patterns []ignoreRule

// ParsePatterns reads the text of an ignore file.
func ParsePatterns(text string) Patterns {
	var rules Patterns
	for line := range strings.SplitSeq(text, "\n") {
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
		rule.anchored = strings.Contains(pattern, "/")
		rule.pattern = strings.TrimPrefix(pattern, "/")
		rule.literal = rule.pattern
		if wildcard := strings.IndexAny(rule.pattern, `*?[\`); wildcard >= 0 {
			rule.literal = rule.pattern[:wildcard]
		}
		rules = append(rules, rule)
	}
	return rules
}

// Match reports whether the patterns cover a file, by its own name or by a folder above it.
func (p Patterns) Match(name string) bool {
	if len(p) == 0 {
		return false
	}
	for i, c := range []byte(name) {
		if c == '/' {
			if covered, _ := p.decide(name[:i], true); covered {
				return true
			}
		}
	}
	covered, _ := p.decide(name, false)
	return covered
}

// decide lets the last matching rule speak.
func (p Patterns) decide(name string, dir bool) (covered, decided bool) {
	base := path.Base(name)
	for _, rule := range slices.Backward(p) {
		switch {
		case rule.dirOnly && !dir:
		case rule.anchored && strings.HasPrefix(name, rule.literal) && wildmatch(rule.pattern, name),
			!rule.anchored && strings.HasPrefix(base, rule.literal) && matchSegment(goClasses(rule.pattern), base):
			return !rule.negated, true
		}
	}
	return false, false
}

// folderRules holds what decides about the entries of one folder.
type folderRules struct {
	parent  *folderRules
	prefix  string // the folder's name with a final slash; "" at the top
	rules   Patterns
	ignored bool // the folder itself is, and so is all below it
}

// Ignored reports whether git's ignore rules cover a name, which need not exist. A final slash marks a folder.
// A tracked file can be covered too. In a plain folder the .gitignore files still count.
func (r *Repo) Ignored(name string) bool {
	name, dir := strings.CutSuffix(name, "/")
	name = path.Clean(name)
	if name == "." || strings.HasPrefix(name, "~/") || !filepath.IsLocal(name) {
		return false
	}
	folder := r.rulesOf(path.Dir(name))
	if folder.ignored {
		return true
	}
	name = r.fold(name)
	for ; folder != nil; folder = folder.parent {
		if ignored, decided := folder.rules.decide(name[len(folder.prefix):], dir); decided {
			return ignored
		}
	}
	return false
}

func (r *Repo) rulesOf(dir string) *folderRules {
	if known, ok := r.folders.Load(dir); ok {
		return known.(*folderRules)
	}
	folder := &folderRules{}
	if dir == "." {
		folder.parent = &folderRules{rules: r.excludes()}
	} else {
		folder.parent, folder.prefix, folder.ignored = r.rulesOf(path.Dir(dir)), r.fold(dir)+"/", r.Ignored(dir+"/")
	}
	if file := filepath.Join(r.Top, dir, ".gitignore"); !folder.ignored {
		if info, err := os.Lstat(file); err == nil && info.Mode().IsRegular() { // git follows no link here
			folder.rules = r.readPatterns(file)
		}
	}
	r.folders.Store(dir, folder)
	return folder
}

// loadExcludes reads the rules that no work tree carries: the user's, then this clone's.
func (r *Repo) loadExcludes() Patterns {
	if !r.Exists() {
		return nil
	}
	file := r.userFile("ignore")
	if setting, ok := r.Config().Get("core.excludesFile"); ok {
		file = r.expand(r.Top, setting.Value)
	}
	return append(r.readPatterns(file), r.readPatterns(r.Path(".git/info/exclude"))...)
}

func (r *Repo) readPatterns(file string) Patterns {
	text, _ := textfile.Read(file) // git too goes on without an ignore file that it cannot read
	return ParsePatterns(r.fold(text))
}

func (r *Repo) fold(text string) string {
	if r.ignoreCase() {
		return strings.ToLower(text)
	}
	return text
}
