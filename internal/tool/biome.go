package tool

import (
	"twins/intent"
	"twins/normalize"
)

// Biome has its options in the tables "formatter" and "javascript.formatter".
var Biome = declare(Tool{
	Name: "Biome", Checks: Lint | Format, Languages: scripts,
	Commands: []string{"biome format", "biome check", "biome ci"},
	Hooks:    []Hook{{IDs: "biome-format biome-check biome-ci"}},
	RunBy:    []string{"ultracite"},
	Config:   Search{Order: []string{"biome.json", "biome.jsonc", ".biome.json", ".biome.jsonc"}},
	Layout: &Layout{
		Strength: intent.Rewrites,
		Options: []Option{
			{Setting: LineWidth, Key: "lineWidth"},
			{Setting: IndentStyle, Key: "indentStyle"},
			{Setting: IndentSize, Key: "indentSize"},
			{Setting: IndentSize, Key: "indentWidth"},
			{Setting: QuoteStyle, Key: "quoteStyle"},
			{Setting: Semicolons, Key: "semicolons"},
		},
		Defaults:   prettierDefaults.with(IndentStyle, normalize.Tab),
		WidthFlags: []string{"--line-width"}, TuningFlags: []string{"--config-path", "--formatter-enabled", "--indent-style", "--indent-width"},
		ChecksUnlessTold: true,
	},
	HasNamedRules: true,
	Pin:           &Pin{Actions: []string{"biomejs/setup-biome"}},
})
