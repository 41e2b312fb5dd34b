package tool

import (
	"twins/intent"
	"twins/normalize"
)

var _ = declare(Tool{
	Name: "rustfmt", Checks: Format, Languages: []normalize.Language{normalize.Rust},
	Commands: []string{"rustfmt", "cargo fmt"},
	RunBy:    []string{"fmt"},
	Config:   Search{Order: []string{".rustfmt.toml", "rustfmt.toml"}},
	Layout: &Layout{
		Strength: intent.Rewrites, Defaults: spaces(100, 4),
		Options: []Option{{Setting: LineWidth, Key: "max_width"}, {Setting: IndentStyle, Key: "hard_tabs"}, {Setting: IndentSize, Key: "tab_spaces"}},
		OffKey:  "disable_all_formatting", IgnoreKey: "ignore",
		TuningFlags: []string{"--config", "--config-path"}, CheckFlags: []string{"--check"},
	},
})
