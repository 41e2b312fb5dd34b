package style

import (
	"slices"
	"strings"

	"twins/extract/internal/configs"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
	"twins/internal/tool"
)

func readBiome(t *tool.Tool, config configs.Config, out *facts.Set) {
	layers, whole := extended(config, "extends", openBiome)
	first := strings.Contains(config.Root.Get("$schema").Str(), "/1.")
	in := filter{dir: config.Dir(), anchored: !first}
	var general, scripts, overrides, skipped []facts.StyleSection
	enabled, usesEditorConfig := true, !first
	for _, l := range layers {
		formatter, forScripts := l.root.Get("formatter"), l.root.Get("javascript", "formatter")
		general = append(general, table(t, l.file, formatter))
		scripts = append(scripts, table(t, l.file, forScripts))
		for _, override := range l.root.Get("overrides").Items() {
			for _, part := range []*tree.Node{override.Get("formatter"), override.Get("javascript", "formatter")} {
				section := table(t, l.file, part)
				if part.Get("enabled").False() {
					section = facts.Silence(nil)
				}
				overrides = append(overrides, in.only(section, override.First("includes", "include"), override.Get("ignore")))
			}
		}
		for _, part := range []*tree.Node{l.root.Get("files"), formatter} {
			skipped = append(skipped, in.outside(part.First("includes", "include")), in.ignoring(part.Get("ignore").Strings()...))
		}
		enabled = switched(forScripts.Get("enabled"), switched(formatter.Get("enabled"), enabled))
		usesEditorConfig = switched(formatter.Get("useEditorconfig"), usesEditorConfig)
	}
	// A preset's section for JavaScript would win over the general settings here.
	if !whole {
		general = []facts.StyleSection{facts.Silence(nil)}
	}
	if !enabled {
		skipped = []facts.StyleSection{facts.Silence(nil)}
	}
	style := newStyle(t, config, slices.Concat(general, scripts, overrides, skipped)...)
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
		for _, name := range tool.Biome.Config.Order {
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
