package tool

import (
	"twins/intent"
	"twins/internal/topics"
	"twins/normalize"
)

var _ = declare(Tool{
	Name: "StyLua", Checks: Format, Languages: []normalize.Language{"lua"},
	Hooks:  []Hook{{IDs: "stylua stylua-system stylua-github"}},
	Config: Search{Order: []string{"stylua.toml", ".stylua.toml"}},
	Layout: &Layout{
		Strength: intent.Rewrites, IgnoreFile: ".styluaignore",
		Defaults: spaces(120, 4).with(IndentStyle, normalize.Tab).with(QuoteStyle, topics.DoubleQuotes),
		Options: []Option{
			{Setting: LineWidth, Key: "column_width"},
			{Setting: IndentStyle, Key: "indent_type"},
			{Setting: IndentSize, Key: "indent_width"},
			{Setting: QuoteStyle, Key: "quote_style", Spellings: Spellings{
				"autoprefersingle": topics.SingleQuotes, "forcesingle": topics.SingleQuotes,
				"autopreferdouble": topics.DoubleQuotes, "forcedouble": topics.DoubleQuotes,
			}},
		},
		WidthFlags: []string{"--column-width"}, TuningFlags: []string{"--config-path", "-f", "--indent-type", "--indent-width", "--quote-style"},
		CheckFlags: []string{"--check", "-c"},
	},
})
