// Package agentsettings reads the hooks and permissions of coding agents.
package agentsettings

import (
	"path"
	"strings"

	"twins/extract/internal/reader"
	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/shell"
	"twins/internal/syntax/tree"
)

// Readers returns the readers of agents' settings.
func Readers() []reader.Reader {
	return []reader.Reader{
		{Name: "Claude Code settings", Files: []string{"**/.claude/settings.json", "**/.claude/settings.local.json", "~/.claude/settings.json"}, Read: readClaude},
		{Name: "Claude Code plugin hooks", Files: []string{"**/.claude-plugin/plugin.json"}, Read: readPlugin},
		{Name: "hooks of skills and subagents", Files: everywhere(".claude/skills/*/SKILL.md", ".claude/agents/**/*.md"), Read: readFrontmatter},
		{Name: "Codex hooks", Files: everywhere(".codex/hooks.json", ".codex/config.toml"), Read: hooksOf(agents.Codex)},
		{Name: "Codex rules", Files: everywhere(".codex/rules/*.rules"), Read: readCodexRules},
		{Name: "Copilot hooks", Files: []string{".github/hooks/*.json", "~/.copilot/hooks/*.json"}, Read: hooksOf(agents.Copilot)},
		{Name: "Cursor hooks", Files: everywhere(".cursor/hooks.json"), Read: hooksOf(agents.Cursor)},
		{Name: "Gemini CLI hooks", Files: everywhere(".gemini/settings.json"), Read: hooksOf(agents.Gemini)},
	}
}

// everywhere returns patterns for the repository's top and the home directory.
func everywhere(names ...string) []string {
	var patterns []string
	for _, name := range names {
		patterns = append(patterns, name, "~/"+name)
	}
	return patterns
}

// The ranks of settings.
const (
	userRank = iota
	projectRank
	localRank
)

func newSettings(agent intent.Tool, file *source.File, root *tree.Node) *facts.AgentSettings {
	settings := &facts.AgentSettings{Agent: agent, Path: file.Path, Root: root, Owner: file.Owner(), Rank: projectRank}
	if source.InHome(file.Path) {
		settings.Rank = userRank
	}
	for _, field := range agents.Of(agent).Settings.Switches {
		if keys, _ := field.Split(); root.Get(keys...).Is(tree.Bool) && settings.HooksOff == nil {
			settings.HooksOff = &facts.Switch{Name: strings.Join(keys, "."), On: launch.Has(root, field) == shell.Yes, Place: root.Get(keys...).Place(file.Path)}
		}
	}
	return settings
}

func readClaude(file *source.File, out *facts.Set) {
	settings := newSettings(agents.Claude, file, file.Tree())
	if !source.InHome(file.Path) {
		settings.Dir = source.Dir(file.Dir())
	}
	if file.Name() == "settings.local.json" {
		settings.Owner, settings.Rank = intent.User, localRank
	}
	out.Add(settings)
	addHooks(settings, settings.Root.Get("hooks"), file, out)

	for key, rules := range settings.Root.Get("permissions").Entries() {
		verdict, ok := map[string]intent.Verdict{"allow": intent.Allow, "ask": intent.Ask, "deny": intent.Refuse}[key]
		if !ok {
			continue
		}
		for _, rule := range rules.Items() {
			out.Add(&facts.Permission{Settings: settings, Verdict: verdict, Rule: rule.Str(), Place: rule.Place(file.Path)})
		}
	}
}

func hooksOf(agent intent.Tool) func(*source.File, *facts.Set) {
	return func(file *source.File, out *facts.Set) {
		settings := newSettings(agent, file, file.Tree())
		out.Add(settings)
		addHooks(settings, settings.Root.Get("hooks"), file, out)
	}
}

// readPlugin reads the hooks that a manifest holds or names, and those at the default place.
func readPlugin(manifest *source.File, out *facts.Set) {
	dir := path.Dir(manifest.Dir())
	add := func(file *source.File) {
		settings := newSettings(agents.Claude, file, file.Tree())
		settings.Plugin, settings.Occasional = dir, true
		out.Add(settings)
		addHooks(settings, settings.Root.Get("hooks"), file, out)
	}
	standard := source.Join(dir, "hooks/hooks.json")
	names := []string{standard}
	declared := manifest.Tree().Get("hooks")
	if declared.Is(tree.Object) {
		add(manifest)
	}
	for _, name := range declared.Strings() {
		if name = source.Join(dir, name); name != standard {
			names = append(names, name)
		}
	}
	for _, name := range names {
		if file, ok := manifest.Files.Open(name); ok {
			add(file)
		}
	}
}

func readFrontmatter(file *source.File, out *facts.Set) {
	end := strings.Index(file.Text, "\n---")
	if !strings.HasPrefix(file.Text, "---\n") || end < 0 || !strings.Contains(file.Text[:end], "\nhooks:") {
		return
	}
	root, err := tree.Parse(tree.YAML, file.Text[:end+1])
	if err != nil {
		return
	}
	settings := newSettings(agents.Claude, file, root)
	settings.Occasional = true
	out.Add(settings)
	addHooks(settings, root.Get("hooks"), file, out)
}
