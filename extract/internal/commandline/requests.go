package commandline

import (
	"slices"
	"strings"

	"twins/internal/facts"
)

// A Request is what a task runner is asked to do.
type Request struct {
	Runner facts.Runner
	// Words are the task and what follows it. There are none for a subcommand of the runner's own.
	Words []facts.Word
	// Dir is the folder in which the runner looks for its manifest. It is [facts.UnknownDir] for other packages of a workspace.
	Dir string
	// Package is the filter that names those, if there is just one.
	Package string
	// Default is set where no task is named, so that the manifest chooses.
	Default bool
	// Several is set where each word is a task.
	Several bool
	// Program is set where the words are a program and its arguments, and OrProgram where they are that unless a task has the name.
	Program, OrProgram bool
	// Elsewhere is set where a flag names another manifest.
	Elsewhere bool
}

// RequestOf reads the command line of a task runner. It reports false for any other.
func RequestOf(call *facts.Invocation) (Request, bool) {
	r, ok := runners[call.Program]
	if !ok {
		return Request{}, false
	}
	args := call.Args()
	if end := IndexOf(args, "--"); end >= 0 && r.exec == "" {
		args = args[:end]
	}
	request := Request{Runner: r.tasks, Dir: DirAfter(call, r.moves), Several: r.several, Elsewhere: HasFlag(args, r.elsewhere)}
	if r.selects != "" {
		request.Words = call.Flag(r.selects.List()...)
		return request, len(request.Words) > 0
	}
	if HasFlag(args, r.filters+" "+r.spreads) {
		request.Dir = facts.UnknownDir
	}
	if filters := call.Flag(r.filters.List()...); len(filters) == 1 {
		request.Package = filters[0].Value
	}
	valued := r.valued + " " + r.moves + " " + r.filters
	words := AfterFlags(args, valued)
	if r.tasks == facts.PackageScripts && len(words) > 1 && Names("workspace workspaces").Has(words[0].Value) {
		request.Dir, request.Package, words = facts.UnknownDir, words[1].Value, AfterFlags(words[2:], valued)
	}
	r.choose(&request, words, valued)
	if r.tasks != facts.PackageScripts {
		request.Words = slices.DeleteFunc(Operands(request.Words, valued), func(word facts.Word) bool {
			return strings.Trim(word.Value, "0123456789") == "" // the value of -j
		})
		// Flags alone are --list, --fmt and their like, but make's change only how it works.
		namesNothing := len(request.Words) == 0 && (len(args) == 0 || r.tasks == facts.Make)
		request.Default = r.bare && r.own == "" && namesNothing
		request.OrProgram = request.OrProgram && len(request.Words) > 0
	}
	return request, true
}

// choose tells a task from a subcommand.
func (r runner) choose(request *Request, words []facts.Word, valued Names) {
	if len(words) == 0 {
		return
	}
	switch first, rest := words[0].Value, AfterFlags(words[1:], valued); {
	case r.exec.Has(first):
		request.Words, request.Program = rest, true
	case r.run.Has(first):
		request.Words, request.OrProgram = rest, r.runsPrograms
	case r.shortcuts[first] != "":
		request.Words = []facts.Word{{Text: facts.Implied(r.shortcuts[first], words[0].Place()), Known: true}}
	case r.bare && !r.own.Has(first):
		request.Words, request.OrProgram = words, r.own != ""
	}
}

// RunsTasks reports whether a program is a task runner.
func RunsTasks(program string) bool {
	_, ok := runners[program]
	return ok
}
