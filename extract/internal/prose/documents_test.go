package prose

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/internal/facts"
	"twins/internal/source/sourcetest"
	"twins/internal/syntax/markup"
)

func described(t *testing.T, archive string) []string {
	t.Helper()
	var lines []string
	for _, doc := range documents(sourcetest.Files(t, archive)) {
		loading := [...]string{"never", "always", "on-path", "on-demand", "manually"}[doc.Loading]
		lines = append(lines, strings.TrimSpace(fmt.Sprintf("%s %s %s %s", doc.Path, doc.Role, loading, doc.Scope)))
	}
	return lines
}

func TestAgentFilesAndTheirScopes(t *testing.T) {
	assert.Equal(t, []string{
		".claude/rules/api.md agent-rules on-path api/**",
		".claude/skills/ship/SKILL.md skill on-demand",
		".claude/skills/ship/steps.md skill on-demand",
		".cursor/rules/all.mdc agent-rules always",
		".cursor/rules/plain.md agent-rules never",
		".github/instructions/any.instructions.md agent-rules on-path",
		".kiro/steering/rare.md agent-rules manually",
		".roo/rules/a.md agent-rules always",
		"CLAUDE.md agent-rules always",
		"ai/a.md agent-rules always",
		"ai/b.md agent-rules always",
		"docs/errors.md guide on-demand",
		"web/AGENTS.md agent-rules on-path web/",
		"~/.claude/CLAUDE.md agent-rules always",
	}, described(t, `
-- home/.claude/CLAUDE.md --
-- repo/CLAUDE.md --
@ai/a.md and @missing.md. See [errors](docs/errors.md), and [the plan](docs/plans/next.md).
-- repo/ai/a.md --
@b.md
-- repo/ai/b.md --
@a.md
-- repo/docs/errors.md --
-- repo/docs/plans/next.md --
-- repo/web/AGENTS.md --
-- repo/.claude/rules/api.md --
---
paths: ["api/**"]
---
-- repo/.claude/skills/ship/SKILL.md --
See [steps](steps.md).
-- repo/.claude/skills/ship/steps.md --
-- repo/.claude/skills/bought/SKILL.md --
-- repo/.claude/skills/licensed/SKILL.md --
-- repo/.claude/skills/licensed/LICENSE.txt --
-- repo/skills-lock.json --
{"skills": {"bought": {"sourceType": "github"}}}
-- repo/.cursor/rules/all.mdc --
---
globs: *.ts
alwaysApply: true
---
-- repo/.cursor/rules/plain.md --
-- repo/.github/instructions/any.instructions.md --
---
applyTo: "**"
---
-- repo/.kiro/steering/rare.md --
---
inclusion: manual
---
-- repo/.roo/rules/a.md --
-- repo/templates/app/CLAUDE.md --
`))
}

func TestGlobsThatAreNoYAML(t *testing.T) {
	docs := documents(sourcetest.Files(t, "-- repo/web/.cursor/rules/ts.mdc --\n---\nglobs: *.{ts,tsx}, src/\n---\n"))
	assert.Equal(t, []string{"web/**/*.{ts,tsx}", "web/src/**"}, docs[0].Scope.Globs)
}

func TestGuides(t *testing.T) {
	assert.Equal(t, []string{
		".github/PULL_REQUEST_TEMPLATE.md pull-request-template never",
		".gitmessage commit-template never",
		"README.md readme never",
		"api/CONTRIBUTING.md guide never api/",
		"docs/development/hooks.md guide never",
		"docs/git-workflow.rst guide never",
		"packages/docs/contributing.md guide never",
	}, described(t, `
-- repo/README.md --
-- repo/CHANGELOG.md --
-- repo/.gitmessage --
-- repo/.github/PULL_REQUEST_TEMPLATE.md --
-- repo/api/CONTRIBUTING.md --
-- repo/docs/git-workflow.rst --
-- repo/docs/development/hooks.md --
-- repo/docs/tutorials/commits.md --
-- repo/docs/testing-plan.md --
-- repo/docs/install.md --
-- repo/packages/docs/contributing.md --
-- repo/message.txt --
`))
}

