package calls

import (
	"fmt"
	"slices"
	"strings"

	"twins/extract/internal/commandline"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
)

type taskIndex []*facts.TaskFile

func (x taskIndex) in(runner facts.Runner, dir string) *facts.TaskFile {
	return xslices.Find(x, func(file *facts.TaskFile) bool { return file.Runner == runner && file.Dir == dir })
}

// nearest returns the runner's file in dir, or else in the closest folder above it.
func (x taskIndex) nearest(runner facts.Runner, dir string) *facts.TaskFile {
	for ; dir != facts.UnknownDir; dir = source.Dir(dir) {
		if file := x.in(runner, dir); file != nil || dir == "" {
			return file
		}
	}
	return nil
}

// define reports whether any file of the runner has a task of that name.
func (x taskIndex) define(runner facts.Runner, name string) bool {
	return slices.ContainsFunc(x, func(file *facts.TaskFile) bool { return file.Runner == runner && file.Task(name) != nil })
}

// followRunner follows the programs that run tasks or hooks by name.
func (t *tracer) followRunner(call *facts.Invocation) bool {
	switch call.Program {
	case "lint-staged", "nano-staged":
		t.followStaged(call)
	case "run-s", "run-p", "npm-run-all", "npm-run-all2":
		for _, name := range commandline.Operands(call.Args(), "--max-parallel") {
			t.runMatching(call, name.Value)
		}
	case "concurrently":
		t.followConcurrently(call)
	case "turbo", "lerna":
		// Their own configs add tasks that the named ones depend on.
		call.Opaque = true
		for _, name := range commandline.Operands(call.Args(), "--filter -F --scope --concurrency") {
			t.runEverywhere(call, name)
		}
	case "pre-commit", "prek", "lefthook":
		return t.followManager(call)
	default:
		return false
	}
	return true
}

// followRequest follows a runner to the tasks that it is asked for.
func (t *tracer) followRequest(call *facts.Invocation) bool {
	request, ok := commandline.RequestOf(call)
	switch {
	case !ok:
		return false
	case request.Runner == facts.PackageScripts:
		t.followPackageScript(call, request)
		return true
	case request.OrProgram && !t.tasks.define(request.Runner, request.Words[0].Value), len(request.Words) == 0 && !request.Default:
		return false
	}
	file := t.tasks.nearest(request.Runner, request.Dir)
	if file == nil || request.Elsewhere || request.Runner == facts.Make && file.Dir != request.Dir {
		call.Opaque = true
		return true
	}
	names := request.Words
	if request.Default {
		names = []facts.Word{{Text: facts.Text{Value: file.Default}, Known: file.Default != ""}}
	}
	for i, name := range names {
		isFile := strings.Contains(name.Value, "/") || request.Runner == facts.Make && t.files.Exists(source.Join(file.Dir, name.Value))
		if file.Task(name.Value) != nil || !isFile && (i == 0 || request.Several) {
			t.runTask(call, file, name)
		}
	}
	return true
}

func (t *tracer) runTask(call *facts.Invocation, file *facts.TaskFile, name facts.Word) {
	if file == nil || !name.Known {
		call.Opaque = true
	} else if task := file.Task(name.Value); task != nil {
		t.start(call, file, task)
	} else if call.Opaque = true; !file.MayHave(name.Value) {
		call.Lack = &facts.Lack{Cause: "no-task", Text: fmt.Sprintf("%s has no %s %q", file.Path, file.Runner.Noun(), name.Value)}
	}
}

// start makes a task, with all that it needs, a callee of the command.
func (t *tracer) start(call *facts.Invocation, file *facts.TaskFile, task *facts.Task) {
	tasks, unlisted := file.WithNeeds(task)
	call.Opaque = call.Opaque || slices.ContainsFunc(unlisted, file.MayHave)
	for _, task := range tasks {
		call.Callees = append(call.Callees, t.listAll(task.Scripts, task)...)
		call.Code += task.Code
	}
}

// followStaged follows lint-staged, which gives each staged file to the config that is nearest to it.
func (t *tracer) followStaged(call *facts.Invocation) {
	runner, configured := facts.Runner(call.Program), false
	for _, file := range t.tasks {
		if file.Runner == runner {
			configured = true
			for _, task := range file.Tasks {
				t.start(call, file, task)
			}
		}
	}
	call.Opaque = !configured
	for _, named := range call.Flag("-c", "--config") {
		call.Opaque = !slices.ContainsFunc(t.tasks, func(file *facts.TaskFile) bool { return file.Path == commandline.PathOf(named, call.Dir) })
	}
}

// followManager follows a hook manager that is told to run a stage.
func (t *tracer) followManager(call *facts.Invocation) bool {
	words := commandline.Operands(call.Args(), "-c --config --hook-stage --from-ref --to-ref --color")
	if commandline.IndexOf(words, "run") != 0 {
		return false
	}
	manager, stage := facts.PreCommitFramework, facts.PreCommit
	if named, ok := call.LastFlag("--hook-stage"); ok {
		stage = facts.Stage(named.Value)
	}
	if call.Program == "lefthook" && len(words) > 1 {
		manager, stage = facts.Lefthook, facts.Stage(words[1].Value)
	}
	for _, hook := range t.hooks {
		isAtStage := hook.Stage == stage || hook.Stage == "pre-"+stage || hook.Assumed
		if hook.Manager == manager && !hook.Off && isAtStage {
			call.Callees = append(call.Callees, hook.Calls...)
		}
	}
	return true
}
