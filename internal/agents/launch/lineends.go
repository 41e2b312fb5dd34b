package launch

import (
	"bytes"
	"path"
	"runtime"
	"strings"

	"twins/internal/source"
)

// HasCarriageReturns reports whether a script is stored with line ends that a shell takes for part of a word.
// Git's bash for Windows takes either kind.
func HasCarriageReturns(files *source.Files, name string) bool {
	return runtime.GOOS != "windows" && bytes.Contains(files.Stored(name), []byte("\r\n"))
}

// NamesNoInterpreter reports whether a carriage return is part of the program's name in a script's "#!" line.
func NamesNoInterpreter(files *source.Files, name string) bool {
	if !HasCarriageReturns(files, name) {
		return false
	}
	first, _, _ := bytes.Cut(files.Stored(name), []byte("\n"))
	line, marked := strings.CutPrefix(string(first), "#!")
	words := strings.FieldsFunc(line, func(r rune) bool { return r == ' ' || r == '\t' })
	if len(words) == 2 && path.Base(words[0]) == "env" {
		words = words[1:]
	}
	return marked && len(words) == 1 && strings.HasSuffix(words[0], "\r")
}
