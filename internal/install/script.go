package install

import (
	"errors"
	"path"
	"slices"
	"strings"
)

const (
	shebang = "#!/usr/bin/env sh\n"
	// afterCheck stops the script itself, since few hooks run with `set -e`.
	afterCheck = " || exit $? # added by `twins install`\n"
)

// A script is a hook written in shell. A new one starts with head.
type script struct {
	head string
	// dir is the folder of the package whose hook it is.
	dir string
}

// add puts the check first, since a script may end with exec or exit at any point.
func (s script) add(text string) (string, error) {
	check := launcherFor(s.dir) + afterCheck
	if text == "" {
		return s.head + check, nil
	}
	lines := slices.Collect(strings.Lines(text))
	if !isShell(lines[0]) {
		return "", errors.New("it is not a shell script")
	}
	at := 0
	if strings.HasPrefix(text, "#!") {
		at = 1
	}
	// The opening comments stay on top, unless they run up to a command, which they then describe.
	for i, line := range lines {
		line = strings.TrimSpace(line)
		if line == "" || strings.Contains(line, "/husky.sh") {
			at = i + 1
		} else if line[0] != '#' {
			break
		}
	}
	return strings.Join(slices.Insert(lines, at, check), ""), nil
}

func (script) remove(text string) string {
	for line := range strings.Lines(text) {
		if line = strings.TrimLeft(line, " \t"); bare(line) == Command+afterCheck {
			return strings.Replace(text, line, "", 1)
		}
	}
	return text
}

// isShell judges a script by its first line. Without an interpreter there, git and husky use sh.
func isShell(first string) bool {
	interpreter, named := strings.CutPrefix(first, "#!")
	return !named || slices.ContainsFunc(strings.Fields(interpreter), func(word string) bool {
		return slices.Contains([]string{"sh", "bash", "dash", "zsh", "ksh", "ash"}, path.Base(word))
	})
}