func TestPagesThatStateNoRule(t *testing.T) {
	t.Parallel()
	for _, page := range []struct {
		name, text string
		counts     bool
	}{
		{"SETUP_COMPLETE.md", "", false},
		{"README2.md", "", false},
		{"README.de.md", "", true},
		{"README.windows.md", "# Windows\n\nAdd it to your project.", true},
		{"README_IMPORTS.md", "# 🔧 Import repair report", false},
		{"docs/testing.md", "# Testing set-up: summary", false},
		{"docs/testing.md", "# Complete testing guide", true},
		{"docs/testing.md", "# Testing\n\n**Date:** 2025-03-01", false},
		{"docs/testing.md", "# Testing\n\n**Last updated:** 2025-03-01", true},
		{"docs/coding-standards.md", "# Standards\n\n**Date:** 2025-03-01", true},
		{"docs/development.md", "# Development\n\n> ⚠️ **Deprecated:** see the wiki.", false},
		{"docs/development.md", "# Development (archived)", false},
		{"docs/development.md", "This guide is out of date.", false},
		{"docs/development.md", "---\nstatus: superseded\n---\n# Development", false},
		{"docs/development.md", "# Development\n\nDeprecated functions stay for one release.", true},
		{"docs/development.md", "# Development\n\n## Deprecated\n", true},
		{"docs/setup.md", "# Set-up\n\nHow to add the client to your app.", false},
		{"docs/setup.md", "# Set-up\n\nClone this repository.", true},
		{"docs/plugin-development.md", "", false},
		{"plugin/docs/plugin-development.md", "", true},
		{"docs/user-guide/contributing.md", "", true},
		{"docs/blog/contributing.md", "", false},
		{"docs/setup.mdx", "", false},
		{".claude/commands/trellis/finish.md", "", false},
		{".claude/skills/review/SKILL.md", "---\norigin: some-pack\n---\n", false},
		{".claude/skills/review/SKILL.md", "---\nname: review\n---\n", true},
		{"site.backup/CLAUDE.md", "", false},
	} {
		docs := described(t, "-- repo/"+page.name+" --\n"+page.text+"\n")
		assert.Equal(t, page.counts, len(docs) == 1, "%s: %s", page.name, page.text)
	}
}

func TestOfASiteOnlyThePagesForContributorsCount(t *testing.T) {
	t.Parallel()
	assert.Equal(t, []string{
		"AGENTS.md agent-rules always",
		"docs/contributing.md guide never",
		"docs/dev/setup.md guide never",
		"docs/release-process.md guide never",
	}, described(t, `
-- repo/mkdocs.yml --
-- repo/AGENTS.md --
Keep [the first steps](docs/first-steps.md) up to date.
-- repo/docs/first-steps.md --
-- repo/docs/setup.md --
-- repo/docs/workflows.md --
-- repo/docs/contributing.md --
-- repo/docs/dev/setup.md --
-- repo/docs/release-process.md --
`))
}

func TestAPacksRulesAreLoadedAndStateNothing(t *testing.T) {
	t.Parallel()
	const rule = "Never run `git stash`.\n"
	var found facts.Set
	readAll(sourcetest.Files(t, "-- repo/.claude/rules/moai/git.md --\n"+rule+"-- repo/.claude/rules/team/git.md --\n"+rule), nil, &found)
	assert.Len(t, facts.All[*facts.Document](&found), 2)
	if assert.Len(t, found.Records, 1) {
		assert.Equal(t, ".claude/rules/team/git.md", found.Records[0].Place.Path)
	}
}

func TestPastedManual(t *testing.T) {
	t.Parallel()
	long := markup.New(strings.Repeat("Run `npm run dev`.\n", longestOwnRule/10), markup.Markdown)
	for name, want := range map[string]bool{".cursor/rules/router.mdc": true, "AGENTS.md": false} {
		doc := &document{Document: &facts.Document{Path: name, Role: facts.AgentRules, Markup: long}}
		assert.Equal(t, want, isPastedManual(doc), name)
	}
}
