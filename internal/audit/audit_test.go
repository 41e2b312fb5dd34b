package audit_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/corpus"
	"twins/intent"
	"twins/internal/audit"
	"twins/internal/audit/audittest"
	"twins/internal/support/testenv"
)

func ruleOf(t *testing.T, a *audit.Audit, topic intent.Topic) audit.Rule {
	t.Helper()
	at := slices.IndexFunc(a.Rules, func(rule audit.Rule) bool { return rule.Topic == topic })
	require.GreaterOrEqual(t, at, 0, "no row for %s", topic)
	return a.Rules[at]
}

func cells(rule audit.Rule) []string {
	var all []string
	for _, cell := range rule.Cells {
		all = append(all, fmt.Sprintf("%s: %s, %s, %s, spare %t", cell.Position, cell.Brief, cell.Strength, cell.State, cell.Spare))
	}
	return all
}

func TestStack(t *testing.T) {
	a := audittest.Run(t, testenv.NewWorld(t, audittest.Stack).Commit(), audit.Request{})

	assert.Equal(t, audit.Inventory{
		RuleFiles: 4, RuleLines: 12, GitHooks: audit.Hooks{Listed: 6, CanBlock: 6}, AgentHooks: audit.Hooks{Listed: 1, CanBlock: 1},
		Permissions: audit.Permissions{Allow: 2, Ask: 1, Deny: 1}, Aliases: 1, Jobs: 1,
	}, a.Inventory)

	types := ruleOf(t, a, "commit.types")
	assert.Contains(t, types.Kinds, intent.Conflict)
	assert.Equal(t, []string{
		"prose: 7 types, advises, live, spare false", "commit-template: 6 types, advises, live, spare false",
		"commit-hook: 6 types, blocks, live, spare false",
	}, cells(types))
	assert.Equal(t, []string{
		"prose: 72 characters, advises, live, spare true", "commit-hook: 72 characters, blocks, live, spare false",
	}, cells(ruleOf(t, a, "commit.header-length")))

	require.Len(t, a.Bill.Context, 1)
	context := a.Bill.Context[0]
	const twice = "Read the whole diff before you ask for a review.\n"
	assert.Equal(t, len(twice), context.Repeated.Characters)
	assert.Equal(t, len(twice+"Never run `rm -rf`.\n"), context.User.Characters)
	assert.Positive(t, context.Spare.Characters)
	assert.Positive(t, context.OnDemand.Characters)

	var marked []string
	for _, piece := range a.Twins[0][0].Lines[0].Pieces {
		if piece.Marked {
			marked = append(marked, piece.Text)
		}
	}
	assert.Equal(t, []string{"wip"}, marked)
	assert.Equal(t, []string{"wip"}, a.Twins[0][1].Lacks)
}

func TestProseIsNotSpareWhereNothingRunsTheGate(t *testing.T) {
	world := testenv.NewWorld(t, audittest.Stack)
	world.Sh("rm .pre-commit-config.yaml")
	for _, cell := range ruleOf(t, audittest.Run(t, world.Commit(), audit.Request{}), "commit.header-length").Cells {
		assert.False(t, cell.Spare)
	}
}

func TestAFormatterBlocksWhereItOnlyChecks(t *testing.T) {
	for step, want := range map[string]string{
		"run: npx prettier --check .":                            "blocks",
		"run: npm run layout":                                    "blocks",
		"run: npx prettier --write .":                            "rewrites",
		"run: npx prettier --check . || true":                    "rewrites",
		"{run: npx prettier --check ., continue-on-error: true}": "rewrites",
	} {
		world := testenv.NewWorld(t, `
-- repo/package.json --
{"scripts": {"layout": "prettier -l ."}}
-- repo/.prettierrc --
{"printWidth": 100}
-- repo/index.js --
-- repo/lefthook.yml --
pre-commit: {commands: {layout: {run: npx prettier --write .}}}
-- repo/.github/workflows/ci.yml --
on: push
jobs:
  test:
    steps:
      - `+step+"\n").Commit()
		strengths := map[intent.Layer]string{}
		for _, cell := range ruleOf(t, audittest.Run(t, world, audit.Request{}), "format.line-length").Cells {
			strengths[cell.Position] = cell.Strength
		}
		assert.Equal(t, map[intent.Layer]string{intent.CommitHook: "rewrites", intent.CI: want}, strengths, step)
	}
}

