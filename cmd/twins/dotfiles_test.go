package main

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/audit"
	"twins/internal/audit/history"
	"twins/internal/support/testenv"
	"twins/internal/support/xslices"
)

func writeStore(world *testenv.World, settings, guard, rules string) {
	world.Write(settings, `{"permissions": {"allow": ["Bash(git push --force *)"], "deny": ["Read(.env)"]},
"hooks": {"PreToolUse": [{"matcher": "Edit", "hooks": [{"type": "command", "command": "~/.claude/hooks/guard.sh"}]}]}}`)
	world.Write(guard, "#!/bin/sh\nexit 0\n")
	world.Write(rules, "Never run `git push --force`.\n")
}

func TestEveryLayoutOfARuleStoreIsOneHome(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ dir, settings, guard, rules, args string }{
		"own repository": {"home/.claude", "settings.json", "hooks/guard.sh", "CLAUDE.md", "../home/.claude"},
		"a clone of it":  {"repo", "settings.json", "hooks/guard.sh", "CLAUDE.md", "--home ."},
		"stow":           {"repo", "claude/.claude/settings.json", "guards/dot-claude/hooks/guard.sh", "claude/.claude/CLAUDE.md", "--home ."},
		"chezmoi":        {"repo", "private_dot_claude/settings.json", "private_dot_claude/hooks/executable_guard.sh", "private_dot_claude/CLAUDE.md.tmpl", "--home ."},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			world := testenv.NewWorld(t, "")
			writeStore(world, c.dir+"/"+c.settings, c.dir+"/"+c.guard, c.dir+"/"+c.rules)
			world.Sh("cd ../" + c.dir + " && git init -q && git add -A && git commit -qm start")
			got := runTwins(t, world, "audit --history "+c.args)
			var result audit.Audit
			require.NoError(t, json.Unmarshal(got.raw, &result))

			assert.Equal(t, audit.Inventory{
				RuleFiles: 1, RuleLines: 1, AgentHooks: audit.Hooks{Listed: 1, CanBlock: 1}, Permissions: audit.Permissions{Allow: 1, Deny: 1},
			}, result.Inventory)
			assert.Equal(t, []int{1, 1, 2}, xslices.Map(result.History.Series, func(series history.Series) int { return series.Now }))
			assert.Equal(t, "drift", got.Findings[0].Kind)
			assert.Equal(t, "start", result.History.Partings[0].Subject, result.History.Partings[0].Unknown)
			assert.Contains(t, xslices.Map(result.Rules, func(rule audit.Rule) string { return rule.Title }), "guard guard.sh")
			for _, record := range result.Records {
				assert.Equal(t, "user", record.Owner, record.Path)
			}
		})
	}
}
