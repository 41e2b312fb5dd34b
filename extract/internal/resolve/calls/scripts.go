package calls

import (
	"path"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/shell"
)

// followScript follows a command that is a file of the repository, or an interpreter with such a file.
func (t *tracer) followScript(call *facts.Invocation) bool {
	switch program := call.Program; {
	case shell.IsShell(program):
		t.followShell(call)
	case program == "." || program == "source":
		t.checkSourced(call)
	case program == "eval":
		call.Opaque = true
	case shell.IsInterpreter(program):
		t.followInterpreter(call)
	case strings.Contains(call.Words[0].Value, "/") && call.Launcher == nil || strings.HasPrefix(call.Words[0].Value, "./"),
		slices.Contains([]string{".sh", ".py"}, path.Ext(program)) && call.Launcher != nil:
		t.startFile(call, call.Words[0], "")
	default:
		return false
	}
	return true
}

func (t *tracer) followShell(call *facts.Invocation) {
	rest := afterFlags(call.Args(), "-o -O -eo -euo -euxo -exo")
	flags := call.Args()[:len(call.Args())-len(rest)]
	switch {
	case len(rest) == 0:
		call.Opaque = true
	case slices.ContainsFunc(flags, func(flag facts.Word) bool { return isShortFlag(flag.Value, 'c') }):
		t.runInline(call, rest[0])
	case slices.ContainsFunc(flags, func(flag facts.Word) bool { return isShortFlag(flag.Value, 'n') || isShortFlag(flag.Value, 's') }):
	default:
		t.startFile(call, rest[0], call.Program)
	}
}

func isShortFlag(word string, letter rune) bool {
	return strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--") && strings.ContainsRune(word, letter)
}

func (t *tracer) followInterpreter(call *facts.Invocation) {
	rest := afterFlags(call.Args(), "-r --require --import --loader --env-file --tsconfig -X -W -I")
	flags := call.Args()[:len(call.Args())-len(rest)]
	switch {
	case len(rest) == 0 || hasFlag(flags, "--test"):
	case hasFlag(flags, "-m"):
		t.launch(call, rest, call.Dir)
	case hasFlag(flags, "--run"):
		t.runScript(call, rest[0], call.Dir)
	case strings.Contains(rest[0].Value, "node_modules/"):
		t.launch(call, rest, call.Dir)
	case hasFlag(flags, "-c -e -p -pe -ne -pi --eval --print -l") || path.Ext(rest[0].Value) == "":
		call.Opaque = true
	default:
		t.startFile(call, rest[0], call.Program)
	}
}

// startFile follows a word that names a script.
func (t *tracer) startFile(call *facts.Invocation, word facts.Word, interpreter string) {
	name := pathOf(word, call.Dir)
	info, exists := t.files.Stat(name)
	switch {
	case source.Installed(word.Value):
	case !exists:
		call.Opaque, call.Lack = true, t.missingFile(name)
	default:
		call.File, call.Callees = name, t.listFile(name, call.Dir, interpreter)
		if interpreter == "" && call.Launcher == nil && info.Tracked && !info.Executable && !info.Dir {
			call.Lack = &facts.Lack{Cause: "no-run-bit", Text: name + " has no run bit"}
		}
	}
}

// checkSourced looks for a file that the listing has already followed, if it is there.
func (t *tracer) checkSourced(call *facts.Invocation) {
	if len(call.Args()) == 0 || strings.HasSuffix(call.Args()[0].Value, "/husky.sh") {
		return
	}
	// Files outside the repository set up an environment, as nvm's does, and so do those that each person makes.
	name := pathOf(call.Args()[0], call.Dir)
	personal := path.Base(name) == "activate" || strings.HasPrefix(path.Base(name), ".env")
	if !personal && !t.files.Exists(name) && strings.Contains(call.Args()[0].Value, "/") {
		call.Lack = t.missingFile(name)
	}
}

// missingFile returns the lack of an absent file, unless something may yet bring it.
func (t *tracer) missingFile(name string) *facts.Lack {
	dir := source.Dir(name)
	built := path.Base(dir) == "bin" && path.Ext(name) == "" && !t.files.Exists(dir)
	if built || !t.files.Missing(name) {
		return nil
	}
	return &facts.Lack{Cause: "no-script", Text: name + " does not exist"}
}
