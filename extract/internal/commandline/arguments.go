// Package commandline says what one command asks for: another command, a task or a script. It reads no file.
package commandline

import (
	"path"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/syntax/shell"
)

// Names are flags or subcommands, with spaces between them.
type Names string

// Has reports whether a word is one of the names.
func (f Names) Has(flag string) bool {
	for known := range strings.FieldsSeq(string(f)) {
		if known == flag {
			return true
		}
	}
	return false
}

// List returns the names one by one.
func (f Names) List() []string { return strings.Fields(string(f)) }

// AfterFlags returns the words from the first operand on. Valued lists the flags that take the next word.
func AfterFlags(words []facts.Word, valued Names) []facts.Word {
	for len(words) > 0 {
		switch word := words[0].Value; {
		case word == "--":
			return words[1:]
		case valued.Has(word):
			words = words[min(2, len(words)):]
		case strings.HasPrefix(word, "-"):
			words = words[1:]
		default:
			return words
		}
	}
	return nil
}

// Operands returns the words before "--" that are no flags, no values of flags and no assignments.
func Operands(words []facts.Word, valued Names) []facts.Word {
	if end := IndexOf(words, "--"); end >= 0 {
		words = words[:end]
	}
	var found []facts.Word
	for words = AfterFlags(words, valued); len(words) > 0; words = AfterFlags(words[1:], valued) {
		if !strings.Contains(words[0].Value, "=") {
			found = append(found, words[0])
		}
	}
	return found
}

// IndexOf returns the position of the first word that is one of the values, or -1.
func IndexOf(words []facts.Word, values ...string) int {
	return slices.IndexFunc(words, func(word facts.Word) bool { return slices.Contains(values, word.Value) })
}

// HasFlag reports whether one of the flags is among the words, with or without "=value".
func HasFlag(words []facts.Word, flags Names) bool {
	return slices.ContainsFunc(words, func(word facts.Word) bool {
		name, _, _ := strings.Cut(word.Value, "=")
		return flags.Has(name)
	})
}

// DirAfter returns the folder that a command works in, given the flags with which it changes folder.
func DirAfter(call *facts.Invocation, flags Names) string {
	dir := call.Dir
	for _, value := range call.Flag(flags.List()...) {
		dir = PathOf(value, dir)
	}
	return dir
}

// PathOf returns the path in the repository that a word names when it is read in dir, or UnknownDir.
func PathOf(word facts.Word, dir string) string {
	if !word.Known {
		return facts.UnknownDir
	}
	if rest, absolute := strings.CutPrefix(word.Value, shell.Root); absolute {
		return facts.Text{Value: "." + rest}.DirFrom("")
	}
	return word.DirFrom(dir)
}

// ProgramOf takes the folder and the version off a command, and turns a package into the program that it brings.
func ProgramOf(word facts.Word) string {
	name := word.Value
	if at := strings.LastIndexAny(name, "@"); at > 0 && !strings.Contains(name[at:], "/") {
		name = name[:at]
	}
	if scope, scoped := strings.CutPrefix(name, "@"); scoped && strings.HasSuffix(scope, "/cli") {
		return strings.TrimSuffix(scope, "/cli")
	}
	name, _, _ = strings.Cut(path.Base(name), "==")
	if !word.Known && strings.Contains(name, "…") {
		return ""
	}
	return strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
}
