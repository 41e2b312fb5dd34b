package history_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/audit"
	"twins/internal/audit/audittest"
	"twins/internal/audit/history"
	"twins/internal/support/testenv"
)

// A log is the input of git fast-import, with one commit a day from the start of 2020.
type log struct {
	strings.Builder

	commits int
}

// commit takes names and texts by turns. An empty text removes the file.
func (l *log) commit(subject string, files ...string) {
	const start, day = 1577880000, 86400
	fmt.Fprintf(l, "commit refs/heads/main\ncommitter test <test@example.com> %d +0000\ndata %d\n%s\n", start+day*l.commits, len(subject), subject)
	for ; len(files) > 0; files = files[2:] {
		if files[1] == "" {
			fmt.Fprintf(l, "D %s\n", files[0])
		} else {
			fmt.Fprintf(l, "M 644 inline %s\ndata %d\n%s\n", files[0], len(files[1]), files[1])
		}
	}
	l.commits++
}

func (l *log) world(t testing.TB) *testenv.World {
	world := testenv.NewWorld(t, "")
	world.Write("log", l.String())
	world.Sh("git init -q -b main && git fast-import --quiet < ../log && git reset -q --hard")
	return world
}

const (
	types     = "Allowed commit types: `feat`, `fix`, `docs`, `test`.\n"
	moreTypes = "Allowed commit types: `feat`, `fix`, `docs`, `test`, `wip`.\n"
	linter    = `{"rules": {"type-enum": [2, "always", ["feat", "fix", "docs", "test"]]}}`
)

func story(t *testing.T) *testenv.World {
	var l log
	l.commit("feat: start", "CLAUDE.md", "# Rules\n\n"+types+"Be brief.\n", ".commitlintrc.json", linter)
	l.commit("feat: hooks", "lefthook.yml", "pre-commit: {commands: {a: {run: 'true'}, b: {run: 'true'}}}",
		".claude/settings.json", `{"permissions": {"allow": ["Read", "Edit"]}}`, ".cursorrules", "Be kind.\n")
	l.commit("docs: move a rule", "CLAUDE.md", types, ".claude/rules/tone.md", "Be brief.\n")
	l.commit("docs: allow wip", "CLAUDE.md", moreTypes)
	l.commit("fix: code", "main.go", "package main\n")
	l.commit("fix: withdraw", "lefthook.yml", "", ".cursorrules", "", ".claude/settings.json", `{"permissions": {"allow": ["Read"]}}`)
	l.commit("docs: more", "CLAUDE.md", moreTypes+"\nBe exact.\n")
	return l.world(t)
}

func TestGrowthAndParting(t *testing.T) {
	a := audittest.Run(t, story(t), audit.Request{History: audittest.Quietly})
	on := func(day, count int) history.Point {
		return history.Point{Date: fmt.Sprint("2020-01-0", day), Count: count}
	}
	assert.Equal(t, []history.Series{
		{Name: "rule lines", Added: 5, Withdrawn: 2, Now: 3, Points: []history.Point{on(1, 2), on(2, 3), on(6, 2), on(7, 3)}},
		{Name: "hook entries", Added: 2, Withdrawn: 2, Points: []history.Point{on(2, 2), on(6, 0)}},
		{Name: "permission rules", Added: 2, Withdrawn: 1, Now: 1, Points: []history.Point{on(2, 2), on(6, 1)}},
	}, a.History.Series)
	assert.Equal(t, a.Inventory.RuleLines, a.History.Series[0].Now)
	assert.Empty(t, a.History.Limits)
	assert.Equal(t, "docs: allow wip", partingOfTypes(t, a).Subject)
}

func partingOfTypes(t *testing.T, a *audit.Audit) *history.Parting {
	t.Helper()
	for _, finding := range a.Report.Findings {
		if finding.Topic == "commit.types" {
			return a.Parting(finding.ID())
		}
	}
	require.Fail(t, "the commit types do not differ")
	return nil
}

func TestAShallowCloneSaysWhatItCannotKnow(t *testing.T) {
	world := story(t)
	world.Sh(`git clone -q --depth 2 "file://$PWD" ../shallow`)
	world.Repo = filepath.Join(filepath.Dir(world.Repo), "shallow")
	a := audittest.Run(t, world, audit.Request{History: audittest.Quietly})
	assert.Contains(t, strings.Join(a.History.Limits, ""), "shallow")
	assert.Equal(t, 2, a.History.Series[0].Inherited)
	assert.Equal(t, 1, a.History.Series[0].Added)
	assert.Empty(t, partingOfTypes(t, a).Commit)
}

func TestAnUncommittedDifferenceHasNoCommit(t *testing.T) {
	var l log
	l.commit("feat: start", "CLAUDE.md", types, ".commitlintrc.json", linter)
	world := l.world(t)
	world.Write("repo/CLAUDE.md", moreTypes)
	assert.Empty(t, partingOfTypes(t, audittest.Run(t, world, audit.Request{History: audittest.Quietly})).Commit)
}

// One commit in ten changes a rule file.
func BenchmarkTenThousandCommits(b *testing.B) {
	var l log
	l.commit("feat: start", ".commitlintrc.json", linter)
	rules, allowed := types, `"Read"`
	for i := 1; i < 10_000; i++ {
		switch {
		case i == 6_001:
			rules = strings.Replace(rules, types, moreTypes, 1)
		case i%20 == 0:
			rules += fmt.Sprintf("\nKeep module m%d small.\n", i)
			l.commit("docs: a rule", "CLAUDE.md", rules)
			continue
		case i%20 == 10:
			allowed += fmt.Sprintf(`, "Bash(tool%d:*)"`, i)
			l.commit("fix: allow", ".claude/settings.json", `{"permissions": {"allow": [`+allowed+`]}}`)
			continue
		}
		l.commit("fix: code", fmt.Sprintf("src/p%d/f%d.go", i%40, i%1000), fmt.Sprint("// ", i))
	}
	world := l.world(b)
	for b.Loop() {
		require.Equal(b, 10_000, audittest.Run(b, world, audit.Request{History: audittest.Quietly}).History.Commits)
	}
}
