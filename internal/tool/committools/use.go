package committools

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
)

// A Use is one place that has a checker look at messages: a command, or a hook that pre-commit fetches.
type Use struct {
	*facts.Invocation

	Files *source.Files
}

func (u Use) draft(tool intent.Tool) draft {
	return draft{Tool: tool, Layer: u.Layer(), Strength: intent.Blocks, Place: u.Place}
}

// Config opens the file that a flag names or, without the flag, the first of the usual ones that wanted accepts.
// Known is unset where the flag names a file that cannot be read.
func (u Use) Config(flags []string, wanted func(*source.File) bool, usual ...string) (file *source.File, known bool) {
	if named, ok := u.LastFlag(flags...); ok {
		if !named.Known {
			return nil, false
		}
		return u.Files.Open(source.Join(u.Dir, named.Value))
	}
	file, _ = firstFile(u.Files, u.Dir, wanted, usual...)
	return file, u.Dir != facts.UnknownDir
}

// positional returns the arguments that are neither flags nor the values of the given ones.
func (u Use) positional(valued ...string) []facts.Text {
	var words []facts.Text
	args := u.Args()
	for i, arg := range args {
		if arg.Known && !strings.HasPrefix(arg.Value, "-") && (i == 0 || !slices.Contains(valued, args[i-1].Value)) {
			words = append(words, arg.Text)
		}
	}
	return words
}
