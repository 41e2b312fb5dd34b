package shell

import (
	"maps"
	"slices"
	"strconv"
	"strings"
)

func always(status Status) model { return func(*shell, []string) Status { return status } }

func builtin(name string) model {
	switch name {
	case ":", "true", "wait", "umask", "ulimit", "disown", "alias", "unalias", "setopt", "emulate":
		return always(0)
	case "false":
		return always(1)
	case "echo":
		return (*shell).echo
	case "printf":
		return (*shell).printf
	case "read":
		return (*shell).read
	case "mapfile", "readarray":
		return (*shell).mapfile
	case "test":
		return (*shell).testWords
	case "[":
		return (*shell).bracket
	case "cd":
		return (*shell).cd
	case "pwd":
		return func(sh *shell, _ []string) Status { return sh.println(sh.dir) }
	case "command":
		return (*shell).commandBuiltin
	case "builtin":
		return (*shell).wrapped
	case "type", "hash":
		return func(sh *shell, args []string) Status { return sh.describe(operands(args), name == "type") }
	}
	return controlBuiltin(name)
}

// controlBuiltin returns the builtins that steer the shell itself.
func controlBuiltin(name string) model {
	switch name {
	case "exit":
		return leave(exiting)
	case "return":
		return leave(returning)
	case "break":
		return leaveLoop(breaking)
	case "continue":
		return leaveLoop(continuing)
	case "exec":
		return (*shell).exec
	case ".", "source":
		return (*shell).source
	case "eval":
		return func(sh *shell, args []string) Status { return sh.eval(strings.Join(args, " ")) }
	case "set":
		return (*shell).setBuiltin
	case "shopt":
		return (*shell).shopt
	case "shift":
		return (*shell).shift
	case "unset":
		return (*shell).unset
	case "trap":
		return (*shell).trap
	case "getopts", "pushd", "popd", "kill", "export", "local", "declare", "let":
		return func(*shell, []string) Status {
			giveUp("uses " + name + " in a way that is not modelled")
			return Unknown
		}
	}
	return nil
}

func (sh *shell) println(line string) Status {
	sh.print(line + "\n")
	return 0
}

func leave(how jump) model {
	return func(sh *shell, args []string) Status {
		sh.jump = how
		switch {
		case len(args) == 0:
			return sh.status
		case args[0] == nonZero:
			return Failure
		case !known(args[0]):
			return Unknown
		}
		n, err := strconv.Atoi(strings.TrimSpace(args[0]))
		if err != nil {
			return sh.fail(2)
		}
		return Status(n & 0xff)
	}
}

func leaveLoop(how jump) model {
	return func(sh *shell, args []string) Status {
		if sh.loops > 0 {
			sh.jump, sh.levels = how, min(count(args), sh.loops)
		}
		return 0
	}
}

// count reads the optional operand of shift, break and continue.
func count(args []string) int {
	if len(args) == 0 {
		return 1
	}
	n, err := strconv.Atoi(args[0])
	if err != nil || n < 0 {
		giveUp("has an unknown count")
	}
	return n
}

func (sh *shell) shift(args []string) Status {
	n := count(args)
	switch items := sh.params.items; {
	case sh.params.vague && !allKnown(items[:min(n, len(items))]):
		sh.params = unknownVariable()
		return Unknown
	case n > len(items):
		return 1
	}
	sh.params.items = sh.params.items[n:]
	return 0
}

func (sh *shell) exec(args []string) Status {
	if len(args) == 0 {
		return 0
	}
	status := sh.callProgram(args)
	sh.jump, sh.traps = exiting, nil
	return status
}

// wrapped runs the command that its arguments spell.
func (sh *shell) wrapped(args []string) Status {
	if len(args) == 0 {
		return 0
	}
	defer sh.descend()()
	return sh.callCommand(args)
}

func (sh *shell) commandBuiltin(args []string) Status {
	if len(args) > 0 && (args[0] == "-v" || args[0] == "-V") {
		return sh.describe(args[1:], true)
	}
	return sh.wrapped(args)
}

