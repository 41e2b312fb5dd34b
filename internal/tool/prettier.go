package tool

import (
	"slices"

	"twins/intent"
	"twins/internal/topics"
	"twins/normalize"
)

var prettierOptions = []Option{
	{Setting: LineWidth, Key: "printWidth"},
	{Setting: IndentStyle, Key: "useTabs"},
	{Setting: IndentSize, Key: "tabWidth"},
	{Setting: QuoteStyle, Key: "singleQuote"},
	{Setting: Semicolons, Key: "semi"},
}

var prettierDefaults = spaces(80, 2).with(QuoteStyle, topics.DoubleQuotes).with(Semicolons, topics.Semicolons)

// Prettier has overrides and shared configs, and so a reader of its own.
var Prettier = declare(Tool{
	Name: "Prettier", Checks: Format, Languages: []normalize.Language{normalize.TypeScript, normalize.JavaScript, normalize.Vue},
	Hooks:       []Hook{{IDs: "prettier", Types: "text"}},
	RunBy:       []string{"pretty-quick", "xo", "ultracite"},
	ConfigFlags: []string{"--config"},
	SingleFlags: []string{"--config", "--print-width", "--tab-width"},
	Config: Search{Order: slices.Concat(
		[]string{"package.json#prettier", "package.yaml#prettier", ".prettierrc"}, named(".prettierrc", "json", "yml", "yaml", "json5"),
		[]string{
			".prettierrc.js", "prettier.config.js", ".prettierrc.ts", "prettier.config.ts", ".prettierrc.mjs", "prettier.config.mjs",
			".prettierrc.mts", "prettier.config.mts", ".prettierrc.cjs", "prettier.config.cjs", ".prettierrc.cts", "prettier.config.cts",
			".prettierrc.toml",
		})},
	Layout: &Layout{
		Strength: intent.Rewrites, Options: prettierOptions, Defaults: prettierDefaults, Broad: true,
		OffKey: "requirePragma", IgnoreKey: "ignorePatterns", IgnoreFile: ".prettierignore", UsesEditorConfig: true,
		WidthFlags:  []string{"--print-width"},
		TuningFlags: []string{"--config", "--no-config", "--single-quote", "--no-semi", "--use-tabs", "--tab-width", "--no-editorconfig"},
		CheckFlags:  []string{"--check", "-c", "--list-different", "-l"},
	},
	// Its mirror runs whichever version additional_dependencies names, so the rev says nothing.
	Pin: &Pin{},
})

// Oxfmt takes Prettier's options.
var Oxfmt = declare(Tool{
	Name: "oxfmt", Checks: Format, Languages: scripts, RunBy: []string{"ultracite"},
	Config: Search{Order: []string{".oxfmtrc.json", ".oxfmtrc.jsonc"}},
	Layout: &Layout{
		Strength: intent.Rewrites, Options: prettierOptions, Defaults: prettierDefaults.with(LineWidth, normalize.Max(100)),
		OffKey: "requirePragma", IgnoreKey: "ignorePatterns", IgnoreFile: ".prettierignore", UsesEditorConfig: true,
		TuningFlags: []string{"--config", "-c"}, CheckFlags: []string{"--check", "--list-different"},
	},
})
