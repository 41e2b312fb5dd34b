package calls

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
)

type taskIndex []*facts.TaskFile

func (x taskIndex) in(runner facts.Runner, dir string) *facts.TaskFile {
	for _, file := range x {
		if file.Runner == runner && file.Dir == dir {
			return file
		}
	}
	return nil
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
	return slices.ContainsFunc(x, func(file *facts.TaskFile) bool { return file.Runner == runner && taskNamed(file, name) != nil })
}

func taskNamed(file *facts.TaskFile, name string) *facts.Task {
	for _, task := range file.Tasks {
		if task.Name == name || slices.Contains(task.Aliases, name) {
			return task
		}
	}
	return nil
}

// followRunner follows the programs that run tasks or hooks by name.
func (t *tracer) followRunner(call *facts.Invocation) bool {
	switch call.Program {
	case "make", "gmake":
		t.followMake(call)
	case "just":
		t.followRecipes(call, facts.Just, call.Args(), "-f --justfile -d --working-directory --set")
	case "task":
		t.followRecipes(call, facts.Taskfile, call.Args(), "-t --taskfile -d --dir -g --global")
	case "mise", "composer":
		return t.followRun(call)
	case "lint-staged", "nano-staged":
		t.followStaged(call)
	case "run-s", "run-p", "npm-run-all", "npm-run-all2":
		for _, name := range operands(call.Args(), "--max-parallel") {
			t.runMatching(call, name.Value)
		}
	case "concurrently":
		t.followConcurrently(call)
	case "turbo", "lerna":
		// Their own configs add tasks that the named ones depend on.
		call.Opaque = true
		for _, name := range operands(call.Args(), "--filter -F --scope --concurrency") {
			t.runEverywhere(call, name)
		}
	case "pre-commit", "prek", "lefthook":
		return t.followManager(call)
	default:
		return false
	}
	return true
}

func (t *tracer) followMake(call *facts.Invocation) {
	file := t.tasks.in(facts.Make, dirAfter(call, "-C --directory"))
	if file == nil || hasFlag(call.Args(), "-f --file --makefile") {
		call.Opaque = true
		return
	}
	goals := slices.DeleteFunc(operands(call.Args(), "-C --directory -I -o -W"), func(goal facts.Word) bool {
		return strings.Trim(goal.Value, "0123456789") == "" // the value of -j
	})
	for _, goal := range orDefault(goals, file) {
		if taskNamed(file, goal.Value) != nil || !t.files.Exists(source.Join(file.Dir, goal.Value)) {
			t.runTask(call, file, goal)
		}
	}
}

func orDefault(names []facts.Word, file *facts.TaskFile) []facts.Word {
	if len(names) == 0 {
		return []facts.Word{{Text: facts.Text{Value: file.Default}, Known: file.Default != ""}}
	}
	return names
}

// followRecipes follows a runner whose later operands may be arguments of the first task.
// Elsewhere lists the flags with which it would read another file.
func (t *tracer) followRecipes(call *facts.Invocation, runner facts.Runner, args []facts.Word, elsewhere flagList) {
	file := t.tasks.nearest(runner, call.Dir)
	if file == nil || hasFlag(args, elsewhere) {
		call.Opaque = true
		return
	}
	names := operands(args, "")
	if len(names) == 0 && len(args) > 0 {
		return // --list, --fmt and their like
	}
	for i, name := range orDefault(names, file) {
		if i == 0 && !strings.Contains(name.Value, "/") || taskNamed(file, name.Value) != nil {
			t.runTask(call, file, name)
		}
	}
}

// followRun follows a program that takes a task with or without "run" before it.
func (t *tracer) followRun(call *facts.Invocation) bool {
	runner, words := facts.Runner(call.Program), afterFlags(call.Args(), "")
	if indexOf(words, "run", "r", "run-script") == 0 {
		t.followRecipes(call, runner, words[1:], "-C --cd -d --working-dir")
		return true
	}
	if len(words) == 0 || !t.tasks.define(runner, words[0].Value) || words[0].Value == "install" {
		return false
	}
	t.followRecipes(call, runner, words, "-C --cd -d --working-dir")
	return true
}

func (t *tracer) runTask(call *facts.Invocation, file *facts.TaskFile, name facts.Word) {
	if file == nil || !name.Known {
		call.Opaque = true
	} else if task := taskNamed(file, name.Value); task != nil {
		t.start(call, file, task)
	} else if call.Opaque = true; !file.Open {
		call.Lack = &facts.Lack{Cause: "no-task", Text: fmt.Sprintf("%s has no %s %q", file.Path, taskNoun(file.Runner), name.Value)}
	}
}

func taskNoun(runner facts.Runner) string {
	return cmp.Or(map[facts.Runner]string{facts.PackageScripts: "script", facts.Make: "target", facts.Just: "recipe"}[runner], "task")
}

// start makes a task, with all that it needs, a callee of the command.
func (t *tracer) start(call *facts.Invocation, file *facts.TaskFile, task *facts.Task) {
	tasks := []*facts.Task{task}
	for i := 0; i < len(tasks); i++ {
		call.Callees = append(call.Callees, t.listAll(tasks[i].Scripts, tasks[i])...)
		call.Code += tasks[i].Code
		for _, name := range tasks[i].Needs {
			if need := taskNamed(file, name); need == nil {
				call.Opaque = call.Opaque || file.Open
			} else if !slices.Contains(tasks, need) {
				tasks = append(tasks, need)
			}
		}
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
		call.Opaque = !slices.ContainsFunc(t.tasks, func(file *facts.TaskFile) bool { return file.Path == pathOf(named, call.Dir) })
	}
}

// followManager follows a hook manager that is told to run a stage.
func (t *tracer) followManager(call *facts.Invocation) bool {
	words := operands(call.Args(), "-c --config --hook-stage --from-ref --to-ref --color")
	if indexOf(words, "run") != 0 {
		return false
	}
	manager, stage := facts.PreCommitFramework, facts.PreCommit
	if named := call.Flag("--hook-stage"); len(named) > 0 {
		stage = facts.Stage(named[len(named)-1].Value)
	}
	if call.Program == "lefthook" && len(words) > 1 {
		manager, stage = facts.Lefthook, facts.Stage(words[1].Value)
	}
	for _, hook := range t.hooks {
		if hook.Manager == manager && !hook.Off && (hook.Stage == stage || hook.Stage == "pre-"+stage || hook.Assumed) {
			call.Callees = append(call.Callees, hook.Calls...)
		}
	}
	return true
}
