package liveness

import (
	"cmp"
	"iter"
	"path"
	"slices"
	"strings"

	"twins/internal/markup"
	"twins/internal/parallel"
	"twins/internal/source"
	"twins/internal/xstrings"
)

// Limits on the search for set-up steps. Beyond the first, anything may be said somewhere.
const (
	maxSetUpFiles = 4000
	maxSetUpBytes = 256 << 10
	// passageBytes is how far the arguments of a command may follow its name.
	passageBytes = 160
)

// setUp searches all that could install a hook, run a tool or tell people how to: scripts, settings and docs.
// It goes by plain text, since a step can be written in any language, and a hit only ever leads to silence.
// Files are read on demand, those at the top first, so a sound repository costs a few reads.
type setUp struct {
	files *source.Files
	paths []string
	lower []string // the texts of the first paths
}

// A hit is one occurrence of a cue, in lower case.
type hit struct {
	path, text string
	start, end int
}

// after returns what follows the cue closely.
func (h hit) after() string { return h.text[h.end:min(h.end+passageBytes, len(h.text))] }

func (h hit) line() string {
	line, _, _ := strings.Cut(h.text[strings.LastIndexByte(h.text[:h.start], '\n')+1:], "\n")
	return line
}

func (h hit) inProse() bool { return isProse(h.path) }

func isProse(name string) bool {
	return slices.Contains([]string{".md", ".mdx", ".mdc", ".rst", ".adoc", ".txt", ".org"}, strings.ToLower(path.Ext(name))) &&
		path.Base(name) != "CMakeLists.txt"
}

// says reports whether a cue occurs somewhere, in a way that accept, if it is not nil, is true of.
func (s *setUp) says(accept func(hit) bool, cues ...string) bool {
	for found := range s.hits(cues) {
		if accept == nil || accept(found) {
			return true
		}
	}
	return len(s.paths) > maxSetUpFiles
}

func (s *setUp) hits(cues []string) iter.Seq[hit] {
	return func(yield func(hit) bool) {
		for i, name := range s.candidates() {
			text := s.textAt(i)
			for _, cue := range cues {
				for end := 0; ; {
					at := strings.Index(text[end:], cue)
					if at < 0 {
						break
					}
					if end += at + len(cue); !yield(hit{name, text, end - len(cue), end}) {
						return
					}
				}
			}
		}
	}
}

func (s *setUp) candidates() []string {
	if s.lower == nil {
		s.lower = []string{}
		for _, name := range s.files.Paths() {
			if mayHoldSetUp(name) {
				s.paths = append(s.paths, name)
			}
		}
		slices.SortStableFunc(s.paths, func(a, b string) int { return cmp.Compare(strings.Count(a, "/"), strings.Count(b, "/")) })
	}
	return s.paths[:min(len(s.paths), maxSetUpFiles)]
}

// textAt returns the text of a candidate. The further a search has got, the more files are read ahead on all cores.
func (s *setUp) textAt(i int) string {
	if read := len(s.lower); i == read {
		names := s.candidates()[read:]
		s.lower = append(s.lower, parallel.Map(names[:min(1+read/2, len(names))], s.textOf)...)
	}
	return s.lower[i]
}

func (s *setUp) textOf(name string) string {
	if info, _ := s.files.Stat(name); info.Size > maxSetUpBytes {
		return ""
	}
	text, _ := s.files.Read(name)
	return markup.Lower(text)
}

func mayHoldSetUp(name string) bool {
	dir, base := source.Dir(name), strings.ToLower(path.Base(name))
	if source.InHome(name) || xstrings.Mentions(base, "lock.", ".lock", "changelog", "ignore") {
		return false
	}
	switch strings.TrimPrefix(path.Ext(strings.TrimPrefix(base, ".")), ".") {
	case "", "sh", "bash", "zsh", "fish", "ps1", "bat", "cmd", "mk", "just", "nix", "toml", "yml", "yaml", "cfg", "ini", "gradle", "kts",
		"groovy", "cmake", "csproj", "props", "targets", "tmpl", "gitconfig", "rake", "exs", "sbt", "pkl", "md", "mdx", "mdc", "rst", "adoc", "org":
	case "js", "cjs", "mjs", "ts", "mts", "py", "rb", "go", "rs", "php", "kt", "dart", "json", "jsonc", "xml", "txt":
		if dir != "" && !xstrings.Mentions(strings.ToLower(name), "script", "tool", "bin/", "husky", "githook", "git-hook", "install", "setup",
			"task", "build", "hack/", "ci/", ".github/", "devcontainer", "package.json", "composer.json", "pom.xml", "cmakelists") {
			return false
		}
	default:
		return false
	}
	return !source.Foreign(dir)
}

// pointsGitAt reports whether something sets core.hooksPath to the folder.
func (s *setUp) pointsGitAt(dir string) bool {
	for found := range s.hits([]string{"core.hookspath"}) {
		words := strings.Fields(found.after())
		for _, word := range words[:min(2, len(words))] {
			if path.Clean(strings.Trim(word, "\"'`=,;)}\\")) == strings.ToLower(dir) && !strings.Contains(found.line(), "--global") {
				return true
			}
		}
	}
	return false
}

// grantsRunBit reports whether something runs chmod on hooks, or on the given file.
func (s *setUp) grantsRunBit(name string) bool {
	name = strings.ToLower(name)
	return s.says(func(found hit) bool {
		line := found.line()
		return xstrings.Mentions(line, "hook", "husky", path.Base(name), path.Base(path.Dir(name))+"/*") ||
			!found.inProse() && xstrings.Mentions(line, "$", "{}", "(") && xstrings.Mentions(found.text, path.Base(path.Dir(name)), "hookspath")
	}, "chmod")
}
