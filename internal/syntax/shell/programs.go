package shell

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// program returns the model of a program, or nil.
func program(name string) model {
	if IsShell(name) {
		return (*shell).startShell
	}
	switch name {
	case "cat":
		return (*shell).cat
	case "git":
		return (*shell).git
	case "env":
		return (*shell).env
	case "timeout", "nice", "nohup":
		return (*shell).limited
	case "which":
		return func(sh *shell, args []string) Status { return sh.describe(operands(args), true) }
	case "echo", "printf", "test", "true", "false":
		return builtin(name)
	case "sleep", "chmod", "logger":
		return always(0)
	case "date", "whoami", "hostname", "uname", "id", "tput":
		return func(sh *shell, _ []string) Status { return sh.println(Hole) }
	case "basename":
		return (*shell).basename
	case "dirname":
		return (*shell).dirname
	case "realpath", "readlink":
		return (*shell).realpath
	case "mktemp":
		return (*shell).mktemp
	case "touch", "mkdir", "rm":
		return func(sh *shell, args []string) Status { return sh.changeFiles(name, args) }
	case "tee":
		return (*shell).tee
	}
	return filter(name)
}

// gather returns the text of the files, or else of standard input. The status is 1 if one is missing.
func (sh *shell) gather(files []string) (string, Status) {
	if len(files) == 0 {
		sh.addSources(sh.stdin.sources)
		files = []string{"-"}
	}
	var all strings.Builder
	status := Status(0)
	for _, name := range files {
		text, opened := sh.readFile(name)
		if !sh.settle("exists "+join(sh.dir, name), opened) {
			status = sh.fail(1)
			continue
		}
		all.WriteString(text)
		sh.limit(all.Len())
	}
	sh.spend(all.Len())
	return all.String(), status
}

func (sh *shell) cat(args []string) Status {
	_, files, ok := usage{}.parse(args)
	if !ok {
		return unmodelled
	}
	text, status := sh.gather(files)
	sh.print(text)
	return status
}

func (sh *shell) tee(args []string) Status {
	f, files, ok := usage{plain: "a"}.parse(args)
	if !ok {
		return unmodelled
	}
	text := sh.stdin.drain()
	for _, name := range files {
		sh.write(sh.create(name, f.has('a')), text)
	}
	sh.print(text)
	return 0
}

// git knows where the repository is, and that questions about it are answered.
func (sh *shell) git(args []string) Status {
	dir := sh.dir
	if len(args) > 2 && args[0] == "-C" {
		dir, args = join(dir, args[1]), args[2:]
	}
	if name, inside := relative(dir); !inside || name[0] == '~' {
		return unmodelled
	}
	switch strings.Join(args, " ") {
	case "rev-parse --show-toplevel":
		return sh.println(Root)
	case "rev-parse --is-inside-work-tree":
		return sh.println("true")
	case "rev-parse --git-dir", "rev-parse --absolute-git-dir", "rev-parse --git-common-dir":
		return sh.println(Root + "/.git")
	case "stripspace --strip-comments", "stripspace -s":
		kept := slices.DeleteFunc(lines(sh.stdin.drain()), func(line string) bool { return strings.HasPrefix(line, "#") })
		return sh.println(strings.Trim(unlines(kept), "\n"))
	}
	if listsNames(args) {
		sh.print(Hole)
		return 0
	}
	return unmodelled
}

func (sh *shell) env(args []string) Status {
	return sh.subshell(func(sub *shell) {
		for len(args) > 0 && strings.Contains(args[0], "=") {
			sub.declareText(args[0], true)
			args = args[1:]
		}
		sub.status = sub.startProgram(args)
	})
}

// limited models the programs that only start another, taking it that no time runs out.
func (sh *shell) limited(args []string) Status {
	if len(args) > 0 && args[0] != "" && isDigits(args[0][:1]) {
		args = args[1:]
	}
	return sh.startProgram(args)
}

func (sh *shell) startProgram(args []string) Status {
	if len(args) == 0 || strings.HasPrefix(args[0], "-") {
		return unmodelled
	}
	defer sh.descend()()
	return sh.callProgram(args)
}

func (sh *shell) basename(args []string) Status {
	_, args, ok := usage{}.parse(args)
	switch {
	case !ok || len(args) == 0 || len(args) > 2:
		return unmodelled
	case args[0] == "":
		return sh.println("")
	case !known(path.Base(args[0])) || !allKnown(args[1:]) || args[0] == Root || args[0] == Home:
		return sh.println(Hole)
	}
	name := path.Base(args[0])
	if len(args) == 2 && name != args[1] {
		name = strings.TrimSuffix(name, args[1])
	}
	return sh.println(name)
}

func (sh *shell) dirname(args []string) Status {
	if args = operands(args); len(args) != 1 {
		return unmodelled
	}
	dir, base := path.Split(strings.TrimRight(args[0], "/"))
	switch trimmed := strings.TrimRight(dir, "/"); {
	case !known(base):
		return sh.println(Hole)
	case trimmed != "":
		return sh.println(trimmed)
	case path.IsAbs(args[0]):
		return sh.println("/")
	}
	return sh.println(".")
}

// realpath takes it that no file is a link.
func (sh *shell) realpath(args []string) Status {
	_, names, ok := usage{plain: "fem"}.parse(args)
	if !ok || len(names) != 1 {
		return unmodelled
	}
	abs := join(sh.dir, names[0])
	if sh.stat(abs).Exists != Yes && !slices.Contains(args, "-m") {
		return unmodelled
	}
	return sh.println(abs)
}

func (sh *shell) mktemp(args []string) Status {
	name := "/tmp/tmp." + strconv.Itoa(len(sh.written))
	sh.written[name] = overlay{content: &output{}, dir: slices.Contains(args, "-d")}
	return sh.println(name)
}

// changeFiles models touch, mkdir and rm, which are taken to succeed.
func (sh *shell) changeFiles(name string, args []string) Status {
	for _, file := range operands(args) {
		switch name {
		case "touch":
			sh.create(file, true)
		case "mkdir":
			sh.written[join(sh.dir, file)] = overlay{dir: true}
		default:
			sh.written[sh.locate(file, Removed)] = overlay{removed: true}
		}
	}
	return 0
}

// listsNames reports whether git is asked for the names of files or branches.
func listsNames(args []string) bool {
	isListing := len(args) > 0 && (args[0] == "status" || args[0] == "branch")
	return isListing || slices.Contains(args, "--name-only") || slices.Equal(args, []string{"rev-parse", "--abbrev-ref", "HEAD"})
}
