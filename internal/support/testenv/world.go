package testenv

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
)

// A World is a scratch repository with a home directory of its own and a folder for stand-in programs.
type World struct {
	Repo, Home, Bin string
	// Env is the whole environment of the commands that the world runs.
	Env []string

	t testing.TB
}

// NewWorld writes the files of a txtar archive, whose names start with repo/, home/ or bin/.
// A file that starts with "#!" gets its run bit. The repository is not yet under git.
func NewWorld(t testing.TB, archive string) *World {
	t.Helper()
	top, err := filepath.EvalSymlinks(t.TempDir())
	require.NoError(t, err)
	w := &World{Repo: filepath.Join(top, "repo"), Home: filepath.Join(top, "home"), Bin: filepath.Join(top, "bin"), t: t}
	for _, dir := range []string{w.Repo, w.Home, w.Bin} {
		require.NoError(t, os.Mkdir(dir, 0o755))
	}
	w.Env = []string{
		"HOME=" + w.Home, "PATH=" + w.Bin + string(filepath.ListSeparator) + os.Getenv("PATH"),
		"LANG=C.UTF-8", "GIT_CONFIG_NOSYSTEM=1",
		"GIT_AUTHOR_NAME=test", "GIT_AUTHOR_EMAIL=test@example.com",
		"GIT_COMMITTER_NAME=test", "GIT_COMMITTER_EMAIL=test@example.com",
	}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		w.Write(file.Name, string(file.Data))
	}
	return w
}

// Write creates or replaces a file, named as in the archive.
func (w *World) Write(name, text string) {
	w.t.Helper()
	path := filepath.Join(filepath.Dir(w.Repo), filepath.FromSlash(name))
	mode := os.FileMode(0o644)
	if strings.HasPrefix(text, "#!") {
		mode = 0o755
	}
	require.NoError(w.t, os.MkdirAll(filepath.Dir(path), 0o755))
	require.NoError(w.t, os.WriteFile(path, []byte(text), mode))
}

// Commit puts the repository under git, with all its files in a first commit.
func (w *World) Commit() *World {
	w.t.Helper()
	w.Sh("git init -q -b main && git add -A -f && git -c core.hooksPath=/dev/null commit -q --allow-empty -m 'feat: start'")
	return w
}

// Command prepares a program to run in the repository.
func (w *World) Command(program string, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(w.t.Context(), program, args...)
	cmd.Dir, cmd.Env = w.Repo, w.Env
	return cmd
}

// Sh runs a script that must succeed, and returns what it printed.
func (w *World) Sh(script string) string {
	w.t.Helper()
	output, err := w.Command(Need(w.t, "bash"), "-c", script).CombinedOutput()
	require.NoError(w.t, err, "%s\n%s", script, output)
	return string(output)
}

// Enter gives the test's own process the world's environment, for code that starts git or reads its configuration.
func (w *World) Enter() {
	for _, name := range []string{"XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE"} {
		w.t.Setenv(name, "") // so that it is restored
		require.NoError(w.t, os.Unsetenv(name))
	}
	for _, variable := range w.Env {
		name, value, _ := strings.Cut(variable, "=")
		w.t.Setenv(name, value)
	}
}
