package style

import (
	"slices"
	"strings"

	"twins/extract/internal/configs"
	"twins/internal/facts"
	"twins/internal/syntax/tree"
	"twins/internal/tool"
	"twins/normalize"
)

func readFlake8(t *tool.Tool, config configs.Config, out *facts.Set) {
	list := func(key string) []string {
		return codes(config.Root.First(key, strings.ReplaceAll(key, "-", "_")))
	}
	selected, ignored := slices.Concat(list("select"), list("extend-select")), slices.Concat(list("ignore"), list("extend-ignore"))
	width, quotes := t.Layout.Options[0], t.Layout.Options[1]
	section := readOptions(config.File, config.Root, width)
	switch {
	case selects("E501", list("select") == nil, selected, ignored):
	case selects("B950", false, selected, ignored) && slices.ContainsFunc(selected, func(code string) bool { return strings.HasPrefix(code, "B9") }) &&
		len(section.Settings) > 0:
		section.Settings[0] = withTolerance(section.Settings[0])
	default:
		section = facts.Silence(nil)
	}
	out.Add(newStyle(t, config, section, readOptions(config.File, config.Root, quotes)))
}

// withTolerance adds the tenth that bugbear's B950 allows over the setting.
func withTolerance(set facts.StyleSetting) facts.StyleSetting {
	if limit, ok := set.Value.(normalize.Max); ok {
		set.Value, set.Tokens, set.Origin = limit+limit/10, nil, "max-line-length and the tenth more that B950 allows"
	}
	return set
}

// codes splits a list of checks, which INI files give as one text with comments.
func codes(list *tree.Node) []string {
	var all []string
	for _, text := range list.Strings() {
		for line := range strings.Lines(text) {
			line, _, _ = strings.Cut(line, "#")
			all = append(all, strings.Fields(strings.ReplaceAll(line, ",", " "))...)
		}
	}
	return all
}

// selects reports whether a check is on. Of the prefixes that select and ignore it, the longest decides.
func selects(code string, byDefault bool, selected, ignored []string) bool {
	longest := func(prefixes []string) int {
		length := -1
		for _, prefix := range prefixes {
			if prefix == "ALL" {
				prefix = ""
			}
			if strings.HasPrefix(code, prefix) {
				length = max(length, len(prefix))
			}
		}
		return length
	}
	on, off := longest(selected), longest(ignored)
	return on > off || byDefault && off < 0
}

// readPylint looks in every section, as pylint does.
func readPylint(t *tool.Tool, config configs.Config, out *facts.Set) {
	tables := []*tree.Node{config.Root}
	for _, table := range config.Root.Entries() {
		tables = append(tables, table)
	}
	style := newStyle(t, config)
	var disabled []string
	for _, table := range tables {
		style.Sections = append(style.Sections, readOptions(config.File, table, t.Layout.Options...))
		disabled = append(disabled, codes(table.Get("disable"))...)
	}
	if slices.ContainsFunc(disabled, func(check string) bool {
		return slices.Contains([]string{"line-too-long", "C0301", "C", "format", "all"}, check)
	}) {
		style.Sections = append(style.Sections, facts.Silence(nil))
	}
	out.Add(style)
}
