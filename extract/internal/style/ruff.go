package style

import (
	"slices"

	"twins/extract/internal/configs"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

var ruffSearch = configs.Search{Tool: facts.RuffLint, Order: []string{".ruff.toml", "ruff.toml", "pyproject.toml#tool.ruff"}}

var ruffFormatOptions = options{
	{facts.LineWidth, "line-length", width},
	{facts.IndentSize, "indent-width", indentSize},
	{facts.IndentStyle, "format.indent-style", indentStyle},
	{facts.QuoteStyle, "format.quote-style", quoteStyle},
}

// readRuff gives two styles, for many projects lint with Ruff and format with something else.
func readRuff(config configs.Config, out *facts.Set) {
	layers, whole := extended(config, "extend", openRuff)
	format, lint := newStyle(facts.RuffFormat, config), newStyle(facts.RuffLint, config)
	format.Tentative = true
	if !whole {
		format.Sections = append(format.Sections, facts.Silence(nil))
	}
	in := filter{dir: config.Dir()}
	var excluded, unformatted []string
	var widths, ceilings []facts.StyleSetting
	checked := false
	for _, l := range layers {
		format.Sections = append(format.Sections, ruffFormatOptions.section(l.file, l.root))
		format.Tentative = format.Tentative && l.root.Get("format") == nil
		widths = append(widths, ruffFormatOptions[:1].section(l.file, l.root).Settings...)
		for _, table := range []*tree.Node{l.root, l.root.Get("lint")} {
			ceilings = append(ceilings, options{{facts.LineWidth, "pycodestyle.max-line-length", width}}.section(l.file, table).Settings...)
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
