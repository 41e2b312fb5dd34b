package agentsettings

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"twins/internal/source"
	"twins/internal/syntax/tree"
)

// ClaudeFiles are the settings of a session at the repository's top, the one that wins first.
var ClaudeFiles = []string{".claude/settings.local.json", ".claude/settings.json", "~/.claude/settings.json"}

// ClaudeSetting returns the values that Claude Code's settings give a key, the one that wins first.
func ClaudeSetting(files *source.Files, key string) []*tree.Node {
	return Setting(files, key, ClaudeFiles...)
}

// Setting returns the values that some configs give a key, in their order. It parses only those that spell the key.
func Setting(files *source.Files, key string, configs ...string) []*tree.Node {
	var values []*tree.Node
	for _, name := range configs {
		if strings.Contains(files.Text(name), key) && files.Tree(name).Get(key) != nil {
			values = append(values, files.Tree(name).Get(key))
		}
	}
	return values
}

// ExcludedFromClaude returns a test for the rule files that claudeMdExcludes names. Its patterns are for absolute paths.
func ExcludedFromClaude(files *source.Files) func(name string) bool {
	var patterns []string
	for _, list := range ClaudeSetting(files, "claudeMdExcludes") {
		patterns = append(patterns, list.Strings()...)
	}
	return func(name string) bool {
		return slices.ContainsFunc(patterns, func(pattern string) bool {
			return doublestar.MatchUnvalidated(pattern, filepath.ToSlash(files.Git().Path(name)))
		})
	}
}
