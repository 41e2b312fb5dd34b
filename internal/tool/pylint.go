package tool

import (
	"twins/intent"
	"twins/internal/syntax/tree"
)

// Pylint takes its options from any section.
var Pylint = declare(Tool{
	Name: "pylint", Checks: Lint, Languages: python,
	Hooks:       []Hook{{IDs: "pylint", Types: "python"}},
	SingleFlags: []string{"--fail-under", "--rcfile", "--max-line-length"},
	Config: Search{Format: tree.INI, Order: []string{
		"pylintrc", "pylintrc.toml#tool.pylint", ".pylintrc", ".pylintrc.toml#tool.pylint",
		"pyproject.toml#tool.pylint", "setup.cfg#pylint.*", "tox.ini#pylint.*",
	}},
	Layout: &Layout{
		Strength: intent.Blocks, Options: []Option{{Setting: LineWidth, Key: "max-line-length"}},
		WidthFlags: []string{"--max-line-length"}, TuningFlags: []string{"--disable", "-d", "--errors-only", "-E", "--exit-zero"},
	},
})
