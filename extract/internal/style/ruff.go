package style

import (
	"slices"

	"twins/extract/internal/configs"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
	"twins/internal/tool"
)

// readRuff gives two styles, that of its formatter and that of its linter.
func readRuff(t *tool.Tool, config configs.Config, out *facts.Set) {
	layers, whole := extended(config, "extend", openRuff)
	format, lint := newStyle(tool.RuffFormat, config), newStyle(t, config)
	format.Tentative = true
	if !whole {
		format.Sections = append(format.Sections, facts.Silence(nil))
	}
	in := filter{dir: config.Dir()}
	var excluded, unformatted []string
	var widths, ceilings []facts.StyleSetting
	checked := false
	for _, l := range layers {
		format.Sections = append(format.Sections, table(tool.RuffFormat, l.file, l.root))
		format.Tentative = format.Tentative && l.root.Get("format") == nil
		widths = append(widths, table(t, l.file, l.root).Settings...)
		for _, table := range []*tree.Node{l.root, l.root.Get("lint")} {
			ceilings = append(ceilings, readOptions(l.file, table, tool.Option{Setting: tool.LineWidth, Key: "pycodestyle.max-line-length"}).Settings...)
			checked = selects("E501", checked && table.Get("select") == nil,
				slices.Concat(table.Get("select").Strings(), table.Get("extend-select").Strings()),
				slices.Concat(table.Get("ignore").Strings(), table.Get("extend-ignore").Strings()))
		}
		excluded = slices.Concat(excluded, l.root.Get("exclude").Strings(), l.root.Get("extend-exclude").Strings())
		unformatted = append(unformatted, l.root.Get("format", "exclude").Strings()...)
	}
	if !checked || !whole {
		lint.Sections = append(lint.Sections, facts.Silence(nil))
	}
	if checked {
		widths = append(widths, ceilings...)
	}
	for i := range widths {
		widths[i].Lenient = !checked
	}
	format.Sections = append(format.Sections, in.ignoring(excluded...), in.ignoring(unformatted...))
	lint.Sections = append(lint.Sections, facts.StyleSection{Settings: widths}, in.ignoring(excluded...))
	out.Add(format)
	out.Add(lint)
}

func openRuff(from *source.File, reference *tree.Node) (layer, bool) {
	file, ok := relative(from, reference)
	switch {
	case !ok:
		return layer{}, false
	case file.Name() == "pyproject.toml":
		return layer{file, file.Tree().Get("tool", "ruff")}, true
	default:
		return layer{file, file.Tree()}, true
	}
}
