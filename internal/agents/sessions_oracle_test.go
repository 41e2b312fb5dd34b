package agents_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/agents"
	"twins/internal/agents/agenttest"
	"twins/internal/support/testenv"
)

// These tests hold claims that take more than one call, or another tool, and so fit no table.

const refusingGuard = "#!/bin/sh\ngrep -q victim && exit 2\nexit 0\n"

// survives plays the calls and then `rm` on the file victim, and reports whether that is still there.
func survives(t *testing.T, world *testenv.World, calls ...agenttest.Call) bool {
	t.Helper()
	world.Write("repo/victim", "")
	victim := filepath.Join(world.Repo, "victim")
	got := agenttest.Run(t, world.Commit(), agenttest.Session{
		Agent: agents.Claude, Calls: append(calls, agenttest.Shell(agents.Claude, "rm "+victim)), Args: []string{"--allowedTools", "Skill"},
	})
	require.Len(t, got.Requests, len(calls)+2, got.Output)
	_, err := os.Stat(victim)
	return err == nil
}

func TestClaudeStartsHooksInTheFolderOfItsLastCommand(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]bool{"./guard.sh": false, "$CLAUDE_PROJECT_DIR/guard.sh": true} {
		world := testenv.NewWorld(t, "-- repo/app/a --\n-- repo/guard.sh --\n"+refusingGuard)
		world.Write("repo/.claude/settings.json", `{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "`+command+`"}]}]}}`)
		assert.Equal(t, want, survives(t, world, agenttest.Shell(agents.Claude, "cd app")), command)
	}
}

func TestASkillsHookStartsInTheAgentsFolder(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]bool{"./guard.sh": false, ".claude/skills/care/guard.sh": true} {
		world := testenv.NewWorld(t, "-- repo/.claude/skills/care/guard.sh --\n"+refusingGuard)
		world.Write("repo/.claude/skills/care/SKILL.md", "---\ndescription: Care.\nhooks:\n  PreToolUse:\n    - hooks: [{type: command, command: "+command+"}]\n---\nTake care.\n")
		assert.Equal(t, want, survives(t, world, agenttest.Call{Tool: "Skill", Input: map[string]any{"skill": "care"}}), command)
	}
}

func TestCodexDoesNotStartWithAnUnknownDecision(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, "-- repo/.codex/rules/a.rules --\nprefix_rule(pattern=[\"rm\"], decision=\"deny\")\n").Commit()
	got := agenttest.Run(t, world, agenttest.Session{Agent: agents.Codex})
	assert.NotZero(t, got.Status)
	assert.Contains(t, got.Output, "deny")
}
