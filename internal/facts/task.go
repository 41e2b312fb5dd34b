package facts

import "twins/intent"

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
	LintStaged     Runner = "lint-staged"
	NanoStaged     Runner = "nano-staged"
)

// A TaskFile is the tasks that one file gives to one runner.
type TaskFile struct {
	Runner Runner
	Path   string
	// Dir is the folder in which the runner finds the file.
	Dir string
	// Default names the task that runs when none is asked for.
	Default string
	// Open is set where there may be more tasks than those listed.
	Open  bool
	Tasks []*Task
}

func (*TaskFile) isFact() {}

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