// describe models "command -v", type, hash and which.
func (sh *shell) describe(names []string, prints bool) Status {
	if len(names) != 1 {
		return sh.opaque("")
	}
	name := names[0]
	_, found := sh.functions[name]
	shown := name
	switch {
	case found || builtin(name) != nil:
	case strings.Contains(name, "/"):
		if sh.fileTest("-x", name) != 0 {
			return 1
		}
	case sh.settle("installed "+name, sh.installed(name)):
		shown = "/usr/bin/" + name
	default:
		return 1
	}
	if prints {
		sh.println(shown)
	}
	return 0
}

func (sh *shell) cd(args []string) Status {
	target := sh.value("HOME")
	if args = operands(args); len(args) > 0 {
		target = args[0]
	}
	if target == "-" {
		target = sh.value("OLDPWD")
	}
	abs := join(sh.dir, target)
	if info := sh.stat(abs); (info.Exists == No || info.Dir == No) && !sh.listing {
		return sh.fail(1)
	}
	sh.export("OLDPWD", sh.dir)
	sh.export("PWD", abs)
	sh.dir = abs
	return 0
}

func (sh *shell) setBuiltin(args []string) Status {
	if rest := sh.setOptions(args); len(rest) > 0 || slices.Contains(args, "--") {
		sh.params = sh.parameters(rest)
	}
	return 0
}

// setOptions applies the leading options of set or sh, and returns the rest.
func (sh *shell) setOptions(args []string) []string {
	o := &sh.options
	byName := map[string]*bool{
		"e": &o.errexit, "errexit": &o.errexit, "u": &o.nounset, "nounset": &o.nounset,
		"f": &o.noglob, "noglob": &o.noglob, "a": &o.allexport, "allexport": &o.allexport, "pipefail": &o.pipefail,
	}
	for len(args) > 0 && len(args[0]) > 1 && (args[0][0] == '-' || args[0][0] == '+') {
		flag := args[0]
		if args = args[1:]; flag == "--" {
			break
		} else if flag[1] == '-' {
			continue
		}
		for name := range strings.SplitSeq(flag[1:], "") {
			if name == "o" && len(args) > 0 && args[0] != "" {
				name, args = args[0], args[1:]
			}
			if option := byName[name]; option != nil {
				*option = flag[0] == '-'
			}
		}
	}
	return args
}

func (sh *shell) shopt(args []string) Status {
	if len(args) == 0 || (args[0] != "-s" && args[0] != "-u") {
		return sh.opaque("")
	}
	o := &sh.options
	byName := map[string]*bool{"nocasematch": &o.nocasematch, "nullglob": &o.nullglob, "globstar": &o.globstar, "inherit_errexit": &o.inheritErrexit}
	for _, name := range args[1:] {
		if option := byName[name]; option != nil {
			*option = args[0] == "-s"
		} else if name == "lastpipe" || name == "dotglob" || name == "xpg_echo" {
			giveUp("sets the option " + name)
		}
	}
	return 0
}

func (sh *shell) unset(args []string) Status {
	for _, name := range operands(args) {
		switch array, _, isElement := strings.Cut(name, "["); {
		case isElement:
			sh.store(array, unknownVariable())
		case args[0] == "-f":
			sh.functions = maps.Clone(sh.functions)
			delete(sh.functions, name)
		case name == "IFS":
			delete(sh.vars, name)
		default:
			sh.vars[name] = variable{}
		}
	}
	return 0
}

func (sh *shell) trap(args []string) Status {
	if len(args) > 0 && args[0] == "--" {
		args = args[1:]
	}
	if len(args) < 2 {
		return 0
	}
	traps := map[string]string{}
	maps.Copy(traps, sh.traps)
	for _, signal := range args[1:] {
		if signal == "0" {
			signal = "EXIT"
		}
		traps[strings.ToUpper(signal)] = strings.TrimPrefix(args[0], "-")
	}
	sh.traps = traps
	return 0
}
