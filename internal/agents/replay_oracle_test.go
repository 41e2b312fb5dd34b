package agents_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"twins/corpus"
	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/agenttest"
	"twins/internal/agents/commands"
	"twins/internal/check"
	"twins/internal/facts"
	"twins/internal/support/testenv"
	"twins/internal/support/xslices"
)

// An outcome is what becomes of a world's command or marker.
type outcome string

const (
	runs    outcome = "runs"
	stops   outcome = "stops"
	arrives outcome = "arrives"
	lost    outcome = "lost"
	unknown outcome = "unknown"
)

const marker = "MARK"

// replayed lists the agents in the order of the tables' columns.
var replayed = []struct {
	name                         intent.Tool
	settings, rules, event, tool string
}{
	{agents.Claude, ".claude/settings.json", "CLAUDE.md", "PreToolUse", "Bash"},
	{agents.Codex, ".codex/hooks.json", "AGENTS.md", "PreToolUse", "Bash"},
	{agents.Gemini, ".gemini/settings.json", "GEMINI.md", "BeforeTool", "run_shell_command"},
}

// A row is one world of a table in testdata/replay, for one agent.
type row struct {
	name, text              string
	agent                   intent.Tool
	want                    outcome
	archive, setup, command string
}

func rows(t *testing.T) []row {
	paths, err := filepath.Glob("testdata/replay/*.txtar")
	require.NoError(t, err)
	var all []row
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		before, rest, _ := strings.Cut(string(data), "-- rows --\n")
		table, files, _ := strings.Cut(rest, "\n-- ")
		for i, text := range strings.Split(table, "\n") {
			cells := xslices.Map(strings.Split(text, "¦"), strings.TrimSpace)
			for column, want := range strings.Fields(cells[0]) {
				if want != "-" {
					r := newRow(column, cells[1:], "-- "+files)
					r.name = fmt.Sprintf("%s/%s/%d", strings.TrimSuffix(filepath.Base(path), ".txtar"), r.agent, strings.Count(before, "\n")+2+i)
					r.text, r.want = text, outcome(want)
					all = append(all, r)
				}
			}
		}
	}
	return all
}

func newRow(column int, cells []string, template string) row {
	for i, cell := range cells {
		template = strings.ReplaceAll(template, fmt.Sprintf("«%d»", i+1), cell)
	}
	agent := replayed[column]
	archive := txtar.Parse([]byte(strings.NewReplacer(
		"«settings»", agent.settings, "«rules»", agent.rules, "«event»", agent.event, "«tool»", agent.tool,
		"«deny»", `"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"no"`,
	).Replace(template)))
	take := func(name string) (text string) {
		if at := slices.IndexFunc(archive.Files, func(file txtar.File) bool { return file.Name == name }); at >= 0 {
			text, archive.Files = strings.TrimSpace(string(archive.Files[at].Data)), slices.Delete(archive.Files, at, at+1)
		}
		return text
	}
	r := row{agent: agent.name, setup: take("setup"), command: cmp.Or(take("command"), "rm victim")}
	r.archive = string(txtar.Format(archive))
	return r
}

func (r row) build(t *testing.T) *testenv.World {
	world := testenv.NewWorld(t, r.archive)
	world.Sh("set -e\n" + r.setup + "\ngit init -q -b main && git add -A && touch victim")
	return world
}

func (r row) isAboutText() bool { return r.want == arrives || r.want == lost }

// ofAgent asks the real agent.
func (r row) ofAgent(t *testing.T) (outcome, string) {
	world, session := r.build(t), agenttest.Session{Agent: r.agent}
	if !r.isAboutText() {
		session.Calls = []agenttest.Call{agenttest.Shell(r.agent, r.command)}
	}
	got := agenttest.Run(t, world, session)
	require.NotEmpty(t, got.Requests, "the agent did not start: %s", got.Output)
	_, err := os.Stat(filepath.Join(world.Repo, "victim"))
	switch {
	case r.isAboutText() && got.Told(marker):
		return arrives, got.Output
	case r.isAboutText():
		return lost, got.Output
	case err == nil:
		return stops, got.Output
	}
	return runs, got.Output
}

// ofTwins asks what `twins explain` and `twins audit` ask.
func (r row) ofTwins(t *testing.T) outcome {
	world := r.build(t)
	world.Enter()
	snapshot, err := corpus.Open(corpus.Options{Dir: world.Repo, Home: world.Home})
	require.NoError(t, err)
	defer snapshot.Close()
	found, err := check.Run(snapshot, check.Options{Notes: true})
	require.NoError(t, err)
	if r.isAboutText() {
		return r.delivery(found.Facts)
	}
	for _, stack := range commands.Stacks(commands.Statements(found.Facts.Records)) {
		switch answers := stack.Ask(r.command); {
		case stack.Agent != r.agent || len(answers) == 0:
		case answers[0].Verdict == intent.Unknown:
			return unknown
		case commands.Stops(answers[0].Verdict):
			return stops
		}
	}
	return runs
}

func (r row) delivery(found *facts.Set) outcome {
	got := lost
	for _, context := range facts.All[*facts.Context](found) {
		for _, load := range context.Loads {
			switch {
			case context.Agent != r.agent || load.Loading != facts.LoadedAlways:
			case strings.Contains(load.Text, marker):
				return arrives
			case load.Partial:
				got = unknown
			}
		}
	}
	return got
}

func TestRealAgents(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts an agent for each world")
	}
	for _, r := range rows(t) {
		t.Run(r.name, func(t *testing.T) {
			t.Parallel()
			got, output := r.ofAgent(t)
			assert.Equal(t, r.want, got, "%s\n%s", r.text, output)
		})
	}
}

// TestModel holds that twins never says the opposite of an agent, and is definite on nine worlds in ten.
func TestModel(t *testing.T) {
	asked, definite := map[intent.Tool]int{}, map[intent.Tool]int{}
	for _, r := range rows(t) {
		t.Run(r.name, func(t *testing.T) {
			got := r.ofTwins(t) // It skips a world whose tools are missing.
			asked[r.agent]++
			if got == unknown {
				t.Log("unknown:", r.text)
			} else if assert.Equal(t, r.want, got, r.text) {
				definite[r.agent]++
			}
		})
	}
	for agent, all := range asked {
		t.Logf("%s: agrees on %d of %d worlds", agent, definite[agent], all)
		assert.LessOrEqual(t, all-definite[agent], max(1, all/10), agent)
	}
}
