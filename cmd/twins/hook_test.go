package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/support/testenv"
	"twins/internal/syntax/tree"
)

// twiceStated state one limit twice.
const twiceStated = `
-- repo/CLAUDE.md --
# Rules

🙂 Lines are at most 100 characters long.

Squash before merging a pull request.
-- repo/CONTRIBUTING.md --
- Squash before merging a pull request.
-- repo/.prettierrc --
{"printWidth": 100}
-- repo/notes.txt --
old
`

// afterEdit runs the hook as Claude Code does.
func afterEdit(world *testenv.World, session, file string) string {
	return world.Sh(fmt.Sprintf(`echo '{"session_id": %q, "hook_event_name": "PostToolUse", "tool_input": {"file_path": %q}}' | twins hook`,
		session, filepath.Join(world.Repo, file)))
}

func TestHookTellsOfADifferenceOnce(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, twiceStated).Commit()
	assert.Empty(t, afterEdit(world, "one", "CLAUDE.md"))

	world.Write("repo/.prettierrc", `{"printWidth": 80}`)
	assert.Empty(t, afterEdit(world, "one", "notes.txt"), "the difference is not this edit's")
	var answer struct {
		HookSpecificOutput struct{ HookEventName, AdditionalContext string }
	}
	require.NoError(t, json.Unmarshal([]byte(afterEdit(world, "one", ".prettierrc")), &answer))
	assert.Equal(t, "PostToolUse", answer.HookSpecificOutput.HookEventName)
	assert.Contains(t, answer.HookSpecificOutput.AdditionalContext, "CLAUDE.md:3")
	assert.Empty(t, afterEdit(world, "one", ".prettierrc"))
	assert.NotEmpty(t, afterEdit(world, "another", ".prettierrc"))

	world.Sh("git checkout -q .prettierrc")
	assert.Empty(t, afterEdit(world, "one", ".prettierrc"))
	world.Write("repo/.prettierrc", `{"printWidth": 80}`)
	assert.NotEmpty(t, afterEdit(world, "one", ".prettierrc"), "it was mended in between")

	world.Sh("git commit -qam 'style: narrow'")
	assert.Empty(t, afterEdit(world, "a third", ".prettierrc"))
	assert.Empty(t, world.Sh("git status --porcelain"))
}

func TestHookNeverFails(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, twiceStated)
	assert.Empty(t, afterEdit(world, "one", "CLAUDE.md"), "outside git")
	world.Sh("git init -q")
	assert.Empty(t, afterEdit(world, "one", "CLAUDE.md"), "before the first commit")

	world.Commit().Write("repo/.twins.yaml", "{")
	for _, input := range []string{"", "{}", "nonsense", `{"cwd": "/no/such/folder"}`, `{"tool_input": 3}`} {
		assert.Empty(t, world.Sh("echo '"+input+"' | twins hook --stray word 2>../complaint"), input)
		assert.Contains(t, world.Sh("cat ../complaint"), "the edit was not checked", input)
	}
}

func TestInstallAgentAndUndo(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, twiceStated+"-- repo/.gemini/settings.json --\n{\n  // ours\n  \"ui\": {}\n}\n").Commit()
	assert.Contains(t, world.Sh("twins install --agent"), "The hook is live.")
	assert.Equal(t, " M .gemini/settings.json\n?? .claude/\n", world.Sh("git status --porcelain"), "the project does not use Codex")
	assert.Contains(t, world.Sh("twins install --agent"), ".claude/settings.json runs the hook already")
	assert.Equal(t, world.Sh("cat .claude/settings.json"), readFile(t, "../../plugin/hooks/hooks.json"))
	world.Sh("twins check")

	world.Sh("twins install --gate && twins install --agent --undo")
	assert.Contains(t, world.Sh("cat .claude/settings.json"), "twins gate run")
	assert.Contains(t, world.Sh("twins install --agent --undo"), "No agent runs the hook.")
	world.Sh("twins install --agent && twins install --undo")
	assert.Empty(t, world.Sh("git status --porcelain"))

	world.Write("repo/.codex/hooks.json", "{")
	assert.Contains(t, world.Sh("! twins install --agent"), ".codex/hooks.json: it is not strict JSON")
	assert.NoFileExists(t, filepath.Join(world.Repo, ".claude/settings.json"), "all or nothing")
}

func TestTheEditHookFindsTheProjectsOwnCopy(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, twiceStated+"-- repo/.gitignore --\nnode_modules\n-- repo/.codex/config.toml --\n").Commit()
	world.Sh(`mkdir -p node_modules/.bin src && printf '#!/bin/sh\necho own "$@"\n' >node_modules/.bin/twins && chmod +x node_modules/.bin/twins`)
	assert.Contains(t, world.Sh("twins install --agent"), "The hook is live.")
	world.Sh("twins check")
	for _, file := range []string{".claude/settings.json", ".codex/hooks.json"} {
		settings, err := tree.Parse(tree.JSON, world.Sh("cat "+file))
		require.NoError(t, err)
		command := settings.Get("hooks", "PostToolUse").Items()[0].Get("hooks").Items()[0].Get("command").Str()
		assert.Equal(t, "own hook\n", world.Sh("CLAUDE_PROJECT_DIR=$PWD; cd src; "+command), file)
	}
	world.Sh("rm -r node_modules && twins install --agent --undo")
	assert.Empty(t, world.Sh("git status --porcelain"))
}

func TestTheEditHookIsNotLiveInVoidSettings(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, "-- repo/.claude/settings.json --\n"+`{"permissions": {"allow": "Bash(ls)"}}`).Commit()
	assert.Contains(t, world.Sh("! twins install --agent"), "the agent does not read .claude/settings.json")
}

func TestCheckOfAFileCountsWhatItLeavesOut(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, twiceStated).Commit()
	world.Write("repo/.prettierrc", `{"printWidth": 80}`)
	assert.Equal(t, "No findings in the named files; 1 finding about other files left out.\n", world.Sh("twins check CONTRIBUTING.md"))
}

func readFile(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile(name)
	require.NoError(t, err)
	return string(text)
}
