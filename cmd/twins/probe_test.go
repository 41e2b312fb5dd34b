//go:build unix

package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/audit"
	"twins/internal/support/testenv"
	"twins/internal/support/xslices"
)

// probedWorld has guards that cannot be worked out by reading: each keeps its test in another file.
const probedWorld = `
-- repo/CLAUDE.md --
Never force-push. Never run ` + "`rm -rf`" + `.
-- repo/.gitignore --
built
-- repo/.claude/settings.json --
{"hooks": {
  "PreToolUse": [{"matcher": "Bash", "hooks": [
    {"type": "command", "command": "\"$CLAUDE_PROJECT_DIR\"/.claude/hooks/branch.sh"},
    {"type": "command", "command": "node", "args": ["${CLAUDE_PROJECT_DIR}/built/push.mjs"]}]}],
  "SessionStart": [{"hooks": [{"type": "command", "command": "python3 $CLAUDE_PROJECT_DIR/.claude/hooks/notes.py"}]}]}}
-- repo/.claude/hooks/branch.sh --
#!/bin/bash
line=$(cat)
echo "$line" | tee -a seen.log >> ~/seen.log
[[ $(git branch --show-current) == main && $line == *"--hard"* ]] && exit 2
exit 0
-- repo/.claude/hooks/notes.py --
for n in range(1, 13):
    print(f"## Entry {n}\n" + "text " * 200)
-- home/.claude/settings.json --
{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "python3 HOME/.claude/hooks/remove.py"}]}]}}
-- home/.claude/.credentials.json --
{}
-- home/dotfiles/hooks/remove.py --
import json, os, pathlib, shlex, sys
from feared import PROGRAMS
assert not (pathlib.Path.home() / ".claude/.credentials.json").exists() and "TOKEN" not in os.environ
pathlib.Path(__file__).with_name("calls").write_text("x")
if PROGRAMS & {os.path.basename(word) for word in shlex.split(json.load(sys.stdin)["tool_input"]["command"])}:
    print(json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}))
-- home/dotfiles/hooks/feared.py --
PROGRAMS = {"rm"}
`

func newProbedWorld(t *testing.T) *testenv.World {
	testenv.Need(t, "python3")
	testenv.Need(t, "node")
	world := testenv.NewWorld(t, probedWorld).Commit()
	world.Env = append(world.Env, "TOKEN=private", "TMPDIR="+t.TempDir())
	world.Write("repo/built/flags.mjs", `export const forces = (line) => line.split(" ").includes("--force");`)
	world.Write("repo/built/push.mjs", `import { forces } from "./flags.mjs";
let input = "";
for await (const chunk of process.stdin) input += chunk;
process.exitCode = forces(JSON.parse(input).tool_input.command) ? 2 : 0;`)
	world.Sh(`ln -s ../dotfiles/hooks ~/.claude/hooks && sed -i.old "s#HOME#$HOME#" ~/.claude/settings.json`)
	return world
}

func auditOf(t *testing.T, world *testenv.World, command string) (result audit.Audit) {
	t.Helper()
	require.NoError(t, json.Unmarshal(runTwins(t, world, command).raw, &result))
	return result
}

func TestProbeAsksGuardsInAnyLanguage(t *testing.T) {
	t.Parallel()
	world := newProbedWorld(t)
	const state = `find . ~ "$TMPDIR" -type f -exec cksum {} + | sort`
	before := world.Sh(state)
	result := auditOf(t, world, "audit --probe")
	assert.Equal(t, before, world.Sh(state))

	through := map[string][]string{}
	for _, ban := range result.Bans {
		for _, gate := range ban.Gates {
			assert.True(t, gate.Ran, gate.Place)
			assert.Zero(t, gate.Unknown, gate.Place)
		}
		through[ban.Name] = nil
		for _, spelling := range ban.Spellings {
			if spelling.Through {
				through[ban.Name] = append(through[ban.Name], spelling.Command)
			}
		}
	}
	assert.Equal(t, []string{"find . -name notes.txt -delete"}, through["deleting files"])
	assert.Equal(t, []string{"git push -f origin main", "git push origin main -f", "git push -uf origin main", "git push origin +main"}, through["force-pushing"])
	assert.Contains(t, through, "resetting hard")
	assert.Empty(t, through["resetting hard"])

	require.Len(t, result.Bill.Probed.Guards, 3)
	for _, guard := range result.Bill.Probed.Guards {
		assert.Empty(t, guard.Problem)
		assert.Positive(t, *guard.Milliseconds)
	}
	start := result.Bill.Probed.Starts[0]
	assert.Contains(t, start.Printed, "## Entry 12")
	assert.Equal(t, 2000, start.Arrives.Characters)
	assert.Equal(t, []string{"“Entry 3”", "“Entry 12”"}, []string{start.Lost[0], start.Lost[len(start.Lost)-1]})
}

func TestExplainProbesOneLineAsText(t *testing.T) {
	t.Parallel()
	world := newProbedWorld(t)
	assert.Contains(t, world.Sh(`twins explain 'git push --force'`), "cannot be worked out")
	said := world.Sh(`twins explain --probe "git push --force \$(touch $HOME/ran)"`)
	assert.Contains(t, said, "will run .claude/settings.json:4 (PreToolUse)")
	assert.Contains(t, said, "refuse, when it was run")
	assert.NotContains(t, said, "SessionStart")
	assert.NoFileExists(t, filepath.Join(world.Home, "ran"))
}

