package shell

import (
	"maps"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"twins/internal/support/xslices"
)

// A model stands in for a builtin or a program. It gets the arguments without the name.
type model func(sh *shell, args []string) Status

// prepare expands a simple command, and returns what is left to do.
func (sh *shell) prepare(call *syntax.CallExpr) func() {
	sh.substituted = 0
	args, vague := sh.fields(call.Args...)
	if len(args) == 0 {
		whole := sh.at
		for _, as := range call.Assigns {
			sh.at = sh.script.place(as)
			sh.assign(as)
		}
		sh.at = whole
		return func() { sh.status = sh.substituted }
	}
	return func() {
		hidden := map[string]variable{}
		for _, as := range call.Assigns {
			value := sh.literal(as.Value)
			hidden[as.Name.Value] = sh.lookup(as.Name.Value)
			sh.export(as.Name.Value, value)
		}
		if sh.vague = vague; vague && (args[0] == "[" || args[0] == "test") {
			sh.status = Unknown
		} else {
			sh.status = sh.call(args)
		}
		maps.Copy(sh.vars, hidden)
	}
}

func (sh *shell) call(args []string) Status {
	if fn, found := sh.functions[args[0]]; found {
		sh.callFunction(fn, args[1:], func() { sh.stmt(fn.body) })
		return sh.status
	}
	return sh.callCommand(args)
}

// callCommand runs a builtin or a program, whatever functions there are.
func (sh *shell) callCommand(args []string) Status {
	if run := builtin(args[0]); run != nil {
		return run(sh, args[1:])
	}
	return sh.callProgram(args)
}

func (sh *shell) callProgram(args []string) Status {
	dir, _ := relative(sh.dir)
	invocation := Invocation{Words: xslices.As[Text](args), Dir: Text(dir), Place: sh.at}
	index := len(sh.trace.Programs)
	if index < maxEvents {
		sh.trace.Programs = append(sh.trace.Programs, invocation)
	}
	if sh.input.Program != nil {
		if outcome, decided := sh.input.Program(invocation); decided {
			sh.print(string(outcome.Stdout))
			sh.write(sh.stderr, string(outcome.Stderr))
			return outcome.Status
		}
	}
	status := sh.launch(args)
	if status != unmodelled {
		return status
	}
	if index < maxEvents {
		sh.trace.Programs[index].Opaque = true
	}
	if changesOperands(args) {
		for _, name := range operands(args[1:]) {
			sh.written[join(sh.dir, name)] = overlay{unknown: true}
		}
	}
	return sh.opaque(args[0])
}

// changesOperands reports whether a program is known to write the files that it is given.
// Other unknown programs are taken to leave files alone.
func changesOperands(args []string) bool {
	if args[0] == "sed" || args[0] == "perl" {
		return slices.ContainsFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") && strings.Contains(arg, "i") })
	}
	return slices.Contains([]string{"cp", "mv", "ln", "install", "rmdir", "truncate"}, args[0])
}

// unmodelled is what the model of a program returns when it meets something that it does not know.
const unmodelled Status = -3

const (
	notExecutable Status = 126
	notFound      Status = 127
)

func (sh *shell) launch(args []string) Status {
	name := args[0]
	if dir, base := path.Split(name); slices.Contains([]string{"/bin/", "/usr/bin/", "/usr/local/bin/", "/opt/homebrew/bin/"}, dir) {
		name = base
	}
	switch {
	case !known(name):
		return unmodelled
	case strings.Contains(name, "/"):
		return sh.execute(name, args[1:])
	case name == "" || sh.installed(name) == No:
		return sh.fail(notFound)
	}
	if run := program(name); run != nil {
		return run(sh, args[1:])
	}
	return unmodelled
}

func (sh *shell) installed(name string) Answer {
	if sh.input.Installed != nil {
		if answer := sh.input.Installed(name); answer != Maybe {
			return answer
		}
	}
	if program(name) != nil {
		return Yes
	}
	if fact, found := sh.facts["installed "+name]; found {
		return AnswerOf(fact)
	}
	return Maybe
}

// fail ends a command with a message whose words are not modelled.
func (sh *shell) fail(status Status) Status {
	sh.write(sh.stderr, Hole)
	return status
}

// opaque is the outcome of a program that could do anything.
func (sh *shell) opaque(name string) Status {
	if sh.murky && !sh.listing && known(name) && program(name) == nil && strings.Contains(name, "_") {
		giveUp("calls a function from a file that is unknown")
	}
	if name != "git" { // The commands of git that hooks use leave their input alone.
		if sh.stdin.drain() != "" {
			sh.stdin.text = Hole
		}
	}
	sh.print(Hole)
	return sh.fail(Unknown)
}
