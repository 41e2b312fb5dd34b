package style

import (
	"slices"
	"strings"

	"twins/extract/internal/configs"
	"twins/internal/facts"
	"twins/internal/syntax/tree"
	"twins/internal/topics"
	"twins/normalize"
)

var (
	blackSearch  = configs.Search{Tool: facts.Black, Order: []string{"pyproject.toml#tool.black"}}
	flake8Search = configs.Search{Tool: facts.Flake8, Order: []string{"setup.cfg#flake8", "tox.ini#flake8", ".flake8#flake8"}}
	isortSearch  = configs.Search{Tool: facts.Isort, Order: []string{
		".isort.cfg#settings", ".isort.cfg#isort", "pyproject.toml#tool.isort", "setup.cfg#isort", "setup.cfg#tool:isort", "tox.ini#isort",
	}}
	pylintSearch = configs.Search{Tool: facts.Pylint, Format: tree.INI, Order: []string{
		"pylintrc", "pylintrc.toml#tool.pylint", ".pylintrc", ".pylintrc.toml#tool.pylint",
		"pyproject.toml#tool.pylint", "setup.cfg#pylint.*", "tox.ini#pylint.*",
	}}
)

var blackOptions = options{
	{facts.LineWidth, "line-length", width},
	{facts.QuoteStyle, "skip-string-normalization", either(nil, "true 1", topics.DoubleQuotes, "false 0")},
}

func readBlack(config configs.Config, out *facts.Set) {
	out.Add(newStyle(facts.Black, config, blackOptions.section(config.File, config.Root)))
}

var (
	maxLineLength = options{{facts.LineWidth, "max-line-length", width}}
	flake8Quotes  = options{{facts.QuoteStyle, "inline-quotes", quoteStyle}}
)

func readFlake8(config configs.Config, out *facts.Set) {
	list := func(key string) []string {
		return codes(config.Root.First(key, strings.ReplaceAll(key, "-", "_")))
	}
	selected, ignored := slices.Concat(list("select"), list("extend-select")), slices.Concat(list("ignore"), list("extend-ignore"))
	section := maxLineLength.section(config.File, config.Root)
	switch {
	case selects("E501", list("select") == nil, selected, ignored):
	case selects("B950", false, selected, ignored) && slices.ContainsFunc(selected, func(code string) bool { return strings.HasPrefix(code, "B9") }) &&
		len(section.Settings) > 0:
		section.Settings[0] = withTolerance(section.Settings[0])
	default:
		section = facts.Silence(nil)
	}
	out.Add(newStyle(facts.Flake8, config, section, flake8Quotes.section(config.File, config.Root)))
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

func readIsort(config configs.Config, out *facts.Set) {
	section := options{{facts.LineWidth, "line-length", width}}.section(config.File, config.Root)
	// With one import a line, the width only says when even that is wrapped.
	if config.Root.Get("force_single_line").True() {
		section = facts.Silence(nil)
	}
	out.Add(newStyle(facts.Isort, config, section))
}

// readPylint looks in every section, as pylint does.
func readPylint(config configs.Config, out *facts.Set) {
	tables := []*tree.Node{config.Root}
	for _, table := range config.Root.Entries() {
		tables = append(tables, table)
	}
	style := newStyle(facts.Pylint, config)
	var disabled []string
	for _, table := range tables {
		style.Sections = append(style.Sections, maxLineLength.section(config.File, table))
		disabled = append(disabled, codes(table.Get("disable"))...)
	}
	if slices.ContainsFunc(disabled, func(check string) bool {
		return slices.Contains([]string{"line-too-long", "C0301", "C", "format", "all"}, check)
	}) {
		style.Sections = append(style.Sections, facts.Silence(nil))
	}
	out.Add(style)
}
