package calls

import (
	"path"
	"strings"

	"twins/internal/facts"
)

const (
	packageDirFlags flagList = "--prefix -C --dir --cwd"
	// workspaceFlags send a command to other packages than the nearest.
	workspaceFlags flagList = "--filter -F -r --recursive --workspace --workspaces -ws -w --workspace-root -T --top-level"
	packageValued           = packageDirFlags + " --filter -F --workspace --loglevel --reporter --package -p --workspace-concurrency"

	// ownCommands are those of pnpm, yarn and bun, which win over a script of the same name.
	ownCommands flagList = "install i ci add remove rm update up upgrade link unlink publish pack audit outdated why list ls " +
		"init create config set cache store rebuild prune dedupe version info view import patch pm npm plugin global env setup " +
		"deploy fetch licenses constraints bin root self-update approve-builds"
	// scriptNames are so common for scripts that no package is expected to bring a program of that name.
	scriptNames flagList = "test lint format fmt typecheck type-check check build precommit prepush validate verify"
)

// followPackageManager follows npm and its kin to a package script or to a program.
func (t *tracer) followPackageManager(call *facts.Invocation) bool {
	if !flagList("npm pnpm yarn bun").has(call.Program) {
		return false
	}
	valued := packageValued
	if call.Program == "npm" {
		valued += " -w"
	}
	dir, words := dirAfter(call, packageDirFlags), afterFlags(call.Args(), valued)
	if hasFlag(call.Args(), workspaceFlags) {
		dir = facts.UnknownDir
	}
	if at := indexOf(words, "workspace", "workspaces"); at == 0 {
		dir, words = facts.UnknownDir, afterFlags(words[min(2, len(words)):], valued)
	}
	if len(words) == 0 {
		return true
	}
	rest := afterFlags(words[1:], valued)
	switch command := words[0].Value; {
	case flagList("exec x dlx").has(command):
		t.launch(call, rest, dir)
	case command == "run" || command == "run-script":
		if len(rest) > 0 && (call.Program == "npm" || call.Program == "pnpm") {
			t.runScript(call, rest[0], dir)
		} else if len(rest) > 0 {
			t.runScriptOrProgram(call, rest, dir)
		}
	case call.Program == "npm":
		if command == "test" || command == "t" {
			t.runScript(call, facts.Word{Text: facts.Text{Value: "test"}, Known: true}, dir)
		}
	case !ownCommands.has(command) && (call.Program != "bun" || command != "test" && command != "build"):
		t.runScriptOrProgram(call, words, dir)
	}
	return true
}

func (t *tracer) runScriptOrProgram(call *facts.Invocation, words []facts.Word, dir string) {
	name := words[0].Value
	file := t.tasks.nearest(facts.PackageScripts, dir)
	switch {
	case file != nil && taskNamed(file, name) != nil, scriptNames.has(name):
		t.runScript(call, words[0], dir)
	case strings.Contains(name, ":") || dir == facts.UnknownDir && t.tasks.define(facts.PackageScripts, name):
		// Yarn finds a script with a colon in any workspace.
		if call.Program == "yarn" && t.tasks.define(facts.PackageScripts, name) {
			dir = facts.UnknownDir
		}
		t.runScript(call, words[0], dir)
	case call.Program == "bun" && path.Ext(name) != "":
		call.Opaque = true
		if strings.Contains(name, "/") {
			call.Lack = t.lackOfFile(pathOf(words[0], dir))
		}
	default:
		t.launch(call, words, dir)
	}
}

// runScript follows a package script. In an unknown folder, that is the script of every package.
func (t *tracer) runScript(call *facts.Invocation, name facts.Word, dir string) {
	if dir == facts.UnknownDir {
		t.runEverywhere(call, name)
		return
	}
	t.runTask(call, t.tasks.nearest(facts.PackageScripts, dir), name)
	if call.Has("--if-present") || strings.HasPrefix(name.Value, "/") {
		call.Lack = nil
	}
}

func (t *tracer) runEverywhere(call *facts.Invocation, name facts.Word) {
	// Turbo spells a task of one package as "package#task".
	task := name.Value[strings.LastIndexByte(name.Value, '#')+1:]
	call.Opaque = call.Opaque || !name.Known || !t.tasks.define(facts.PackageScripts, task)
	for _, file := range t.tasks {
		if found := taskNamed(file, task); found != nil && file.Runner == facts.PackageScripts {
			t.start(call, file, found)
		}
	}
}

// runMatching follows a name of npm-run-all or concurrently, which may hold wildcards.
func (t *tracer) runMatching(call *facts.Invocation, pattern string) {
	pattern, _, _ = strings.Cut(strings.ReplaceAll(pattern, "**", "*"), " ")
	matched := false
	if file := t.tasks.nearest(facts.PackageScripts, call.Dir); file != nil {
		for _, task := range file.Tasks {
			if fits, _ := path.Match(pattern, task.Name); fits {
				matched = true
				t.start(call, file, task)
			}
		}
	}
	call.Opaque = call.Opaque || !matched
}

func (t *tracer) followConcurrently(call *facts.Invocation) {
	const valued = "-n --names -c --prefix-colors -p --prefix -m --max-processes -s --success"
	for words := afterFlags(call.Args(), valued); len(words) > 0; words = afterFlags(words[1:], valued) {
		if manager, script, _ := strings.Cut(words[0].Value, ":"); flagList("npm pnpm yarn bun").has(manager) {
			t.runMatching(call, script)
		} else {
			t.runInline(call, words[0])
		}
	}
}
