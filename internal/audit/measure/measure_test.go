package measure_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/audit"
	"twins/internal/audit/audittest"
	"twins/internal/audit/measure"
	"twins/internal/facts"
	"twins/internal/support/testenv"
)

func measured(t *testing.T, world *testenv.World, limit time.Duration, files ...string) *measure.Times {
	t.Helper()
	scratch := t.TempDir()
	t.Setenv("TMPDIR", scratch)
	options := &measure.Options{Limit: limit, Starting: func(facts.Stage, facts.HookManager) {}}
	times := audittest.Run(t, world, audit.Request{Files: files, Measure: options}).Bill.Time
	left, err := filepath.Glob(filepath.Join(scratch, "twins-*"))
	require.NoError(t, err)
	assert.Empty(t, left, "the scratch clone is removed")
	return times
}

func seen(t *testing.T, world *testenv.World) []string {
	t.Helper()
	text, err := os.ReadFile(filepath.Join(world.Home, "seen"))
	require.NoError(t, err)
	world.Write("home/seen", "")
	return strings.Fields(string(text))
}

func TestHooksRunOnTheChangeAndLeaveTheRepositoryAlone(t *testing.T) {
	world := testenv.NewWorld(t, `
-- repo/.githooks/pre-commit --
#!/bin/sh
git diff --cached --name-only >> "$HOME/seen"
git remote >> "$HOME/seen"
echo spoilt > b.txt && git add b.txt
-- repo/a.txt --
-- repo/b.txt --
`).Commit()
	world.Sh("git config core.hooksPath .githooks && echo 1 > a.txt && git add a.txt && echo 2 > b.txt")
	const state = "find . -type f -exec cksum {} + | sort"
	before := world.Sh(state)

	times := measured(t, world, time.Minute)
	assert.Equal(t, []string{"a.txt", "a.txt", "a.txt"}, seen(t, world))
	require.Len(t, times.Runs, 1)
	assert.Empty(t, times.Runs[0].Problem)
	assert.Positive(t, *times.Runs[0].First)
	assert.InDelta(t, 1, times.CommitsPerWeek, 0)
	assert.InEpsilon(t, *times.Runs[0].Repeated/60, times.MinutesPerWeek, 1e-9)

	measured(t, world, time.Minute, "b.txt")
	assert.Equal(t, []string{"b.txt", "b.txt", "b.txt"}, seen(t, world))
	assert.Equal(t, before, world.Sh(state))
}

func TestAnUntrackedHookFindsTheCloneByItsOwnPath(t *testing.T) {
	world := testenv.NewWorld(t, "-- repo/a.txt --\n").Commit()
	world.Write("repo/.git/hooks/pre-commit", "#!/bin/sh\ncd \"$(dirname \"$0\")/../..\" && touch spoilt\n")
	times := measured(t, world, time.Minute)
	require.Len(t, times.Runs, 1)
	assert.Empty(t, times.Runs[0].Problem)
	assert.Equal(t, "user", times.Runs[0].Owner)
	assert.NoFileExists(t, filepath.Join(world.Repo, "spoilt"))
}

func TestWhatDoesNotFinishIsNotMeasured(t *testing.T) {
	world := testenv.NewWorld(t, `
-- repo/.githooks/pre-commit --
#!/bin/sh
sleep 600
`).Commit()
	world.Sh("git config core.hooksPath .githooks")
	times := measured(t, world, 200*time.Millisecond)
	assert.Equal(t, []measure.Run{
		{Stage: facts.PreCommit, Manager: facts.PlainGit, Owner: "repository", Problem: "it was stopped at the time limit of 200ms"},
	}, times.Runs)
	assert.True(t, times.Partial)

	world.Write("repo/.githooks/pre-commit", "#!/bin/sh\nexit 3\n")
	world.Sh("git add -A")
	times = measured(t, world, time.Minute)
	assert.Contains(t, times.Runs[0].Problem, "status 3")
	assert.Zero(t, times.MinutesPerWeek)
}

func TestManagersRunEachStage(t *testing.T) {
	for tool, config := range map[string]string{
		"pre-commit": `
-- repo/.pre-commit-config.yaml --
default_install_hook_types: [pre-commit, commit-msg, pre-push]
repos: [{repo: local, hooks: [{id: see, name: see, entry: see, language: system}]}]
`, "lefthook": `
-- repo/lefthook.yml --
pre-commit: {commands: {see: {run: "see {staged_files}"}}}
commit-msg: {commands: {see: {run: "see {1}"}}}
pre-push: {commands: {see: {run: "see {push_files}"}}}
`,
	} {
		t.Run(tool, func(t *testing.T) {
			testenv.Need(t, tool)
			world := testenv.NewWorld(t, config+"-- repo/a.txt --\n-- bin/see --\n#!/bin/sh\necho \"$@\" >> \"$HOME/seen\"\n").Commit()
			for _, run := range measured(t, world, 5*time.Minute, "a.txt").Runs {
				assert.Empty(t, run.Problem, run.Stage)
			}
			assert.Equal(t, strings.Fields(strings.Repeat("a.txt ", 3)+strings.Repeat(".git/COMMIT_EDITMSG ", 3)+strings.Repeat("a.txt ", 3)), seen(t, world))
		})
	}
}
