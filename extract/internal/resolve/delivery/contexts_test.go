package delivery_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/extract"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source/sourcetest"
)

const twoAgents = `
-- repo/CLAUDE.md --
<!-- for people -->
@AGENTS.md
-- repo/AGENTS.md --
Be brief.
-- repo/.codex/config.toml --
project_doc_max_bytes = 1000
-- repo/.claude/rules/sql.md --
---
paths: ["*.sql"]
---
Name keys.
-- repo/.claude/skills/ship/SKILL.md --
---
description: Ships it
---
Tag it.
-- repo/.claude/settings.json --
{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "echo ready; uptime"}]}]}}
`

func contextsOf(t *testing.T, options extract.Options) map[intent.Tool][]string {
	t.Helper()
	files := sourcetest.Files(t, twoAgents)
	found := extract.Facts(files, options)
	when := map[facts.Loading]string{facts.LoadedAlways: "always", facts.LoadedOnPath: "on path", facts.LoadedOnDemand: "on demand"}
	contexts := map[intent.Tool][]string{}
	for _, context := range facts.All[*facts.Context](found) {
		for _, load := range context.Loads {
			var line strings.Builder
			fmt.Fprintf(&line, "%s: %s %s %q", when[load.Loading], load.Kind, load.Place.Path, load.Text)
			if load.Partial {
				line.WriteString(" and more")
			}
			for _, budget := range load.Budgets {
				fmt.Fprintf(&line, ", room for %d %s", budget.Room(), budget.Unit)
			}
			contexts[context.Agent] = append(contexts[context.Agent], line.String())
		}
	}
	return contexts
}

func TestContexts(t *testing.T) {
	assert.Equal(t, map[intent.Tool][]string{
		"claude": {
			`always: listing .claude/skills/ship/SKILL.md "Ships it", room for 1528 characters`,
			`always: hook-output .claude/settings.json "ready\n" and more, room for 9994 characters`,
			`always: rules CLAUDE.md "@AGENTS.md\n"`,
			`always: import AGENTS.md "Be brief.\n"`,
			`on path: rules .claude/rules/sql.md "Name keys.\n"`,
			`on demand: body .claude/skills/ship/SKILL.md "Tag it.\n"`,
		},
		"codex": {`always: rules AGENTS.md "Be brief.\n", room for 990 bytes`},
	}, contextsOf(t, extract.Options{Notes: true}))
}

func TestContextsAreLeftOutWithoutNotes(t *testing.T) {
	assert.Empty(t, contextsOf(t, extract.Options{}))
}
