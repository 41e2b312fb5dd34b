package tool

import (
	"twins/intent"
)

var _ = declare(Tool{
	Name: "isort", Checks: Format, Languages: python,
	Hooks:       []Hook{{IDs: "isort", AnyTypes: "cython pyi python"}},
	RunBy:       []string{"ruff"},
	SingleFlags: []string{"--profile", "--line-length,-l"},
	Config: Search{Order: []string{
		".isort.cfg#settings", ".isort.cfg#isort", "pyproject.toml#tool.isort", "setup.cfg#isort", "setup.cfg#tool:isort", "tox.ini#isort",
	}},
	Layout: &Layout{
		Strength: intent.Rewrites, Options: []Option{{Setting: LineWidth, Key: "line-length"}},
		// With one import a line, the width only says when even that is wrapped.
		OffKey:     "force_single_line",
		WidthFlags: []string{"--line-length", "--line-width", "-l", "-w"}, CheckFlags: []string{"--check", "--check-only", "-c"},
	},
	Pin: &Pin{HookRepos: []string{"isort", "mirrors-isort"}},
})
