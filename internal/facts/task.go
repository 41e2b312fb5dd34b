package facts

import (
	"cmp"
	"path"
	"slices"

	"twins/intent"
	"twins/internal/support/xslices"
)

// A Runner is a program that runs named tasks.
type Runner string

// The runners. PackageScripts stands for npm and its kin.
const (
	PackageScripts Runner = "npm"
	Make           Runner = "make"
	Just           Runner = "just"
	Taskfile       Runner = "task"
	Mise           Runner = "mise"
	Composer       Runner = "composer"
	Deno           Runner = "deno"
	Rake           Runner = "rake"
	Tox            Runner = "tox"
	Nox            Runner = "nox"
	Poe            Runner = "poe"
	Cargo          Runner = "cargo"
	LintStaged     Runner = "lint-staged"
	NanoStaged     Runner = "nano-staged"
)

// Noun returns what the runner calls a task.
func (r Runner) Noun() string {
	nouns := map[Runner]string{
		PackageScripts: "script", Composer: "script", Make: "target", Just: "recipe", Tox: "environment", Nox: "session", Cargo: "alias",
	}
	return cmp.Or(nouns[r], "task")
}

// A TaskFile is the tasks that one file gives to one runner.
type TaskFile struct {
	Runner Runner
	Path   string
	// Dir is the folder in which the runner finds the file.
	Dir string
	// Package is the name by which a filter selects it.
	Package string
	// Default names the task that runs when none is asked for.
	Default string
	// Open is set where a part of the file, or one that it includes, could not be read.
	Open bool
	// OwnShell is set where the file picks a shell that may pass on a failure from within a pipe.
	OwnShell bool
	// Patterns are globs for further names that may work: those of pattern rules, or "*" where plugins add tasks.
	Patterns []string
	Tasks    []*Task
}

func (*TaskFile) isFact() {}

// Task returns the task with a name or alias, or nil.
func (f *TaskFile) Task(name string) *Task {
	return xslices.Find(f.Tasks, func(task *Task) bool { return task.Name == name || slices.Contains(task.Aliases, name) })
}

// WithNeeds returns a task with all that runs along with it, and the needs that the file does not list.
func (f *TaskFile) WithNeeds(task *Task) (tasks []*Task, unlisted []string) {
	tasks = []*Task{task}
	for i := 0; i < len(tasks); i++ {
		for _, name := range tasks[i].Needs {
			if need := f.Task(name); need != nil {
				tasks = xslices.AppendNew(tasks, need)
			} else {
				unlisted = append(unlisted, name)
			}
		}
	}
	return tasks, unlisted
}

// MayHave reports whether a name that is not listed may work all the same.
func (f *TaskFile) MayHave(name string) bool {
	return f.Open || slices.ContainsFunc(f.Patterns, func(pattern string) bool {
		fits, _ := path.Match(pattern, name)
		return fits
	})
}

// A Task is a package script, a target, a recipe, or what lint-staged does for one glob.
type Task struct {
	Name    string
	Aliases []string
	Place   intent.Place
	// Needs names the tasks of the same file that run along with it: prerequisites, and pre and post scripts.
	Needs   []string
	Scripts []Script
	// Code is the source of a task, or of a part of it, that is written in another language than shell.
	Code string
}
