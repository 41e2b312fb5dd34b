// Package style reads the configs of formatters, of linters' layout rules and of EditorConfig.
// It says what each file sets; the pass for layout works out what wins.
package style

import (
	"slices"
	"strings"

	"twins/extract/internal/configs"
	"twins/extract/internal/reader"
	"twins/internal/facts"
	"twins/internal/syntax/tree"
	"twins/internal/tool"
)

// ownReaders holds the tools whose configs say more than a descriptor can. All others go through [readPlain].
var ownReaders = map[*tool.Tool]func(*tool.Tool, configs.Config, *facts.Set){
	tool.Biome: readBiome, tool.EditorConfig: readEditorConfig, tool.ESLint: readESLint, tool.Flake8: readFlake8, tool.GolangciLint: readGolangci,
	tool.Oxfmt: readPrettier, tool.Prettier: readPrettier, tool.Pylint: readPylint, tool.RuffLint: readRuff,
}

// Readers returns one reader for each tool that has a say in layout.
func Readers() []reader.Reader {
	var readers []reader.Reader
	for _, t := range tool.All() {
		if t.Layout == nil || t.Config.Order == nil {
			continue
		}
		read := ownReaders[t]
		if read == nil {
			read = readPlain
		}
		readers = append(readers, configs.Reader(t.Name, t.Config, func(config configs.Config, out *facts.Set) { read(t, config, out) }))
	}
	return readers
}

// readPlain reads a config that is one table of options.
func readPlain(t *tool.Tool, config configs.Config, out *facts.Set) {
	if !isForOwnLanguage(t.Layout, config) {
		out.Add(newStyle(t, config, facts.Silence(nil)))
		return
	}
	out.Add(newStyle(t, config, preset(t.Layout, config), table(t, config.File, config.Root), ignored(t, config, config.Root)))
}

// isForOwnLanguage is false for a config that is about another language, or that has a later document for each.
func isForOwnLanguage(layout *tool.Layout, config configs.Config) bool {
	if layout.LanguageKey == "" || config.Root == nil {
		return true
	}
	if language := config.Root.Get(layout.LanguageKey); language != nil {
		return slices.Contains(layout.LanguageNames, word(language))
	}
	if strings.Contains(config.Text[config.Root.Span.End:], "\n"+layout.LanguageKey) {
		config.Unknown(config.Start().Span, "settings for each language are not read")
		return false
	}
	return true
}

// preset returns the values of the preset that a config builds on.
func preset(layout *tool.Layout, config configs.Config) facts.StyleSection {
	name := config.Root.Get(layout.PresetKey)
	if layout.PresetKey == "" || name == nil {
		return facts.StyleSection{}
	}
	values, known := layout.Presets[word(name)]
	if !known {
		return unreadPreset(config.File, name)
	}
	var section facts.StyleSection
	for key := range tool.Settings {
		section.Settings = append(section.Settings, facts.StyleSetting{
			Key: key, Value: values[key], Place: config.Place(name.Statement), Origin: "the preset " + name.Str(),
		})
	}
	return section
}

// ignored returns the section that silences a tool for the files that its config or its ignore file lists.
func ignored(t *tool.Tool, config configs.Config, root *tree.Node) facts.StyleSection {
	var patterns []string
	if t.Layout.IgnoreFile != "" {
		patterns = ignoreFile(config.File, t.Layout.IgnoreFile)
	}
	if t.Layout.IgnoreKey != "" {
		patterns = append(patterns, root.Get(t.Layout.IgnoreKey).Strings()...)
	}
	return filter{dir: config.Dir()}.ignoring(patterns...)
}

// newStyle returns the config's style. One that does not parse still takes over its folder, and says nothing.
func newStyle(t *tool.Tool, config configs.Config, sections ...facts.StyleSection) *facts.Style {
	if config.Root == nil {
		sections = []facts.StyleSection{facts.Silence(nil)}
	}
	return &facts.Style{Tool: t.Name, UsesEditorConfig: t.Layout.UsesEditorConfig, Dir: config.Dir(), Place: config.Start(), Sections: sections}
}
