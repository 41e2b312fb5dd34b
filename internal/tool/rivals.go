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
	// PartOf is a program that calls one of its own features by this tool's name.
	PartOf string
}

// Program returns the first word of the command.
func (r Rival) Program() string {
	program, _, _ := strings.Cut(r.Command, " ")
	return program
}

// Jobs lists the tools that replace each other. JavaScript's package managers have a topic of their own.
var Jobs = []Job{
	{"package manager", []Rival{
		{Command: "uv", Mark: "uv.lock"}, {Command: "poetry", Mark: "poetry.lock"}, {Command: "pdm", Mark: "pdm.lock"}, {Command: "pipenv", Mark: "Pipfile"},
	}},
	{"test runner", []Rival{{Command: "vitest"}, {Command: "jest"}, {Command: "mocha"}}},
	{"linter", []Rival{{Command: "biome"}, {Command: "oxlint"}, {Command: "eslint"}}},
	{"linter", []Rival{{Command: "ruff check"}, {Command: "flake8"}, {Command: "pylint"}, {Command: "isort", PartOf: "ruff"}}},
	{"formatter", []Rival{{Command: "biome"}, {Command: "oxfmt"}, {Command: "prettier"}, {Command: "dprint", Mark: "dprint.json"}}},
	{"formatter", []Rival{{Command: "ruff format"}, {Command: "black"}, {Command: "yapf"}, {Command: "autopep8"}}},
	{"type checker", []Rival{{Command: "mypy"}, {Command: "pyright"}, {Command: "basedpyright"}, {Command: "ty check"}, {Command: "pyrefly"}}},
	{"hook manager", []Rival{
		{Command: "lefthook", Mark: "lefthook.yml"}, {Command: "husky", Mark: ".husky/pre-commit"}, {Command: "pre-commit install", Mark: ".pre-commit-config.yaml"},
	}},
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
