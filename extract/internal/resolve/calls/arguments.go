package calls

import (
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/syntax/shell"
)

// A flagList is flags with spaces between them.
type flagList string

func (f flagList) has(flag string) bool {
	for known := range strings.FieldsSeq(string(f)) {
		if known == flag {
			return true
		}
	}
	return false
}

// afterFlags returns the words from the first operand on. Valued lists the flags that take the next word.
func afterFlags(words []facts.Word, valued flagList) []facts.Word {
	for len(words) > 0 {
		switch word := words[0].Value; {
		case word == "--":
			return words[1:]
		case valued.has(word):
			words = words[min(2, len(words)):]
		case strings.HasPrefix(word, "-"):
			words = words[1:]
		default:
			return words
		}
	}
	return nil
}

// operands returns the words before "--" that are no flags, no values of flags and no assignments.
func operands(words []facts.Word, valued flagList) []facts.Word {
	if end := indexOf(words, "--"); end >= 0 {
		words = words[:end]
	}
	var found []facts.Word
	for words = afterFlags(words, valued); len(words) > 0; words = afterFlags(words[1:], valued) {
		if !strings.Contains(words[0].Value, "=") {
			found = append(found, words[0])
		}
	}
	return found
}

func indexOf(words []facts.Word, values ...string) int {
	return slices.IndexFunc(words, func(word facts.Word) bool { return slices.Contains(values, word.Value) })
}

// hasFlag reports whether one of the flags is among the words, with or without "=value".
func hasFlag(words []facts.Word, flags flagList) bool {
	return slices.ContainsFunc(words, func(word facts.Word) bool {
		name, _, _ := strings.Cut(word.Value, "=")
		return flags.has(name)
	})
}

// dirAfter returns the folder that a command works in, given the flags with which it changes folder.
func dirAfter(call *facts.Invocation, flags flagList) string {
	dir := call.Dir
	for _, value := range call.Flag(strings.Fields(string(flags))...) {
		dir = pathOf(value, dir)
	}
	return dir
}

// pathOf returns the path in the repository that a word names when it is read in dir, or UnknownDir.
func pathOf(word facts.Word, dir string) string {
	if !word.Known {
		return facts.UnknownDir
	}
	if rest, absolute := strings.CutPrefix(word.Value, shell.Root); absolute {
		return facts.Text{Value: "." + rest}.DirFrom("")
	}
	return word.DirFrom(dir)
}
