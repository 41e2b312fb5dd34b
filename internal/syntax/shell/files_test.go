package shell_test

import (
	"strings"

	"twins/internal/support/xslices"
	"twins/internal/syntax/shell"
)

// mapFiles is a set of executable files by path. No other file exists.
type mapFiles map[string]string

// Stat implements [shell.Files].
func (m mapFiles) Stat(path string) shell.FileInfo {
	_, isFile := m[path]
	names, _ := m.List(path)
	exists := shell.AnswerOf(isFile || len(names) > 0)
	return shell.FileInfo{Exists: exists, Dir: shell.AnswerOf(len(names) > 0), Executable: exists}
}

// Read implements [shell.Files].
func (m mapFiles) Read(path string) (string, bool) {
	text, ok := m[path]
	return text, ok
}

// List implements [shell.Files].
func (m mapFiles) List(dir string) ([]string, bool) {
	var names []string
	for file := range m {
		if rest, inside := strings.CutPrefix(shell.Absolute(file), shell.Absolute(dir)+"/"); inside {
			name, _, _ := strings.Cut(rest, "/")
			names = append(names, name)
		}
	}
	return xslices.Set(names), true
}

// callsOf lists the simple commands of a script, knowing nothing of any file.
func callsOf(script *shell.Script) []shell.Call {
	return shell.New(nil).List(script, shell.Input{Args: []string{shell.Hole}, OpenEnv: true}).Calls
}
