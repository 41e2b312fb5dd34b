package tool

import (
	"twins/intent"
	"twins/internal/syntax/tree"
	"twins/normalize"
)

// The presets have other values for Java, Objective-C and the rest, so only C and C++ are compared.
var _ = declare(Tool{
	Name: "clang-format", Checks: Format, Languages: []normalize.Language{"c", "c++"},
	Hooks:  []Hook{{IDs: "clang-format"}},
	Config: Search{Order: []string{".clang-format", "_clang-format"}, Format: tree.YAML},
	Layout: &Layout{
		Strength: intent.Rewrites, Defaults: spaces(80, 2),
		Options: []Option{
			{Setting: LineWidth, Key: "ColumnLimit"},
			{Setting: IndentSize, Key: "IndentWidth"},
			{Setting: IndentStyle, Key: "UseTab", Spellings: Spellings{
				"never": normalize.Spaces, "false": normalize.Spaces, "always": normalize.Tab, "true": normalize.Tab,
				"forindentation": normalize.Tab, "forcontinuationandindentation": normalize.Tab, "alignwithspaces": normalize.Tab,
			}},
		},
		PresetKey: "BasedOnStyle",
		Presets: map[string]Values{
			"llvm": spaces(80, 2), "google": spaces(80, 2), "chromium": spaces(80, 2), "mozilla": spaces(80, 2), "gnu": spaces(79, 2),
			"microsoft": spaces(120, 4), "webkit": spaces(0, 4).with(LineWidth, nil),
		},
		OffKey: "DisableFormat", LanguageKey: "Language", LanguageNames: []string{"c", "cpp"}, IgnoreFile: ".clang-format-ignore",
		TuningFlags: []string{"--style", "-style"}, CheckFlags: []string{"--Werror", "-Werror"},
	},
})
