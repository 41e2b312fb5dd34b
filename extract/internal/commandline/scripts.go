package commandline

import (
	"path"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/syntax/shell"
)

// A StartKind is a way in which a command runs code that is not part of its program.
type StartKind int

// The kinds of start.
const (
	NoScript StartKind = iota
	// NoCode is for an interpreter that only checks a script, or waits for input.
	NoCode
	ScriptFile
	SourcedFile
	// ShellText is the argument of "sh -c".
	ShellText
	// Module is a program that an interpreter finds by name, as with "python -m".
	Module
	UnknownCode
)

// A Start is the code that a command runs.
type Start struct {
	Kind StartKind
	// Words are the file, the text or the module, and then its arguments.
	Words []facts.Word
	// Interpreter is "" for a file that is started by itself.
	Interpreter string
}

// StartOf returns the script that a command is, or that it hands to an interpreter.
func StartOf(call *facts.Invocation) Start {
	switch program, written := call.Program, call.Words[0].Value; {
	case shell.IsShell(program):
		return shellStart(call)
	case program == "." || program == "source":
		return Start{Kind: SourcedFile, Words: call.Args()}
	case program == "eval":
		return Start{Kind: UnknownCode}
	case shell.IsInterpreter(program):
		return interpreterStart(call)
	case strings.HasPrefix(written, "./"),
		call.Launcher == nil && strings.Contains(written, "/"),
		call.Launcher != nil && slices.Contains([]string{".sh", ".py"}, path.Ext(program)):
		return Start{Kind: ScriptFile, Words: call.Words}
	}
	return Start{}
}

func shellStart(call *facts.Invocation) Start {
	rest := AfterFlags(call.Args(), "-o -O -eo -euo -euxo -exo")
	has := func(letters string) bool {
		return slices.ContainsFunc(call.Args()[:len(call.Args())-len(rest)], func(flag facts.Word) bool {
			return strings.HasPrefix(flag.Value, "-") && !strings.HasPrefix(flag.Value, "--") && strings.ContainsAny(flag.Value, letters)
		})
	}
	switch {
	case len(rest) == 0:
		return Start{Kind: UnknownCode}
	case has("c"):
		return Start{Kind: ShellText, Words: rest}
	case has("ns"):
		return Start{Kind: NoCode}
	}
	return Start{Kind: ScriptFile, Words: rest, Interpreter: call.Program}
}

func interpreterStart(call *facts.Invocation) Start {
	rest := AfterFlags(call.Args(), "-r --require --import --loader --env-file --tsconfig -X -W -I")
	flags := call.Args()[:len(call.Args())-len(rest)]
	switch {
	case len(rest) == 0 || HasFlag(flags, "--test"):
		return Start{Kind: NoCode}
	case HasFlag(flags, "-m"), strings.Contains(rest[0].Value, "node_modules/"):
		return Start{Kind: Module, Words: rest}
	case HasFlag(flags, "-c -e -p -pe -ne -pi --eval --print -l") || path.Ext(rest[0].Value) == "":
		return Start{Kind: UnknownCode}
	}
	return Start{Kind: ScriptFile, Words: rest, Interpreter: call.Program}
}
