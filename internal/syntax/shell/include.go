package shell

import (
	"slices"
	"strings"
)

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
		world: sh.world, script: script, name: name, params: sh.parameters(args),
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
		sh.params = sh.parameters(args[1:])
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
// new variables and define new functions, and to do no more.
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
