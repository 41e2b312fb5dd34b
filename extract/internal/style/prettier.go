package style

import (
	"slices"

	"twins/extract/internal/configs"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/tree"
)

func prettierSearch() configs.Search {
	order := slices.Concat(
		[]string{"package.json#prettier", "package.yaml#prettier", ".prettierrc"},
		configs.Named(".prettierrc", "json", "yml", "yaml", "json5"))
	for _, extension := range []string{"js", "ts", "mjs", "mts", "cjs", "cts"} {
		order = append(order, ".prettierrc."+extension, "prettier.config."+extension)
	}
	return configs.Search{Tool: facts.Prettier, Order: append(order, ".prettierrc.toml")}
}

var oxfmtSearch = configs.Search{Tool: facts.Oxfmt, Order: []string{".oxfmtrc.json", ".oxfmtrc.jsonc"}}

var prettierOptions = options{
	{facts.LineWidth, "printWidth", width},
	{facts.IndentStyle, "useTabs", indentStyle},
	{facts.IndentSize, "tabWidth", indentSize},
	{facts.QuoteStyle, "singleQuote", quoteStyle},
	{facts.Semicolons, "semi", semicolons},
}

func readPrettier(config configs.Config, out *facts.Set) {
	out.Add(prettierLike(newStyle(facts.Prettier, config), config))
}

func readOxfmt(config configs.Config, out *facts.Set) {
	out.Add(prettierLike(newStyle(facts.Oxfmt, config), config))
}

func prettierLike(style *facts.Style, config configs.Config) *facts.Style {
	style.UsesEditorConfig = true
	file, root := config.File, config.Root
	if root.Is(tree.String) {
		shared, ok := relative(file, root)
		if !ok || !shared.Tree().Is(tree.Object) {
			style.Sections = append(style.Sections, unreadPreset(file, root))
			return style
		}
		file, root = shared, shared.Tree()
	}
	in := filter{dir: config.Dir()}
	style.Sections = append(style.Sections, prettierSection(file, root))
	for _, override := range root.Get("overrides").Items() {
		section := prettierSection(file, override.Get("options"))
		style.Sections = append(style.Sections, in.only(section, override.Get("files"), override.Get("excludeFiles")))
	}
	style.Sections = append(style.Sections,
		in.ignoring(ignoreFile(config.File, ".prettierignore")...), in.ignoring(root.Get("ignorePatterns").Strings()...))
	return style
}

func prettierSection(file *source.File, table *tree.Node) facts.StyleSection {
	if table.Get("requirePragma").True() {
		return facts.Silence(nil)
	}
	return prettierOptions.section(file, table)
}
