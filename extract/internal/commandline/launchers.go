package commandline

import (
	"slices"
	"strings"

	"twins/internal/agents/commands"
	"twins/internal/facts"
)

// A launcher is a program whose operands are another command.
type launcher struct {
	// after is the subcommand or flag that comes before the command, if any.
	after Names
	// valued lists the flags that take a value, and moves those that change the folder.
	valued, moves Names
	// skip counts operands of its own, as with timeout.
	skip int
	// dashes is set where the command comes after "--", if there is one.
	dashes bool
}

const uvValued = "--with --with-requirements --with-editable --from --python -p --group --only-group --no-group --extra " +
	"--package --project --directory --env-file --index --index-url --resolution -w"

func launcherOf(program string) (launcher, bool) {
	switch program {
	case "npx", "pnpx", "bunx":
		return launcher{valued: "-p --package --prefix -w --workspace", moves: "--prefix -w --workspace"}, true
	case "uv":
		return launcher{after: "run", valued: uvValued, moves: "--directory"}, true
	case "uvx":
		return launcher{valued: uvValued}, true
	case "poetry", "pdm", "pipenv", "hatch", "rye", "pixi", "pipx", "devbox", "conda":
		return launcher{after: "run", valued: "-C --directory -P --project -e --environment --spec --python -n --name", moves: "-C --directory"}, true
	case "bundle", "asdf", "rbenv", "pyenv":
		return launcher{after: "exec"}, true
	case "mise", "fnm":
		return launcher{after: "exec x", dashes: true}, true
	case "direnv":
		return launcher{after: "exec", skip: 1}, true
	case "nix":
		return launcher{after: "-c --command"}, true
	case "go":
		return launcher{after: "tool", valued: "-modfile"}, true
	case "dotenv", "dotenvx":
		return launcher{valued: "-e -f -v -c", dashes: true}, true
	case "cross-env", "corepack", "xvfb-run":
		return launcher{}, true
	}
	valued, ok := commands.Wrapper(program)
	wrapper := launcher{valued: Names(strings.Join(valued, " "))}
	switch program {
	case "env":
		wrapper.moves = "-C"
	case "timeout":
		wrapper.skip = 1
	}
	return wrapper, ok
}

// Launched returns the command that a launcher such as npx starts. It is nil where the launcher was given none.
func Launched(call *facts.Invocation) (inner *facts.Invocation, isLauncher bool) {
	l, ok := launcherOf(call.Program)
	if !ok || call.Program == "command" && call.Has("-v", "-V") {
		return nil, false
	}
	words := call.Args()
	if l.after != "" {
		at := IndexOf(words, l.after.List()...)
		if at < 0 {
			return nil, false
		}
		words = words[at+1:]
	}
	if at := IndexOf(words, "--"); l.dashes && at >= 0 {
		words = words[at:]
	}
	words = AfterFlags(words, l.valued)
	words = words[min(l.skip, len(words)):]
	command := slices.IndexFunc(words, func(word facts.Word) bool { return !isAssignment(word.Value) })
	if command < 0 {
		return nil, true
	}
	own := &facts.Invocation{Words: call.Words[:len(call.Words)-len(words)], Dir: call.Dir}
	return Inner(call, words[command:], DirAfter(own, l.moves)), true
}

// Inner makes some of a command's words a command of their own. It is nil where there are none.
func Inner(launcher *facts.Invocation, words []facts.Word, dir string) *facts.Invocation {
	if len(words) == 0 {
		return nil
	}
	return &facts.Invocation{
		Program: ProgramOf(words[0]), Words: words, Place: launcher.Place, Dir: dir,
		Conditional: launcher.Conditional, Optional: launcher.Optional, Guarded: launcher.Guarded,
		Task: launcher.Task, Launcher: launcher,
	}
}

func isAssignment(word string) bool {
	rest := word[len(facts.LeadingName(word)):]
	return strings.HasPrefix(rest, "=") && !strings.HasPrefix(rest, "==")
}
