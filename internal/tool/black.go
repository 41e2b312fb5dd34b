package tool

import (
	"twins/intent"
	"twins/internal/topics"
)

var blackDefaults = spaces(88, 4).with(QuoteStyle, topics.DoubleQuotes)

var _ = declare(Tool{
	Name: "Black", Checks: Format, Languages: python,
	Hooks:       []Hook{{IDs: "black", AnyTypes: "python pyi"}, {IDs: "black-jupyter"}},
	ConfigFlags: []string{"--config"},
	SingleFlags: []string{"--line-length,-l", "--config", "--exclude", "--extend-exclude", "--include"},
	Config:      Search{Order: []string{"pyproject.toml#tool.black"}},
	Layout: &Layout{
		Strength: intent.Rewrites, Defaults: blackDefaults, Standalone: true,
		Options: []Option{
			{Setting: LineWidth, Key: "line-length"},
			{Setting: QuoteStyle, Key: "skip-string-normalization", Spellings: Spellings{"false": topics.DoubleQuotes, "0": topics.DoubleQuotes}},
		},
		WidthFlags: []string{"--line-length", "-l"}, TuningFlags: []string{"--config", "--skip-string-normalization", "-S"},
		CheckFlags: []string{"--check"},
	},
	TargetKey: "target-version",
	Pin:       &Pin{HookRepos: []string{"black", "black-pre-commit-mirror"}, Actions: []string{"psf/black"}},
})
