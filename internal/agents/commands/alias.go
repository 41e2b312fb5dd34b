package commands

import (
	"slices"
	"strings"

	"twins/intent"
)

// An Alias is the gate of a shell's alias or function.
type Alias struct {
	Name, Body string
	// Function is set for what a backslash does not get past, and Global for what is also expanded among the arguments.
	Function, Global bool
	// AfterSudo is set where an alias for sudo ends in a space, which has the next word expanded too.
	AfterSudo bool
}

// Judge implements [intent.Gate]. An alias that ends up in the same program changes nothing, unless it adds a prompt.
func (a Alias) Judge(line string) intent.Verdict {
	if !strings.Contains(line, a.Name) || !slices.ContainsFunc(Split(line), a.intercepts) {
		return intent.Pass
	}
	words := strings.Fields(a.Body)
	isItself := func(word string) bool { return word == a.Name || strings.HasSuffix(word, "/"+a.Name) }
	switch itself := slices.ContainsFunc(words, isItself); {
	case a.Function && itself:
		return intent.Unknown
	case !itself:
		return intent.Rewrite
	case a.Name == "rm" && !strings.Contains(line, " -") && slices.ContainsFunc(words, isPromptFlag):
		return intent.Ask
	default:
		return intent.Pass
	}
}

func isPromptFlag(word string) bool {
	return word == "--interactive" || strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--") && strings.Contains(word, "i")
}

func (a Alias) intercepts(words []string) bool {
	if a.Global {
		return slices.Contains(words, a.Name)
	}
	for len(words) > 1 && (isAssignment(words[0]) || words[0] == "time" || words[0] == "sudo" && a.AfterSudo && !a.Function) {
		words = words[1:]
	}
	return words[0] == a.Name || a.Function && strings.Trim(words[0], `\"'`) == a.Name
}
