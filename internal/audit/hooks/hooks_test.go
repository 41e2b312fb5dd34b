package hooks_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/audit"
	"twins/internal/audit/audittest"
	"twins/internal/audit/hooks"
	"twins/internal/facts"
	"twins/internal/support/testenv"
)

func stageOf(t *testing.T, a *audit.Audit, name facts.Stage) hooks.Stage {
	t.Helper()
	at := slices.IndexFunc(a.Bill.Hooks.Stages, func(stage hooks.Stage) bool { return stage.Name == name })
	require.GreaterOrEqual(t, at, 0, "no stage %s", name)
	return a.Bill.Hooks.Stages[at]
}

func with(stage hooks.Stage, answer hooks.Answer) []string {
	var names []string
	for _, entry := range stage.Entries {
		if entry.Answer == answer {
			names = append(names, entry.Name)
		}
	}
	return names
}

func TestAHookWhoseManifestIsNotKnownHasNoAnswer(t *testing.T) {
	world := testenv.NewWorld(t, `
-- repo/.pre-commit-config.yaml --
repos:
  - repo: https://example.com/hooks
    rev: v1
    hooks: [{id: check-yaml}, {id: ruff}, {id: homemade}, {id: elsewhere, files: ^web/}]
-- repo/.github/workflows/ci.yml --
on: push
jobs: {lint: {steps: [{run: pre-commit run --all-files}]}}
`).Commit()
	a := audittest.Run(t, world, audit.Request{Files: []string{"new.py"}})
	stage := stageOf(t, a, facts.PreCommit)
	assert.Equal(t, []string{"ruff"}, with(stage, hooks.Runs))
	assert.Equal(t, []string{"homemade"}, with(stage, hooks.Unknown))
	assert.Equal(t, []string{"check-yaml", "elsewhere"}, with(stage, hooks.Skipped))
	assert.Equal(t, []hooks.Repeat{
		{Stage: hooks.CI, Earlier: facts.PreCommit, Entries: []string{"check-yaml", "ruff", "homemade", "elsewhere"}, Of: 4},
	}, a.Bill.Hooks.Repeats)

	assert.Zero(t, stageOf(t, audittest.Run(t, world, audit.Request{}), facts.PreCommit).Running, "nothing is staged")
}

func TestEachGlobOfLintStagedIsAnEntry(t *testing.T) {
	world := testenv.NewWorld(t, `
-- repo/package.json --
{"scripts": {"prepare": "husky"}, "devDependencies": {"husky": "9.1.7", "lint-staged": "15", "eslint": "9", "prettier": "3"},
 "lint-staged": {"*.{js,ts}": "eslint --fix", "docs/*.md": "prettier --write"}}
-- repo/.husky/pre-commit --
npx lint-staged
-- repo/.husky/pre-push --
npx eslint .
`).Commit()
	a := audittest.Run(t, world, audit.Request{Files: []string{"src/a.ts", "README.md"}})
	assert.Equal(t, []string{"pre-commit", "*.{js,ts}"}, with(stageOf(t, a, facts.PreCommit), hooks.Runs))
	assert.Equal(t, []hooks.Repeat{{Stage: facts.PrePush, Earlier: facts.PreCommit, Entries: []string{"*.{js,ts}"}, Of: 3}}, a.Bill.Hooks.Repeats)
}
