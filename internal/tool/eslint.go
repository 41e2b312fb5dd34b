package tool

import (
	"slices"

	"twins/intent"
	"twins/normalize"
)

// ESLint has rules for options. Each is read from its first argument.
var ESLint = declare(Tool{
	Name: "ESLint", Checks: Lint, Languages: scripts,
	Hooks:       []Hook{{IDs: "eslint", Types: "file", Pattern: `\.js$`}},
	RunBy:       []string{"next lint", "ng lint", "expo lint", "xo", "standard", "ultracite"},
	ConfigFlags: []string{"--config", "-c"},
	SingleFlags: []string{"--config,-c", "--max-warnings", "--format,-f"},
	Config: Search{Order: slices.Concat(
		named("eslint.config", "js", "mjs", "cjs", "ts", "mts", "cts"), named(".eslintrc", "js", "cjs", "yaml", "yml", "json"),
		[]string{".eslintrc", "package.json#eslintConfig"})},
	Layout: &Layout{
		Strength: intent.Blocks, IgnoreKey: "ignorePatterns", IgnoreFile: ".eslintignore",
		Options: []Option{
			{Setting: LineWidth, Key: "max-len"},
			{Setting: IndentStyle, Key: "indent", Spellings: Spellings{
				"tab": normalize.Tab, "1": normalize.Spaces, "2": normalize.Spaces, "3": normalize.Spaces, "4": normalize.Spaces,
				"5": normalize.Spaces, "6": normalize.Spaces, "7": normalize.Spaces, "8": normalize.Spaces,
			}},
			{Setting: IndentSize, Key: "indent"},
			{Setting: QuoteStyle, Key: "quotes"},
			{Setting: Semicolons, Key: "semi"},
		},
	},
	// Its mirror runs whichever version additional_dependencies names, so the rev says nothing.
	HasNamedRules: true,
	Pin:           &Pin{},
})
