package tool

import (
	"twins/intent"
	"twins/normalize"
)

// Flake8 checks the width only where a check for it is selected.
var Flake8 = declare(Tool{
	Name: "flake8", Checks: Lint, Languages: python,
	Hooks:       []Hook{{IDs: "flake8", Types: "python"}},
	RunBy:       []string{"ruff"},
	ConfigFlags: []string{"--config"},
	SingleFlags: []string{"--max-line-length", "--max-complexity", "--select", "--ignore", "--extend-ignore", "--exclude", "--config"},
	Config:      Search{Order: []string{"setup.cfg#flake8", "tox.ini#flake8", ".flake8#flake8"}},
	Layout: &Layout{
		Strength: intent.Blocks, Defaults: Values{LineWidth: normalize.Max(79)},
		Options:     []Option{{Setting: LineWidth, Key: "max-line-length"}, {Setting: QuoteStyle, Key: "inline-quotes"}},
		WidthFlags:  []string{"--max-line-length"},
		TuningFlags: []string{"--config", "--append-config", "--toml-config", "--isolated", "--select", "--ignore", "--extend-ignore", "--exit-zero"},
	},
	Quoted: []Quoted{{Word: "complexity", Keys: []string{"max-complexity", "max_complexity"}}},
	Pin:    &Pin{HookRepos: []string{"flake8"}},
})
