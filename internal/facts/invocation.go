package facts

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/support/xslices"
	"twins/internal/tool"
)

// An Invocation is one command that a hook, a CI step or a task runs. Resolve adds one for each place and
// folder, however many ways lead there. A command that starts another, as in "npx eslint .", gives one for each.
type Invocation struct {
	// Program is the command's name without its folder and version, such as "eslint". It is "" if it is not known.
	Program string
	// Words holds the command as it is written, and then its arguments.
	Words []Word
	Place intent.Place
	// Dir is the working directory, or UnknownDir.
	Dir string
	// Conditional is set where the command only runs in some cases, and Optional where its failure is put up with.
	// Both speak of its own script, and not of the way there.
	Conditional, Optional bool
	// Guarded is set where the script first tests that some file or program exists.
	Guarded bool
	// Tested is set where its status steers the script, and Sink is the command that ends the pipeline which it feeds.
	Tested bool
	Sink   string

	// Task is the task in which the command is written, if any.
	Task *Task
	// Hooks and Jobs are those that lead to the command, by whatever way.
	Hooks []*GitHook
	Jobs  []*Job

	// Launcher is the command on the same line that starts this one, such as npx.
	Launcher *Invocation
	// File is the script of the repository that the command starts, if any.
	File string
	// Callees are the commands that this one starts: by itself, or through a task or a script.
	Callees []*Invocation
	// Opaque is set where the command starts something that could not be followed.
	Opaque bool
	// Code is the source of the tasks that it starts and that are not written in shell.
	Code string
	// Lack says why the command cannot do its work, if it cannot.
	Lack *Lack
}

func (*Invocation) isFact() {}

// Implicit returns a command that is written nowhere, and follows from what stands at place.
func Implicit(command string, place intent.Place, args ...Text) *Invocation {
	call := &Invocation{Place: place}
	for word := range strings.FieldsSeq(command) {
		call.Words = append(call.Words, Word{Text: Implied(word, place), Known: true})
	}
	for _, arg := range args {
		call.Words = append(call.Words, Word{Text: arg, Known: true})
	}
	call.Program = call.Words[0].Value
	return call
}

// A Lack is something that a command needs and the repository does not have.
type Lack struct {
	// Cause is a short, stable name, and Text a clause for people.
	Cause, Text string
}

// Reach returns the given commands and all that they start, each once.
// It leaves out those that skip, which may be nil, is true of, with what only they lead to.
func Reach(roots []*Invocation, skip func(*Invocation) bool) []*Invocation {
	var reached []*Invocation
	seen := map[*Invocation]bool{}
	add := func(calls []*Invocation) {
		for _, call := range calls {
			if !seen[call] && (skip == nil || !skip(call)) {
				seen[call] = true
				reached = append(reached, call)
			}
		}
	}
	add(roots)
	for done := 0; done < len(reached); {
		add(reached[done].Callees)
		done++
	}
	return reached
}

// A Word is one word of a command, without its quotes.
type Word struct {
	Text
	// Known is unset where a part of the word is only known at run time. Value then has "…" in its stead.
	Known bool
}

// Args returns the words after the command's name.
func (i *Invocation) Args() []Word { return i.Words[1:] }

// Has reports whether one of the given words is among the arguments.
func (i *Invocation) Has(words ...string) bool {
	return slices.ContainsFunc(i.Args(), func(arg Word) bool { return slices.Contains(words, arg.Value) })
}

// Operands returns the arguments that do not start with a dash.
func (i *Invocation) Operands() []string {
	var operands []string
	for _, arg := range i.Args() {
		if !strings.HasPrefix(arg.Value, "-") {
			operands = append(operands, arg.Value)
		}
	}
	return operands
}

// Flag returns each value that a flag is given, as "--flag value" or as "--flag=value", under any of its spellings.
func (i *Invocation) Flag(spellings ...string) []Word {
	var values []Word
	args := i.Args()
	for at, arg := range args {
		name, _, joined := strings.Cut(arg.Value, "=")
		switch {
		case !slices.Contains(spellings, name):
		case joined:
			values = append(values, Word{Text: arg.Slice(len(name)+1, len(arg.Value)), Known: arg.Known})
		case at+1 < len(args):
			values = append(values, args[at+1])
		}
	}
	return values
}

// LastFlag is like [Invocation.Flag], for a flag of which the last value wins.
func (i *Invocation) LastFlag(spellings ...string) (Word, bool) {
	values := i.Flag(spellings...)
	if len(values) == 0 {
		return Word{}, false
	}
	return values[len(values)-1], true
}

// Checker names the linter, formatter or test runner that the command is, as in "eslint" or "go vet". It is "" for any other.
func (i *Invocation) Checker() string {
	if operands := i.Operands(); len(operands) > 0 && tool.IsToolchain(i.Program, operands[0]) {
		return i.Program + " " + operands[0]
	}
	if tool.Of(i.Program).Checks != 0 {
		return i.Program
	}
	return ""
}

// Layer returns the widest layer that runs the command. That is Config for a task that is only run by hand.
func (i *Invocation) Layer() intent.Layer {
	switch {
	case len(i.Jobs) > 0:
		return intent.CI
	case len(i.Hooks) > 0:
		return i.Hooks[0].Stage.Layer()
	default:
		return intent.Config
	}
}

// String returns the command line.
func (i *Invocation) String() string {
	return strings.Join(xslices.Map(i.Words, func(word Word) string { return word.Value }), " ")
}
