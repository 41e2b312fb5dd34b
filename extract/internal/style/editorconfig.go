package style

import (
	"fmt"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/editorconfig/editorconfig-core-go/v2"

	"twins/extract/internal/configs"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/support/xslices"
	"twins/internal/syntax/tree"
	"twins/internal/tool"
	"twins/internal/topics"
)

func readEditorConfig(t *tool.Tool, config configs.Config, out *facts.Set) {
	style := newStyle(t, config)
	style.Cascades = config.Root != nil && !config.Root.Get("root").True()
	out.Add(style)
	if config.Root == nil {
		return
	}
	tables := xslices.Filter(config.Root.Children, func(n *tree.Node) bool { return n.Is(tree.Object) })
	for _, table := range tables {
		section := readOptions(config.File, table, t.Layout.Options...)
		if size := table.Get("indent_size"); word(size) == "tab" {
			section.Settings = append(section.Settings, readOptions(config.File, table, tool.Option{Setting: tool.IndentSize, Key: "tab_width"}).Settings...)
		}
		if !isCatchAll(table) {
			section.Globs = []string{table.Key}
			section.Applies = sectionMatcher(config.Dir(), table.Key)
		}
		style.Sections = append(style.Sections, section)
	}
	for i, table := range tables {
		if !isCatchAll(table) {
			reportUndone(config, tables[i:], style.Sections[i:], out)
		}
	}
}

func isCatchAll(table *tree.Node) bool {
	return table.Key == "*" || table.Key == "**" || table.Key == "**/*"
}

// reportUndone reports the settings of the first section that a later catch-all overrides.
func reportUndone(config configs.Config, tables []*tree.Node, sections []facts.StyleSection, out *facts.Set) {
	if !slices.ContainsFunc(tables, isCatchAll) {
		return
	}
	own := config.Files.Own()
	sample := slices.IndexFunc(own, func(name string) bool { return config.Scope().Contains(name) && sections[0].Applies(name) })
	if sample < 0 {
		return
	}
	for key, meant := range tables[0].Entries() {
		last := 0
		for i, table := range tables {
			if table.Get(key) != nil && (isCatchAll(table) || sections[i].Applies(own[sample])) {
				last = i
			}
		}
		winner := tables[last].Get(key)
		if !isCatchAll(tables[last]) || word(winner) == word(meant) {
			continue
		}
		name := "[" + tables[0].Key + "]"
		out.Report(intent.Fault{
			Kind: intent.Shadowed, Topic: topics.Config.Name, Subject: "EditorConfig catch-all",
			Title: "a catch-all section of EditorConfig undoes an earlier one",
			Detail: fmt.Sprintf("The last section that fits a file wins, so %s gets %s = %s, and not the %s that %s asks for.",
				own[sample], key, word(winner), word(meant), name),
			Help: fmt.Sprintf("move [%s] above the other sections", tables[last].Key),
			Reasons: []intent.Reason{
				{Cause: name + " " + key, Text: "has no effect", Place: config.Place(meant.Statement), Layer: intent.Config},
				{Text: "comes later, and wins", Place: config.Place(winner.Statement), Layer: intent.Config},
			},
		})
	}
}

// sectionMatcher returns the test for the glob of a section. The library compiles a glob for each
// name, so most names are decided without it, or once for their extension.
func sectionMatcher(dir, glob string) func(name string) bool {
	ending := glob[strings.LastIndexAny(glob, `*?[]{}\/`)+1:]
	rest, byExtension := strings.CutPrefix(glob, "*.")
	byExtension = byExtension && !strings.ContainsAny(rest, `/.*?[\`)
	if !strings.Contains(glob, "/") {
		glob = "**/" + glob
	}
	glob = "/" + strings.TrimPrefix(glob, "/")
	var known sync.Map
	return func(name string) bool {
		if !strings.HasSuffix(name, ending) {
			return false
		}
		if byExtension {
			name = "name" + path.Ext(name)
		} else if dir != "" {
			name = strings.TrimPrefix(name, dir+"/")
		}
		fits, ok := known.Load(name)
		if !ok {
			fits, _ = editorconfig.FnmatchCase(glob, "/"+name) // A glob that cannot be read fits nothing.
			known.Store(name, fits)
		}
		return fits == true
	}
}
