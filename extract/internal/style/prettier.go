package style

import (
	"slices"
	"strings"

	"twins/extract/internal/configs"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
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
		var table *tree.Node
		if ok {
			table = shared.Module(nil)
		}
		if !table.Is(tree.Object) {
			style.Sections = append(style.Sections, unreadPreset(file, root))
			return style
		}
		file, root = shared, table
	}
	in := filter{dir: config.Dir()}
	style.Sections = append(style.Sections, prettierSection(file, root))
	for _, override := range root.Get("overrides").Items() {
		section := prettierSection(file, override.Get("options"))
		files, excluded := override.Get("files"), override.Get("excludeFiles")
		// Where the files are picked by bare name, so are the exceptions, and one that names a folder fits nothing.
		if !slices.ContainsFunc(files.Strings(), namesFolder) && excluded.Known() {
			excluded = &tree.Node{Kind: tree.List, Children: slices.DeleteFunc(slices.Clone(excluded.OneOrMany()),
				func(pattern *tree.Node) bool { return namesFolder(strings.TrimPrefix(pattern.Str(), "**/")) })}
		}
		style.Sections = append(style.Sections, in.only(section, files, excluded))
	}
	style.Sections = append(style.Sections,
		in.ignoring(ignoreFile(config.File, ".prettierignore")...), in.ignoring(root.Get("ignorePatterns").Strings()...))
	return style
}

func namesFolder(pattern string) bool { return strings.Contains(pattern, "/") }

func prettierSection(file *source.File, table *tree.Node) facts.StyleSection {
	if table.Get("requirePragma").True() {
		return facts.Silence(nil)
	}
	return prettierOptions.section(file, table)
}
