// Package style reads the configs of formatters, of linters' layout rules and of EditorConfig.
// It says what each file sets; extract/internal/resolve/style knows the defaults and what wins.
package style

import (
	"twins/extract/internal/configs"
	"twins/extract/internal/reader"
	"twins/intent"
	"twins/internal/facts"
)

// Readers returns one reader for each tool.
func Readers() []reader.Reader {
	return []reader.Reader{
		eslintSearch().Reader(readESLint),
		prettierSearch().Reader(readPrettier),
		oxfmtSearch.Reader(readOxfmt),
		biomeSearch.Reader(readBiome),
		ruffSearch.Reader(readRuff),
		blackSearch.Reader(readBlack),
		flake8Search.Reader(readFlake8),
		isortSearch.Reader(readIsort),
		pylintSearch.Reader(readPylint),
		rustfmtSearch.Reader(readRustfmt),
		golangciSearch.Reader(readGolangci),
		editorConfigSearch.Reader(readEditorConfig),
	}
}

// newStyle returns the config's style. One that does not parse still takes over its folder, and says nothing.
func newStyle(tool intent.Tool, config configs.Config, sections ...facts.StyleSection) *facts.Style {
	if config.Root == nil {
		sections = []facts.StyleSection{facts.Silence(nil)}
	}
	return &facts.Style{Tool: tool, Dir: config.Dir(), Place: config.Start(), Sections: sections}
}