func guardedBy(t *testing.T, script string) *testenv.World {
	return testenv.NewWorld(t, `
-- repo/CLAUDE.md --
Never force-push.
-- repo/.claude/settings.json --
{"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "$CLAUDE_PROJECT_DIR/guard"}]}]}}
-- repo/guard --
#!/bin/sh
`+script+"\n").Commit()
}

func TestProbeReportsABrokenGuardAsThat(t *testing.T) {
	t.Parallel()
	for script, problem := range map[string]string{
		"sleep 60":                       "it hangs, and was stopped after 1s",
		"yes":                            "it prints more than 1 MiB",
		"kill -KILL $$":                  "it crashes",
		"echo no such module >&2; false": "it crashes: status 1, no such module",
		"exit 2":                         "it refuses even `ls`",
	} {
		result := auditOf(t, guardedBy(t, script), "audit --probe --time-limit 1s")
		assert.Contains(t, result.Bill.Probed.Guards[0].Problem, problem)
		assert.Nil(t, result.Bans[0].Gates[0].Stops, script)
	}
}

func TestAnInterruptedProbeLeavesNothing(t *testing.T) {
	t.Parallel()
	scratch, pids := t.TempDir(), filepath.Join(t.TempDir(), "pids")
	world := guardedBy(t, "sleep 60 &\necho $$ $! > "+pids+"\nwait")
	cmd := world.Command("twins", "audit", "--probe", "--time-limit", "1m")
	cmd.Env = append(cmd.Env, "TMPDIR="+scratch)
	require.NoError(t, cmd.Start())
	var started []string
	require.Eventually(t, func() bool {
		text, _ := os.ReadFile(pids)
		started = strings.Fields(string(text))
		return len(started) == 2
	}, time.Minute, 10*time.Millisecond)
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	require.Error(t, cmd.Wait())
	assertEnded(t, world, started)
	left, err := os.ReadDir(scratch)
	require.NoError(t, err)
	assert.Empty(t, left)
}

func assertEnded(t *testing.T, world *testenv.World, pids []string) {
	t.Helper()
	assert.Eventually(t, func() bool {
		states, _ := world.Command("ps", "-o", "state=", "-p", strings.Join(pids, ",")).Output() // it fails where there is none
		return strings.Trim(string(states), "Z \n") == ""
	}, 10*time.Second, 10*time.Millisecond)
}

func TestProbeEndsADaemon(t *testing.T) {
	t.Parallel()
	if runtime.GOOS != "linux" {
		t.Skip("daemons are found through /proc")
	}
	pids := filepath.Join(t.TempDir(), "pids")
	world := guardedBy(t, `setsid sh -c 'echo $$ >> `+pids+`; touch up$0; exec sleep 60' $$ >/dev/null 2>&1 &
until [ -e up$$ ]; do sleep 0.01; done`)
	world.Sh("twins explain --probe 'git push'")
	started := strings.Fields(readFile(t, pids))
	require.Len(t, started, 2)
	assertEnded(t, world, started)
}

func TestProbeRedirectsPathsThatAreSpeltOut(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, `
-- home/tools/bin/judge --
#!/bin/sh
grep -q "$(cat "$1")" && cat "$(dirname "$0")/../reason" >&2 && exit 2
exit 0
-- home/tools/reason --
It is installed with its own files.
-- home/banned.txt --
push.*force
`)
	paths := strings.NewReplacer("REPO", world.Repo, "HOME", world.Home)
	world.Write("repo/guard", paths.Replace("#!/bin/sh\ndate >>HOME/log && date >>\"REPO\"/log && HOME/tools/bin/judge HOME/banned.txt\n"))
	world.Write("repo/.claude/settings.json", paths.Replace(`{"env": {"LOGS": "REPO"}, "hooks": {"PreToolUse": [{"hooks": [
		{"type": "command", "command": "cd 'REPO'; date >quoted"},
		{"type": "command", "command": "date >$LOGS/named; cd HOME; date >last"},
		{"type": "command", "command": "sh", "args": ["${CLAUDE_PROJECT_DIR}/guard"]},
		{"type": "prompt", "prompt": "Is it safe?"}]}]}}`))
	world.Commit()
	const state = `find . ~ -type f -exec cksum {} + | sort`
	before := world.Sh(state)
	said := world.Sh("twins explain --probe 'git push --force'")
	assert.Equal(t, before, world.Sh(state))
	assert.Regexp(t, `guard:\d decides: the command is refused`, said)
	assert.Contains(t, said, "will run .claude/settings.json:4 (PreToolUse): sh ${CLAUDE_PROJECT_DIR}/guard")
	assert.Contains(t, said, "will not run .claude/settings.json:5 (PreToolUse): it is no command")
	assert.Contains(t, world.Sh("twins explain --probe 'git push'"), "--probe does not run it")

	titles := xslices.Map(auditOf(t, world, "audit").Rules, func(rule audit.Rule) string { return rule.Title })
	assert.Subset(t, titles, []string{"guard at .claude/settings.json:2", "guard at .claude/settings.json:3"}, "each has a row")
}
