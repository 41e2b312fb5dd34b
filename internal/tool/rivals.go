package tool

import "strings"

// A Job is work for which a project picks one of several tools.
type Job struct {
	// Name is a singular noun, such as "formatter".
	Name   string
	Rivals []Rival
}

// A Rival is one of the tools for a job.
type Rival struct {
	// Command is its program, with a subcommand if only that does the job.
	Command string
	// Mark is a file that shows its use, beside its configs.
	Mark string
}

// Program returns the first word of the command.
func (r Rival) Program() string {
	program, _, _ := strings.Cut(r.Command, " ")
	return program
}

// Jobs lists the tools that replace each other. JavaScript's package managers have a topic of their own.
var Jobs = []Job{
	{"package manager", []Rival{{"uv", "uv.lock"}, {"poetry", "poetry.lock"}, {"pdm", "pdm.lock"}, {"pipenv", "Pipfile"}}},
	{"test runner", []Rival{{Command: "vitest"}, {Command: "jest"}, {Command: "mocha"}}},
	{"linter", []Rival{{Command: "biome"}, {Command: "oxlint"}, {Command: "eslint"}}},
	{"linter", []Rival{{Command: "ruff check"}, {Command: "flake8"}, {Command: "pylint"}, {Command: "isort"}}},
	{"formatter", []Rival{{Command: "biome"}, {Command: "oxfmt"}, {Command: "prettier"}, {"dprint", "dprint.json"}}},
	{"formatter", []Rival{{Command: "ruff format"}, {Command: "black"}, {Command: "yapf"}, {Command: "autopep8"}}},
	{"type checker", []Rival{{Command: "mypy"}, {Command: "pyright"}, {Command: "basedpyright"}, {Command: "ty check"}, {Command: "pyrefly"}}},
	{"hook manager", []Rival{{"lefthook", "lefthook.yml"}, {"husky", ".husky/pre-commit"}, {"pre-commit install", ".pre-commit-config.yaml"}}},
}

// RivalNamed returns the rival that has a program.
func RivalNamed(program string) (Rival, bool) {
	for _, job := range Jobs {
		for _, rival := range job.Rivals {
			if rival.Program() == program {
				return rival, true
			}
		}
	}
	return Rival{}, false
}
