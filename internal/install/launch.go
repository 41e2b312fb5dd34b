package install

import (
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"twins/internal/source"
)

// ownFolders are where npm and pip put a project's own copy of twins.
var ownFolders = []string{"node_modules/.bin", ".venv/bin", ".venv/Scripts", "venv/bin"}

// A launcher runs [Command] with the project's own copy, else with one on the path. It has no quote, comma or
// brace, so that it can stand as it is in YAML and in any string of JSON, TOML or JavaScript.
// The subshell keeps its PATH from the rest of the hook.
const (
	launcherStart = "(PATH="
	launcherEnd   = ":$PATH; if command -v twins >/dev/null; then " + Command + "; else echo twins is missing. " +
		"Install the dependencies of this project or run go install ./cmd/twins in a clone of twins. >&2; exit 1; fi)"
)

var (
	launcher = launcherFor("")
	// launcherEntry is for pre-commit, which starts no shell.
	launcherEntry = "sh -c '" + launcher + "'"
)

// launcherFor also looks in the package that lies in dir.
func launcherFor(dir string) string {
	return launcherStart + strings.Join(foldersFor(dir), ":") + launcherEnd
}

func foldersFor(dir string) []string {
	const unquoted = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./@"
	if dir == "" || strings.Trim(dir, unquoted) != "" {
		return ownFolders
	}
	return slices.Concat([]string{path.Join(dir, ownFolders[0])}, ownFolders)
}

var anyLauncher = sync.OnceValue(func() *regexp.Regexp {
	pattern := regexp.QuoteMeta(launcherStart) + `\S+` + regexp.QuoteMeta(launcherEnd)
	return regexp.MustCompile("sh -c '" + pattern + "'|" + pattern)
})

// bare replaces each launcher with the mere [Command], which is what earlier releases wrote.
func bare(text string) string { return anyLauncher().ReplaceAllLiteralString(text, Command) }

// isFound reports whether a launcher for the package in dir would find twins.
func isFound(files *source.Files, dir string) bool {
	programs := []string{hookName}
	for _, folder := range foldersFor(dir) {
		programs = append(programs, files.Git().Path(path.Join(folder, hookName)))
	}
	return slices.ContainsFunc(programs, func(program string) bool {
		_, err := exec.LookPath(program)
		return err == nil
	})
}
