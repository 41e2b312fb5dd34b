package delivery

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"twins/extract/internal/agentsettings"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/syntax/tree"
)

// addContexts states what each agent in use takes in.
func (s *survey) addContexts() {
	used := map[intent.Tool]bool{}
	for agent := range s.capped {
		used[agent] = true
	}
	for _, settings := range facts.All[*facts.AgentSettings](s.found) {
		if !settings.Occasional && settings.Dir == "" {
			used[settings.Agent] = true
		}
	}
	for _, doc := range s.docs {
		if doc.Agent != "" && doc.Loading != facts.NotLoaded {
			used[doc.Agent] = true
		}
		for _, agent := range importers {
			if s.starts(agent, doc) {
				used[agent.agent] = true
			}
		}
	}
	if len(used) == 0 && s.named["AGENTS.md"] != nil {
		used[facts.AnyAgent] = true
	}
	for _, agent := range slices.Sorted(maps.Keys(used)) {
		if loads := s.loadsOf(agent); loads != nil {
			s.found.Add(&facts.Context{Agent: agent, Loads: loads})
		}
	}
}

// isFor reports whether an agent finds a document by one of its names.
func (s *survey) isFor(agent intent.Tool, doc *facts.Document) bool {
	switch {
	case agent == codex && doc.Role == facts.AgentRules:
		return slices.ContainsFunc(namesOf(doc), s.codexReads)
	case agent == claude && doc.Role == facts.Subagent && lackedKeys(doc) != nil, agent == claude && doc.Role == facts.Skill && !slices.ContainsFunc(namesOf(doc), isSkillOfClaude):
		return false
	}
	return doc.Agent == agent && doc.Referrer == nil || slices.ContainsFunc(namesOf(doc), func(name string) bool {
		switch base := path.Base(name); {
		case strings.Contains("/"+name, "/."+string(agent)+"/"):
			return doc.Referrer == nil
		case base == "CLAUDE.md" || base == "CLAUDE.local.md":
			return agent == claude
		case base == "GEMINI.md":
			return agent == gemini
		case base == "AGENTS.md":
			return !source.InHome(name) && !strings.HasPrefix(name, ".") && s.readsAgentsFile(agent)
		}
		return agent != claude && strings.Contains("/"+name, "/.agents/skills/")
	})
}

func (s *survey) readsAgentsFile(agent intent.Tool) bool {
	switch agent {
	case claude:
		return s.claudeFile() == nil || slices.ContainsFunc(agentsettings.ClaudeSetting(s.files, "pluginConfigs"), func(configs *tree.Node) bool {
			return configs.Get("agents-md@builtin", "options", "instructionFiles").Str() == "claude-md-and-agents-md"
		})
	case gemini:
		return strings.Contains(s.files.Text(".gemini/settings.json"), "AGENTS.md")
	}
	return true
}

// claudeFile returns the rule file that keeps Claude Code from AGENTS.md, or nil.
func (s *survey) claudeFile() *facts.Document {
	return cmp.Or(s.named["CLAUDE.md"], s.named[".claude/CLAUDE.md"], s.named["CLAUDE.local.md"])
}

// listed returns when the description of a document is loaded.
func listed(doc *facts.Document) facts.Loading {
	if doc.Scope.Dir != "" {
		return facts.LoadedOnPath
	}
	return facts.LoadedAlways
}

// A tally collects the loads of one agent.
type tally struct {
	*survey

	agent intent.Tool
	loads []facts.Load
	seen  map[piece]bool
}

// A piece is a file after links, or its description.
type piece struct {
	file    string
	listing bool
}

func (s *survey) loadsOf(agent intent.Tool) []facts.Load {
	t := &tally{survey: s, agent: agent, seen: map[piece]bool{}}
	for _, load := range s.capped[agent] {
		t.add(load)
	}
	docs := xslices.Filter(s.docs, func(doc *facts.Document) bool { return doc.Loading != facts.NotLoaded && s.isFor(agent, doc) })
	// What is loaded always comes first, so that a file which also comes on demand counts as the former.
	for _, loading := range [...]facts.Loading{facts.LoadedAlways, facts.LoadedOnPath, facts.LoadedOnDemand, facts.LoadedManually} {
		group := xslices.Filter(docs, func(doc *facts.Document) bool { return doc.Loading == loading })
		for _, doc := range group {
			t.addDocument(doc)
		}
		t.addImports(group, loading)
	}
	slices.SortStableFunc(t.loads, func(a, b facts.Load) int { return cmp.Compare(a.Loading, b.Loading) })
	return t.loads
}

func (t *tally) add(load facts.Load) {
	info, _ := t.files.Stat(load.Place.Path)
	key := piece{info.Real, load.Kind == facts.Listing}
	if load.Kind == facts.HookOutput || !t.seen[key] && load.Text != "" {
		t.seen[key] = true
		t.loads = append(t.loads, load)
	}
}

func (t *tally) textOf(doc *facts.Document) string {
	if t.agent == claude {
		return visible(doc.Markup)
	}
	return doc.Markup.Text
}

func (t *tally) addDocument(doc *facts.Document) {
	load := facts.Load{Kind: facts.RuleFile, Place: t.files.Top(doc.Path), Loading: doc.Loading, Text: t.textOf(doc)}
	if doc.Role.ForOneTask() {
		load.Kind = facts.Body
	}
	_, _, hidden := keyIn(doc.Markup, "disable-model-invocation")
	if doc.Loading == facts.LoadedOnDemand || t.agent == claude && doc.Role == facts.AgentCommand && !hidden {
		listing := facts.Load{Kind: facts.Listing, Place: load.Place, Loading: listed(doc), Text: description(doc.Markup)}
		if t.agent == codex && doc.Role == facts.Skill {
			listing.Text = path.Base(path.Dir(doc.Path)) // it lists names alone
		}
		t.add(listing)
	}
	t.add(load)
}

func (t *tally) addImports(roots []*facts.Document, loading facts.Loading) {
	for _, agent := range importers {
		if agent.agent != t.agent {
			continue
		}
		agent.follow(roots, func(from *facts.Document, imported facts.Import, hop int) {
			text, err := t.files.Read(imported.Path)
			if imported.Document != nil {
				text = t.textOf(imported.Document)
			}
			if err == nil && hop <= agent.hops && agent.skips(from, imported) == "" {
				t.add(facts.Load{Kind: facts.ImportedFile, Place: t.files.Top(imported.Path), Loading: loading, Text: text})
			}
		})
	}
}
