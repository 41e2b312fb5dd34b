package style

import (
	"slices"
	"strings"

	"twins/extract/internal/configs"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

var biomeSearch = configs.Search{Tool: facts.Biome, Order: []string{"biome.json", "biome.jsonc", ".biome.json", ".biome.jsonc"}}

var biomeOptions = options{
	{facts.LineWidth, "lineWidth", width},
	{facts.IndentStyle, "indentStyle", indentStyle},
	{facts.IndentSize, "indentSize", indentSize},
	{facts.IndentSize, "indentWidth", indentSize},
	{facts.QuoteStyle, "quoteStyle", quoteStyle},
	{facts.Semicolons, "semicolons", semicolons},
}

func readBiome(config configs.Config, out *facts.Set) {
	layers, whole := extended(config, "extends", openBiome)
	first := strings.Contains(config.Root.Get("$schema").Str(), "/1.")
	in := filter{dir: config.Dir(), anchored: !first}
	var general, scripts, overrides, ignored []facts.StyleSection
	enabled, usesEditorConfig := true, !first
	for _, l := range layers {
		formatter, forScripts := l.root.Get("formatter"), l.root.Get("javascript", "formatter")
		general = append(general, biomeOptions.section(l.file, formatter))
		scripts = append(scripts, biomeOptions.section(l.file, forScripts))
		for _, override := range l.root.Get("overrides").Items() {
			for _, table := range []*tree.Node{override.Get("formatter"), override.Get("javascript", "formatter")} {
				section := biomeOptions.section(l.file, table)
				if table.Get("enabled").False() {
					section = facts.Silence(nil)
				}
				overrides = append(overrides, in.only(section, override.First("includes", "include"), override.Get("ignore")))
			}
		}
		for _, table := range []*tree.Node{l.root.Get("files"), formatter} {
			ignored = append(ignored, in.outside(table.First("includes", "include")), in.ignoring(table.Get("ignore").Strings()...))
		}
		enabled = switched(forScripts.Get("enabled"), switched(formatter.Get("enabled"), enabled))
		usesEditorConfig = switched(formatter.Get("useEditorconfig"), usesEditorConfig)
	}
	// A preset's section for JavaScript would win over the general settings here.
	if !whole {
		general = []facts.StyleSection{facts.Silence(nil)}
	}
	if !enabled {
		ignored = []facts.StyleSection{facts.Silence(nil)}
	}
	style := newStyle(facts.Biome, config, slices.Concat(general, scripts, overrides, ignored)...)
	style.UsesEditorConfig = usesEditorConfig
	out.Add(style)
}

// switched returns a boolean option, or what held before where it is not set.
func switched(node *tree.Node, before bool) bool {
	if value, ok := node.Bool(); ok {
		return value
	}
	return before
}

// openBiome follows "extends", in which "//" is the config at the top.
func openBiome(from *source.File, reference *tree.Node) (layer, bool) {
	file, ok := relative(from, reference)
	if reference.Str() == "//" {
		ok = false
		for _, name := range biomeSearch.Order {
			if !ok && from.Dir() != "" {
				file, ok = from.Files.Open(name)
			}
		}
	}
	if !ok {
		return layer{}, false
	}
	return layer{file, file.Tree()}, true
}
