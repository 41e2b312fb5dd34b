package tool

import (
	"twins/intent"
)

// Ruff is two tools with one config, for many projects lint with it and format with something else.
var (
	RuffLint = declare(Tool{
		Name: "Ruff", Checks: Lint, Languages: python,
		Commands: []string{"ruff check"},
		Hooks:    []Hook{{IDs: "ruff ruff-check", AnyTypes: "python pyi jupyter"}},
		Config:   Search{Order: []string{".ruff.toml", "ruff.toml", "pyproject.toml#tool.ruff"}},
		Layout: &Layout{
			Strength: intent.Blocks, Defaults: Values{LineWidth: blackDefaults[LineWidth]},
			Options:     []Option{{Setting: LineWidth, Key: "line-length"}},
			TuningFlags: []string{"--config", "--isolated", "--select", "--ignore", "--exit-zero", "--line-length"},
		},
		Quoted:    []Quoted{{Word: "complexity", Keys: []string{"lint.mccabe.max-complexity", "mccabe.max-complexity"}}},
		TargetKey: "target-version",
		Pin:       &Pin{HookRepos: []string{"ruff-pre-commit"}, Actions: []string{"astral-sh/ruff-action", "chartboost/ruff-action"}},
	})
	RuffFormat = declare(Tool{
		Name: "ruff format", Program: "ruff", Checks: Format, Languages: python,
		Commands: []string{"ruff format"},
		Hooks:    []Hook{{IDs: "ruff-format", AnyTypes: "python pyi jupyter"}},
		Layout: &Layout{
			Strength: intent.Rewrites, Defaults: blackDefaults, Standalone: true,
			Options: []Option{
				{Setting: LineWidth, Key: "line-length"},
				{Setting: IndentSize, Key: "indent-width"},
				{Setting: IndentStyle, Key: "format.indent-style"},
				{Setting: QuoteStyle, Key: "format.quote-style"},
			},
			WidthFlags: []string{"--line-length"}, TuningFlags: []string{"--config", "--isolated"}, CheckFlags: []string{"--check", "--diff"},
		},
	})
)
