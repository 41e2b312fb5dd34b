package prose

import (
	"cmp"
	"iter"
	"path"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
)

// A convention is a place where an agent looks for rules.
type convention struct {
	// at is the end of a file's path or, if it ends in a slash, a folder. What precedes it is the folder governed.
	at string
	// suffix is how the names of the files in such a folder end.
	suffix string

	agent intent.Tool
	role  facts.Role
	// loading tells when a file is loaded. Nil means by its role and folder alone.
	loading loadingRule
}

// conventions are tried in order.
var conventions = []convention{
	{at: ".claude/CLAUDE.md", agent: "claude", role: facts.AgentRules},
	{at: "CLAUDE.md", agent: "claude", role: facts.AgentRules},
	{at: "CLAUDE.local.md", agent: "claude", role: facts.AgentRules},
	{at: ".claude/rules/", suffix: ".md", agent: "claude", role: facts.AgentRules, loading: byPaths},
	{at: ".claude/skills/", suffix: "/skill.md", agent: "claude", role: facts.Skill},
	{at: ".claude/commands/", suffix: ".md", agent: "claude", role: facts.AgentCommand},
	{at: ".claude/agents/", suffix: ".md", agent: "claude", role: facts.Subagent},

	{at: ".codex/AGENTS.md", agent: "codex", role: facts.AgentRules},
	{at: ".codex/AGENTS.override.md", agent: "codex", role: facts.AgentRules},
	{at: "AGENTS.override.md", agent: "codex", role: facts.AgentRules},
	{at: ".codex/prompts/", suffix: ".md", agent: "codex", role: facts.AgentCommand},
	{at: ".config/opencode/AGENTS.md", agent: "opencode", role: facts.AgentRules},
	{at: "AGENTS.md", role: facts.AgentRules},
	{at: "AGENTS.local.md", role: facts.AgentRules},
	{at: "AGENT.md", role: facts.AgentRules},

	{at: ".cursorrules", agent: "cursor", role: facts.AgentRules},
	{at: ".cursor/rules/", suffix: ".mdc", agent: "cursor", role: facts.AgentRules, loading: byCursorKeys},
	{at: ".cursor/rules/", suffix: ".md", agent: "cursor", role: facts.AgentRules, loading: passedOver},

	{at: ".github/copilot-instructions.md", agent: "copilot", role: facts.AgentRules},
	{at: ".copilot/copilot-instructions.md", agent: "copilot", role: facts.AgentRules},
	{at: ".github/instructions/", suffix: ".instructions.md", agent: "copilot", role: facts.AgentRules, loading: byApplyTo},
	{at: ".github/prompts/", suffix: ".md", agent: "copilot", role: facts.AgentCommand},
	{at: ".github/agents/", suffix: ".md", agent: "copilot", role: facts.Subagent},

	{at: ".gemini/GEMINI.md", agent: "gemini", role: facts.AgentRules},
	{at: "GEMINI.md", agent: "gemini", role: facts.AgentRules},
	{at: ".gemini/styleguide.md", agent: "gemini", role: facts.Guide},

	{at: ".qwen/QWEN.md", agent: "qwen", role: facts.AgentRules},
	{at: "QWEN.md", agent: "qwen", role: facts.AgentRules},
	{at: "WARP.md", agent: "warp", role: facts.AgentRules},

	{at: ".windsurfrules", agent: "windsurf", role: facts.AgentRules},
	{at: ".windsurf/rules/", suffix: ".md", agent: "windsurf", role: facts.AgentRules, loading: byTrigger},
	{at: ".devin/rules/", suffix: ".md", agent: "windsurf", role: facts.AgentRules, loading: byTrigger},
	{at: ".codeium/windsurf/memories/global_rules.md", agent: "windsurf", role: facts.AgentRules},

	{at: ".clinerules", agent: "cline", role: facts.AgentRules},
	{at: ".clinerules/workflows/", suffix: ".md", agent: "cline", role: facts.AgentCommand},
	{at: ".clinerules/", suffix: ".md", agent: "cline", role: facts.AgentRules, loading: byPaths},
	{at: ".clinerules/", suffix: ".txt", agent: "cline", role: facts.AgentRules},
	{at: "Documents/Cline/Rules/", suffix: ".md", agent: "cline", role: facts.AgentRules, loading: byPaths},

	{at: ".kiro/steering/", suffix: ".md", agent: "kiro", role: facts.AgentRules, loading: byInclusion},
	{at: ".junie/guidelines.md", agent: "junie", role: facts.AgentRules},
}

// RuleFiles yields each agent with each pattern of its rule files, for the manual.
func RuleFiles() iter.Seq2[string, string] {
	return func(yield func(agent, pattern string) bool) {
		for _, c := range conventions {
			pattern := c.at
			if c.suffix != "" {
				pattern += "**/*" + c.suffix
			}
			if !yield(cmp.Or(string(c.agent), "several"), pattern) {
				return
			}
		}
	}
}

// borrowedLayouts are the folders that other agents keep in a hidden folder of their own, as in ".roo/rules/".
var borrowedLayouts = []convention{
	{at: "rules/", suffix: ".md", role: facts.AgentRules, loading: byPaths},
	{at: "skills/", suffix: "/skill.md", role: facts.Skill},
	{at: "commands/", suffix: ".md", role: facts.AgentCommand},
	{at: "command/", suffix: ".md", role: facts.AgentCommand},
}

// conventionOf returns the convention that a file follows, and the folder that it governs.
func conventionOf(name string) (found convention, dir string, ok bool) {
	for _, c := range conventions {
		if dir, ok := c.match(name); ok {
			return c, dir, true
		}
	}
	dir, hidden, ok := strings.Cut("/"+name, "/.")
	if !ok {
		return convention{}, "", false
	}
	tool, rest, _ := strings.Cut(strings.TrimPrefix(hidden, "config/"), "/")
	for _, c := range borrowedLayouts {
		if above, ok := c.match(rest); ok && above == "" {
			if tool != "agents" {
				c.agent = intent.Tool(tool)
			}
			return c, strings.TrimPrefix(dir, "/"), true
		}
	}
	return convention{}, "", false
}

func (c convention) match(name string) (dir string, ok bool) {
	var before string
	if c.suffix == "" {
		before, ok = strings.CutSuffix(name, c.at)
	} else if before, _, ok = strings.Cut(name, c.at); ok {
		// A README among rules describes the folder.
		ok = strings.HasSuffix(strings.ToLower(name), c.suffix) && !strings.EqualFold(path.Base(name), "readme.md")
	}
	if !ok || before != "" && !strings.HasSuffix(before, "/") {
		return "", false
	}
	return source.Dir(before), true
}
