package facts

import (
	"path"
	"strings"
)

// Interpreter returns the name of the program in a script's "#!" line, or "" if it has none.
func Interpreter(script string) string {
	first, _, _ := strings.Cut(script, "\n")
	line, found := strings.CutPrefix(first, "#!")
	if !found {
		return ""
	}
	for word := range strings.FieldsSeq(line) {
		if name := path.Base(word); name != "env" && !strings.HasPrefix(word, "-") {
			return name
		}
	}
	return ""
}

// IsShell reports whether a program is a shell of the Bourne family.
func IsShell(program string) bool {
	switch program {
	case "sh", "bash", "dash", "zsh", "ksh":
		return true
	}
	return false
}
