package calls

import (
	"path"
	"strings"

	"twins/extract/internal/commandline"
	"twins/internal/facts"
)

// followPackageScript follows npm and its kin to a package script or to a program.
func (t *tracer) followPackageScript(call *facts.Invocation, request commandline.Request) {
	switch {
	case request.Program:
		t.launch(commandline.Inner(call, request.Words, request.Dir))
	case len(request.Words) == 0:
	case request.OrProgram:
		t.runScriptOrProgram(call, request.Words, request.Dir)
	default:
		t.runScript(call, request.Words[0], request.Dir)
	}
}

func (t *tracer) runScriptOrProgram(call *facts.Invocation, words []facts.Word, dir string) {
	name := words[0].Value
	file := t.tasks.nearest(facts.PackageScripts, dir)
	switch {
	case file != nil && file.Task(name) != nil, commandline.ScriptNames.Has(name):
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
			call.Lack = t.missingFile(commandline.PathOf(words[0], dir))
		}
	default:
		t.launch(commandline.Inner(call, words, dir))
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
		if found := file.Task(task); found != nil && file.Runner == facts.PackageScripts {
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
	for words := commandline.AfterFlags(call.Args(), valued); len(words) > 0; words = commandline.AfterFlags(words[1:], valued) {
		if manager, script, _ := strings.Cut(words[0].Value, ":"); commandline.Names("npm pnpm yarn bun").Has(manager) {
			t.runMatching(call, script)
		} else {
			t.runInline(call, words[0])
		}
	}
}
