package tool

import (
	"twins/intent"
	"twins/normalize"
)

// GolangciLint checks the width with its linter lll, and wraps with its formatter Golines.
var (
	GolangciLint = declare(Tool{
		Name: "golangci-lint", Checks: Lint, Languages: golang,
		Commands:    []string{"golangci-lint run"},
		Hooks:       []Hook{{IDs: "golangci-lint golangci-lint-full", Types: "go"}},
		ConfigFlags: []string{"--config", "-c"},
		SingleFlags: []string{"--config,-c", "--timeout"},
		Config:      Search{Order: named(".golangci", "json", "toml", "yaml", "yml")},
		Layout: &Layout{
			Strength: intent.Blocks, Defaults: Values{LineWidth: normalize.Max(120)}, TuningFlags: []string{"--config", "-c"},
			// The keys are those of version 1 and of version 2.
			Options: []Option{{Setting: LineWidth, Key: "linters-settings.lll.line-length"}, {Setting: LineWidth, Key: "linters.settings.lll.line-length"}},
		},
		Called: "gocyclo",
		Quoted: []Quoted{{Word: "complexity", Keys: []string{"linters.settings.gocyclo.min-complexity", "linters-settings.gocyclo.min-complexity"}}},
		Pin:    &Pin{HookRepos: []string{"golangci-lint"}, Actions: []string{"golangci/golangci-lint-action"}, Images: []string{"golangci-lint"}},
	})
	Golines = declare(Tool{
		Name: "golines", Languages: golang, Commands: []string{},
		Layout: &Layout{
			Strength: intent.Rewrites, Defaults: Values{LineWidth: normalize.Max(100)},
			Options: []Option{{Setting: LineWidth, Key: "formatters.settings.golines.max-len"}},
		},
	})
)
