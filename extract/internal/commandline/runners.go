package commandline

import "twins/internal/facts"

// A runner is the command line of a program that starts tasks by name.
type runner struct {
	tasks facts.Runner
	// run lists the subcommands that take a task, and exec those that take a program.
	run, exec Names
	// selects lists the flags that take a task, for a runner that takes none as an operand.
	selects Names
	// bare is set where a task can follow the program's name. Own lists the subcommands that win over it.
	bare bool
	own  Names
	// shortcuts are subcommands that stand for one task each.
	shortcuts map[string]string
	// runsPrograms is set where even "run" starts a program, if no task has the name.
	runsPrograms bool
	// several is set where every operand is a task, and none an argument of the first.
	several bool
	// valued lists the flags that take the next word, besides those below.
	valued Names
	// moves lists the flags that change the folder, elsewhere those that name another manifest, and
	// filters those that name other packages. Spreads go to other packages too, and take no value.
	moves, elsewhere, filters, spreads Names
}

const (
	packageValued Names = "--loglevel --reporter --package -p --workspace-concurrency"
	packageMoves  Names = "--prefix -C --dir --cwd"
	packageSpread Names = "-r --recursive --workspaces -ws -w --workspace-root -T --top-level"
	packageOwn    Names = "install i ci add remove rm uninstall update up upgrade link unlink publish pack audit outdated why list ls " +
		"init create config set cache store rebuild prune dedupe version info view import patch patch-commit pm npm plugin global env " +
		"setup deploy fetch licenses constraints bin root self-update approve-builds help login logout whoami explain node doctor"

	// ScriptNames are so common for scripts that no package is expected to bring a program of that name.
	ScriptNames Names = "test lint format fmt typecheck type-check check build precommit prepush validate verify dev"
)

// packageManager describes pnpm, yarn and bun.
func packageManager(runsPrograms bool, own Names, shortcuts map[string]string) runner {
	return runner{
		tasks: facts.PackageScripts, run: "run run-script", exec: "exec x dlx", bare: true, own: packageOwn + " " + own, runsPrograms: runsPrograms,
		shortcuts: shortcuts, valued: packageValued, moves: packageMoves, filters: "--filter -F --workspace", spreads: packageSpread,
	}
}

var makeRunner = runner{
	tasks: facts.Make, bare: true, several: true, valued: "-I -o -W", moves: "-C --directory", elsewhere: "-f --file --makefile",
}

var runners = map[string]runner{
	"npm": {
		tasks: facts.PackageScripts, run: "run run-script", exec: "exec x", shortcuts: map[string]string{"test": "test", "t": "test"},
		valued: packageValued, moves: packageMoves, filters: "--workspace -w", spreads: packageSpread,
	},
	"pnpm":  packageManager(false, "", map[string]string{"t": "test"}),
	"yarn":  packageManager(true, "", nil),
	"bun":   packageManager(true, "test build repl", nil),
	"node":  {tasks: facts.PackageScripts, selects: "--run"},
	"make":  makeRunner,
	"gmake": makeRunner,
	"just":  {tasks: facts.Just, bare: true, elsewhere: "-f --justfile -d --working-directory --set -g --global-justfile"},
	"task":  {tasks: facts.Taskfile, bare: true, elsewhere: "-t --taskfile -d --dir -g --global"},
	"mise": {
		tasks: facts.Mise, run: "run r", bare: true, elsewhere: "-C --cd",
		own: "install i use u exec x tasks trust ls upgrade up watch activate env doctor fmt lock set generate sync prune",
	},
	"composer": {
		tasks: facts.Composer, run: "run run-script", bare: true, elsewhere: "-d --working-dir",
		own: "install i update u require remove validate audit outdated show exec dump-autoload config status init global",
	},
	"deno": {tasks: facts.Deno, run: "task", moves: "--cwd", elsewhere: "-c --config --eval", filters: "-f --filter", spreads: "-r --recursive"},
	"rake": {tasks: facts.Rake, bare: true, several: true, moves: "-C", elsewhere: "-f --rakefile -T --tasks -D"},
	"tox":  {tasks: facts.Tox, selects: "-e", elsewhere: "-c --conf"},
	"nox":  {tasks: facts.Nox, selects: "-s --session --sessions -e", elsewhere: "-f --noxfile"},
	"poe":  {tasks: facts.Poe, bare: true, moves: "-C --directory --root"},
	"cargo": {
		tasks: facts.Cargo, bare: true,
		own: "build b check c test t run r doc d bench fmt clippy clean install add remove update publish package new init tree fix",
	},
}
