package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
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
		if vague && (args[0] == "[" || args[0] == "test") {
			sh.status = Unknown
		} else {
			sh.status = sh.call(args)
		}
		for name, old := range hidden {
			sh.vars[name] = old
		}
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
	invocation := Invocation{Words: texts(args), Dir: Text(dir), Place: sh.at}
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
	return sh.opaque(args[0])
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

// execute runs a file by its path.
func (sh *shell) execute(name string, args []string) Status {
	abs := sh.locate(name, Executed)
	info := sh.stat(abs)
	switch {
	case info.Exists == No:
		return sh.fail(notFound)
	case info.Executable == No || info.Dir == Yes:
		return sh.fail(notExecutable)
	}
	text, _ := sh.content(abs)
	if interpreter := Interpreter(text); interpreter != "" && !IsShell(interpreter) {
		return unmodelled
	}
	return sh.child(sh.load(abs, text), name, args, (*shell).applyShebang)
}

// load parses a file, and returns nil if it is unknown or does not parse.
func (sh *shell) load(abs, text string) *Script {
	sh.spend(len(text))
	name, _ := relative(abs)
	script, _ := sh.parsed(name, text)
	return script
}

// inline parses the text of an eval, a trap or "sh -c", which takes the place of that command.
func (sh *shell) inline(text string) *Script {
	sh.spend(len(text) * bytesAFuel / 8)
	script, err := sh.parsed(sh.script.Path, text)
	if err != nil {
		return nil
	}
	return script.At(sh.at)
}

// child runs a script in a new shell, which gets only the exported variables.
func (sh *shell) child(script *Script, name string, args []string, setUp func(*shell)) Status {
	if script == nil || sh.listing {
		return unmodelled
	}
	defer sh.descend()()
	sh.spend(len(sh.vars) * 8)
	child := &shell{
		world: sh.world, script: script, name: name, params: args,
		vars: map[string]variable{}, dir: sh.dir, streams: sh.streams, murky: sh.murky,
	}
	for name, v := range sh.vars {
		if v.exported {
			child.vars[name] = v
		}
	}
	setUp(child)
	child.stmts(script.stmts)
	child.finish()
	return child.status
}

// startShell models sh and bash.
func (sh *shell) startShell(args []string) Status {
	flags := args
	args = (&shell{}).setOptions(args)
	flags = flags[:len(flags)-len(args)]
	has := func(letter string) bool {
		return slices.ContainsFunc(flags, func(flag string) bool {
			return flag[0] == '-' && !strings.HasPrefix(flag, "--") && strings.Contains(flag, letter)
		})
	}
	setUp := func(child *shell) { child.setOptions(flags) }
	switch {
	case len(args) == 0 || has("n") || has("s") || has("i"):
		return unmodelled
	case has("c") && len(args) > 1:
		return sh.child(sh.inline(args[0]), args[1], args[2:], setUp)
	case has("c"):
		return sh.child(sh.inline(args[0]), "sh", nil, setUp)
	}
	abs := sh.locate(args[0], Executed)
	text, opened := sh.content(abs)
	if opened == No {
		return sh.fail(notFound)
	}
	return sh.child(sh.load(abs, text), args[0], args[1:], setUp)
}

func (sh *shell) source(args []string) Status {
	if len(args) == 0 {
		return sh.fail(2)
	}
	abs := sh.locate(args[0], Executed)
	text, opened := sh.content(abs)
	if opened == No {
		if sh.script.posix || Interpreter(sh.script.Text) == "" {
			giveUp("sources a file that is missing, which ends some shells")
		}
		return sh.fail(1)
	}
	params := sh.params
	if len(args) > 1 {
		sh.params = args[1:]
	}
	status := sh.include(sh.load(abs, text))
	if len(args) > 1 {
		sh.params = params
	}
	if sh.jump == returning {
		sh.jump = noJump
	}
	return status
}

func (sh *shell) eval(text string) Status { return sh.include(sh.inline(text)) }

// include runs a script in this shell. An unknown script is taken to set
// variables and define functions, but not to exit.
func (sh *shell) include(script *Script) Status {
	if script == nil {
		sh.murky = true
		return Unknown
	}
	defer sh.descend()()
	outer := sh.script
	sh.script = script
	sh.body(script.stmts)
	sh.script = outer
	return sh.status
}
