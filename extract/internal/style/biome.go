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
	var switches []biomeSwitch
	enabled, usesEditorConfig := true, false
	for _, l := range layers {
		formatter, forScripts := l.root.Get("formatter"), l.root.Get("javascript", "formatter")
		general = append(general, table(t, l.file, formatter))
		scripts = append(scripts, table(t, l.file, forScripts))
		for _, override := range l.root.Get("overrides").Items() {
			for _, part := range []*tree.Node{override.Get("formatter"), override.Get("javascript", "formatter")} {
				section := in.only(table(t, l.file, part), override.First("includes", "include"), override.Get("ignore"))
				overrides = append(overrides, section)
				if on, ok := part.Get("enabled").Bool(); ok {
					switches = append(switches, biomeSwitch{section.Applies, on})
				}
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
	if !enabled || len(switches) > 0 {
		skipped = append(skipped, facts.Silence(func(path string) bool { return !formats(switches, path, enabled) }))
	}
	style := newStyle(t, config, slices.Concat(general, scripts, overrides, skipped)...)
	style.UsesEditorConfig = usesEditorConfig
	out.Add(style)
}

// A biomeSwitch is an override that turns the formatter on or off. It has no test where its files are computed.
type biomeSwitch struct {
	applies func(path string) bool
	on      bool
}

// formats reports whether the formatter is known to be on for a file.
func formats(switches []biomeSwitch, path string, otherwise bool) bool {
	for _, s := range slices.Backward(switches) {
		if s.applies == nil || s.applies(path) {
			return s.on && s.applies != nil
		}
	}
	return otherwise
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
