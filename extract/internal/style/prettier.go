package style

import (
	"slices"
	"strings"

	"twins/extract/internal/configs"
	"twins/internal/facts"
	"twins/internal/support/xslices"
	"twins/internal/syntax/tree"
	"twins/internal/tool"
)

func readPrettier(t *tool.Tool, config configs.Config, out *facts.Set) {
	style := newStyle(t, config)
	out.Add(style)
	file, root := config.File, config.Root
	if root.Is(tree.String) {
		shared, ok := relative(file, root)
		var options *tree.Node
		if ok {
			options = shared.Module(nil)
		}
		if !options.Is(tree.Object) {
			style.Sections = append(style.Sections, unreadPreset(file, root))
			return
		}
		file, root = shared, options
	}
	in := filter{dir: config.Dir()}
	style.Sections = append(style.Sections, table(t, file, root))
	for _, override := range root.Get("overrides").Items() {
		section := table(t, file, override.Get("options"))
		files, excluded := override.Get("files"), override.Get("excludeFiles")
		// Where the files are picked by bare name, so are the exceptions, and one that names a folder fits nothing.
		if !slices.ContainsFunc(files.Strings(), namesFolder) && excluded.Known() {
			excluded = &tree.Node{Kind: tree.List, Children: xslices.Without(excluded.OneOrMany(),
				func(pattern *tree.Node) bool { return namesFolder(strings.TrimPrefix(pattern.Str(), "**/")) })}
		}
		style.Sections = append(style.Sections, in.only(section, files, excluded))
	}
	style.Sections = append(style.Sections, ignored(t, config, root))
}

func namesFolder(pattern string) bool { return strings.Contains(pattern, "/") }