func TestAFormatterThatIsASubcommandStandsWhereItRuns(t *testing.T) {
	world := testenv.NewWorld(t, `
-- repo/ruff.toml --
line-length = 100
-- repo/main.py --
-- repo/.gitlab-ci.yml --
layout: {script: [ruff format --check]}
`).Commit()
	assert.Equal(t, []string{"config: 100 characters, advises, live, spare false", "ci: 100 characters, blocks, live, spare false"},
		cells(ruleOf(t, audittest.Run(t, world, audit.Request{}), "format.line-length")), "nothing runs the linter")
}

func TestExamplesComeLastAndAreNotSpare(t *testing.T) {
	world := testenv.NewWorld(t, audittest.Stack)
	world.Write("repo/CLAUDE.md", "Write commit messages such as `feat: add a cart`.\n\n@docs/review.md\n")
	world.Write("repo/docs/review.md", "Allowed commit types: `feat`, `fix`, `docs`, `refactor`, `test`, `chore`.\n")
	assert.Equal(t, []string{"prose: 6 types, advises, live, spare true", "prose: e.g. feat, advises, live, spare false"},
		cells(ruleOf(t, audittest.Run(t, world.Commit(), audit.Request{}), "commit.types"))[:2])
}

func TestConfigIsDeadAtAHookThatIsNotSetUp(t *testing.T) {
	world := testenv.NewWorld(t, audittest.Stack).Commit()
	states := func(request audit.Request) map[intent.Layer]audit.State {
		at := map[intent.Layer]audit.State{}
		for _, cell := range ruleOf(t, audittest.Run(t, world, request), "format.line-length").Cells {
			at[cell.Position] = cell.State
		}
		return at
	}
	assert.Equal(t, audit.Live, states(audit.Request{})[intent.CommitHook])
	assert.Equal(t, map[intent.Layer]audit.State{
		intent.Prose: audit.Live, intent.CommitHook: audit.Dead, intent.PushHook: audit.Dead, intent.CI: audit.Live,
	}, states(audit.Request{Install: true}))
}

func TestMapAndBillAgreeOnOwners(t *testing.T) {
	world := testenv.NewWorld(t, `
-- repo/.pre-commit-config.yaml --
repos: [{repo: local, hooks: [{id: test, name: test, entry: make test, language: system}]}]
`).Commit()
	const own = "Never run `git push --force`.\n"
	world.Write("repo/CLAUDE.local.md", own)
	world.Write("repo/.gitignore", ".pre-commit-config.yaml\n")
	a := audittest.Run(t, world, audit.Request{})

	assert.Equal(t, "user", ruleOf(t, a, "command").Cells[0].Owner)
	assert.Equal(t, len(own), a.Bill.Context[0].User.Characters)
	assert.Equal(t, "repository", a.Bill.Hooks.Stages[0].Entries[0].Owner, "git tracks it, whatever it ignores")
}

func TestRowsOfOneTopicCanBeToldApart(t *testing.T) {
	world := testenv.NewWorld(t, `
-- repo/.editorconfig --
[*]
indent_style = space
indent_size = 4
[*.yml]
indent_size = 2
-- repo/deploy/AGENTS.md --
Indent YAML with 2 spaces.
-- repo/deploy/app.yml --
a: 1
-- repo/main.py --
a = 1
`)
	var scopes []string
	for _, rule := range audittest.Run(t, world.Commit(), audit.Request{}).Rules {
		scopes = append(scopes, rule.Scope)
	}
	assert.Equal(t, []string{"several scopes", ""}, scopes)
}

func TestFilesAreNoFolders(t *testing.T) {
	world := testenv.NewWorld(t, audittest.Stack).Commit()
	request := audit.Request{Options: corpus.Options{Dir: world.Repo}, Files: []string{"shop"}}
	outcome, err := request.Judge()
	require.NoError(t, err)
	defer outcome.Files.Close()
	_, err = request.Audit(t.Context(), outcome)
	assert.ErrorContains(t, err, "shop is a folder")
}

func BenchmarkStack(b *testing.B) {
	world := testenv.NewWorld(b, audittest.Stack).Commit()
	for b.Loop() {
		audittest.Run(b, world, audit.Request{})
	}
}
