package style

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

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
	var excluded, unformatted, unchecked []string
	var widths, ceilings []facts.StyleSetting
	checked := false
	for _, l := range layers {
		format.Sections = append(format.Sections, table(tool.RuffFormat, l.file, l.root))
		format.Tentative = format.Tentative && l.root.Get("format") == nil
		widths = append(widths, table(t, l.file, l.root).Settings...)
		for _, table := range []*tree.Node{l.root, l.root.Get("lint")} {
			ceilings = append(ceilings, readOptions(l.file, table, tool.Option{Setting: tool.LineWidth, Key: "pycodestyle.max-line-length"}).Settings...)
			checked = selects("E501", checked && table.Get("select") == nil,
				ruffCodes(table.Get("select"), table.Get("extend-select")), ruffCodes(table.Get("ignore"), table.Get("extend-ignore")))
			for _, key := range []string{"per-file-ignores", "extend-per-file-ignores"} {
				for glob, ignored := range table.Get(key).Entries() {
					if selects("E501", false, ruffCodes(ignored), nil) {
						unchecked = append(unchecked, glob)
					}
				}
			}
		}
		excluded = slices.Concat(excluded, l.root.Get("exclude").Strings(), l.root.Get("extend-exclude").Strings())
		unchecked = append(unchecked, l.root.Get("lint", "exclude").Strings()...)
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
	for _, glob := range unchecked {
		lint.Sections = append(lint.Sections, facts.Silence(ruffMatcher(config.Dir(), glob)))
	}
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

// ruffCodes returns the selectors in some lists, with the rule on width under its code.
func ruffCodes(lists ...*tree.Node) []string {
	var codes []string
	for _, list := range lists {
		for _, code := range list.Strings() {
			codes = append(codes, strings.Replace(code, "line-too-long", "E501", 1))
		}
	}
	return codes
}

// ruffMatcher returns the test for a glob that is tried on a file's name and on its path, and whose "*" crosses folders.
func ruffMatcher(dir, glob string) func(name string) bool {
	glob, negated := strings.CutPrefix(glob, "!")
	flat := strings.NewReplacer("**/", "{,*\x00}", "/", "\x00").Replace(strings.TrimPrefix(glob, "./"))
	return func(name string) bool {
		inner := strings.TrimPrefix(name, dir+"/")
		return negated != (doublestar.MatchUnvalidated(flat, path.Base(name)) || doublestar.MatchUnvalidated(flat, strings.ReplaceAll(inner, "/", "\x00")))
	}
}
