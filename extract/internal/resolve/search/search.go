// Package search looks for a cue in all that could install a hook, run a tool or tell people how to: scripts, settings and docs.
// It goes by plain text, since a step can be written in any language, so a hit must only ever lead to silence.
package search

import (
	"cmp"
	"errors"
	"iter"
	"path"
	"slices"
	"strings"
	"sync/atomic"

	"twins/internal/config"
	"twins/internal/config/baseline"
	"twins/internal/git"
	"twins/internal/source"
	"twins/internal/support/parallel"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/markup"
)

// Limits on the search. Beyond the first, anything may be said somewhere.
const (
	maxFiles = 4000
	maxBytes = 256 << 10
	// passageBytes is how far the arguments of a command may follow its name.
	passageBytes = 160
)

// An Index is the searchable text of one snapshot. It is not safe for concurrent use.
// Files are read on demand, those at the top first, so a sound repository costs a few reads.
type Index struct {
	files *source.Files
	paths []string
	lower []string // the texts of the first paths
	// lacksFile is set once a file could not be read, which may say anything.
	lacksFile atomic.Bool
}

// New returns an index that has read nothing yet.
func New(files *source.Files) *Index { return &Index{files: files} }

// A Hit is one occurrence of a cue, in lower case.
type Hit struct {
	Path, Text string
	Start, End int
}

// Before returns all that precedes the cue.
func (h Hit) Before() string { return h.Text[:h.Start] }

// After returns what follows the cue closely.
func (h Hit) After() string { return h.Text[h.End:min(h.End+passageBytes, len(h.Text))] }

// Line returns the line that holds the cue.
func (h Hit) Line() string { return xstrings.LineAt(h.Text, h.Start) }

// InProse reports whether the cue stands in a document.
func (h Hit) InProse() bool { return isProse(h.Path) }

func isProse(name string) bool {
	return slices.Contains([]string{".md", ".mdx", ".mdc", ".rst", ".adoc", ".txt", ".org"}, strings.ToLower(path.Ext(name))) &&
		path.Base(name) != "CMakeLists.txt"
}

// Says reports whether a cue occurs somewhere, in a way that accept, if it is not nil, is true of.
func (s *Index) Says(accept func(Hit) bool, cues ...string) bool {
	for found := range s.Hits(cues...) {
		if accept == nil || accept(found) {
			return true
		}
	}
	return len(s.paths) > maxFiles || s.lacksFile.Load()
}

// Hits yields the occurrences of the cues, which are in lower case.
func (s *Index) Hits(cues ...string) iter.Seq[Hit] {
	return func(yield func(Hit) bool) {
		for i, name := range s.candidates() {
			text := s.textAt(i)
			for _, cue := range cues {
				for at := range xstrings.Offsets(text, cue) {
					if !yield(Hit{name, text, at, at + len(cue)}) {
						return
					}
				}
			}
		}
	}
}

func (s *Index) candidates() []string {
	if s.lower == nil {
		s.lower, s.paths = []string{}, xslices.Filter(s.files.Paths(), mayHoldSetUp)
		slices.SortStableFunc(s.paths, func(a, b string) int { return cmp.Compare(strings.Count(a, "/"), strings.Count(b, "/")) })
	}
	return s.paths[:min(len(s.paths), maxFiles)]
}

// textAt returns the text of a candidate. The further a search has got, the more files are read ahead on all cores.
func (s *Index) textAt(i int) string {
	if read := len(s.lower); i == read {
		names := s.candidates()[read:]
		s.lower = append(s.lower, parallel.Map(names[:min(1+read/2, len(names))], s.textOf)...)
	}
	return s.lower[i]
}

func (s *Index) textOf(name string) string {
	if info, _ := s.files.Stat(name); info.Size > maxBytes {
		return ""
	}
	text, err := s.files.Read(name)
	if errors.Is(err, git.ErrNotFetched) {
		s.lacksFile.Store(true)
	}
	return markup.Lower(text)
}

// mayHoldSetUp takes scripts, settings and docs wherever they lie, and other text only where its path suggests tooling.
func mayHoldSetUp(name string) bool {
	dir, base := source.Dir(name), strings.ToLower(path.Base(name))
	// Our own files name a tool in order to speak of a finding on it.
	if name == baseline.Path || name == config.Path {
		return false
	}
	if source.InHome(name) || xstrings.Mentions(base, "lock.", ".lock", "changelog", "ignore") {
		return false
	}
	switch strings.TrimPrefix(path.Ext(strings.TrimPrefix(base, ".")), ".") {
	case "", "sh", "bash", "zsh", "fish", "ps1", "psm1", "nu", "bat", "cmd", "mk", "am", "just", "nix", "toml", "yml", "yaml", "cfg", "ini", "gradle", "kts",
		"groovy", "cmake", "csproj", "fsproj", "pbxproj", "props", "targets", "bazel", "bzl", "tmpl", "gitconfig", "rake", "exs", "sbt", "pkl",
		"code-workspace", "md", "mdx", "mdc", "rst", "adoc", "org":
	case "js", "cjs", "mjs", "ts", "mts", "py", "rb", "go", "rs", "php", "kt", "java", "cs", "swift", "dart", "zig", "lua", "ex", "clj", "edn", "r",
		"json", "jsonc", "xml", "txt":
		if dir != "" && !suggestsTooling(strings.ToLower(name)) {
			return false
		}
	default:
		return false
	}
	return !source.Foreign(dir)
}

// suggestsTooling counts all hidden folders, since agents and editors keep their start-up steps there, but for their recorded state.
func suggestsTooling(name string) bool {
	hidden := strings.HasPrefix(name, ".") && strings.Count(name, "/") <= 2 && !xstrings.Mentions(name, "cache", "history", "logs/", "state", "sessions/")
	return hidden || xstrings.Mentions(name, "script", "tool", "bin/", "cli/", "husky", "githook", "git-hook", "git_hook", "/hooks.", "install", "setup",
		"bootstrap", "conftest", "task", "build", "hack/", "ci/", ".github/", "devcontainer", "package.json", "composer.json", "pom.xml", "cmakelists") ||
		strings.HasPrefix(name, "doc") && strings.HasSuffix(name, ".txt")
}
