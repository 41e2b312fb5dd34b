package audit_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/internal/audit"
	"twins/internal/audit/audittest"
	"twins/internal/audit/render"
	"twins/internal/report"
	"twins/internal/support/testenv"
)

const unreadableGuard = `
-- repo/CLAUDE.md --
Never run ` + "`git push --force`" + `.

Never run ` + "`rm -rf`" + `.
-- repo/.claude/settings.json --
{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "python3 $CLAUDE_PROJECT_DIR/.claude/hooks/guard.py"}]}]}}
-- repo/.claude/hooks/guard.py --
from lib.checks import judge
judge()
-- repo/.claude/hooks/other.py --
GIT = "git"
-- repo/.claude/hooks/lib/checks.py --
def judge(): return load("feared.yaml")
-- repo/.claude/hooks/lib/feared.yaml --
- rm
`

func witnesses(a *audit.Audit, kind intent.Kind) []string {
	var all []string
	for _, finding := range a.Report.Findings {
		if finding.Kind == kind {
			all = append(all, finding.Witness)
		}
	}
	return all
}

func TestAnUnknownGuardHasASayOnlyOnWhatItMentions(t *testing.T) {
	world := testenv.NewWorld(t, unreadableGuard).Commit()
	assert.Equal(t, []string{"git push --force"}, witnesses(audittest.Run(t, world, audit.Request{}), intent.Unguarded))

	world.Write("repo/.claude/settings.local.json", `{"permissions": {"deny": ["Bash(git push --force *)", "Bash(rm -rf *)"]}}`)
	assert.Equal(t, []string{"find src -delete", "git push -f origin main"}, slices.Sorted(slices.Values(witnesses(audittest.Run(t, world, audit.Request{}), intent.Bypass))))

	world.Write("repo/.claude/hooks/lib/feared.yaml", "[rm, find, git]")
	assert.Empty(t, witnesses(audittest.Run(t, world, audit.Request{}), intent.Bypass))
}

func TestAnUnknownGuardIsUnknownInEveryFormat(t *testing.T) {
	a := audittest.Run(t, testenv.NewWorld(t, unreadableGuard).Commit(), audit.Request{})
	for _, format := range []report.Format{report.Text, report.Markdown, report.JSON, render.HTML} {
		var page strings.Builder
		require.NoError(t, render.Write(&page, format, a))
		assert.NotRegexp(t, `stops"?:? +0`, page.String(), format)
		assert.Regexp(t, `whether a guard stops it is unknown|"stops": null`, page.String(), format)
	}
}

func TestAStartHookOfUnknownSizeLeavesUnknownRoom(t *testing.T) {
	for command, want := range map[string]*int{"echo hello": new(10_000 - len("hello\n")), "echo hello; primer": nil} {
		world := testenv.NewWorld(t, `
-- repo/.claude/settings.json --
{"hooks": {"SessionStart": [{"hooks": [{"type": "command", "command": "echo hi"}, {"type": "command", "command": "`+command+`"}]}]}}
`).Commit()
		assert.Equal(t, want, audittest.Run(t, world, audit.Request{}).Bill.Context[0].Caps[0].Room, command)
	}
}

func TestAGuardWithCarriageReturnsRefusesNothing(t *testing.T) {
	for command, dead := range map[string]bool{"$CLAUDE_PROJECT_DIR/guard.sh": true, "bash $CLAUDE_PROJECT_DIR/guard.sh": false} {
		world := testenv.NewWorld(t, "-- repo/CLAUDE.md --\nNever run `rm -rf`.\n")
		world.Write("repo/.claude/settings.json", `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "`+command+`"}]}]}}`)
		world.Write("repo/guard.sh", "#!/usr/bin/env bash\r\nif grep -q 'rm -rf'; then\r\n  exit 2\r\nfi\r\n")
		a := audittest.Run(t, world.Commit(), audit.Request{})
		assert.Equal(t, dead, len(witnesses(a, intent.Dead)) > 0, command)
		for _, gate := range a.Bans[0].Gates {
			assert.Nil(t, gate.Stops, command)
		}
	}
}

func TestAHookThatIsLinkedIntoGitsFolderCounts(t *testing.T) {
	for _, script := range []string{"scripts/pre-commit", "scripts/pre-commit.sh", "scripts/lint.sh"} {
		world := testenv.NewWorld(t, "-- repo/"+script+" --\n#!/bin/sh\ngit diff --check\n").Commit()
		assert.Zero(t, audittest.Run(t, world, audit.Request{}).Inventory.GitHooks, script)
		world.Sh("ln -s ../../" + script + " .git/hooks/pre-commit")
		assert.Equal(t, audit.Hooks{Listed: 1, CanBlock: 1}, audittest.Run(t, world, audit.Request{}).Inventory.GitHooks, script)
	}
}
