package ci

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/source/sourcetest"
)

func jobsOf(t *testing.T, archive string) []*facts.Job {
	t.Helper()
	files, found := sourcetest.Files(t, archive), &facts.Set{}
	for _, format := range Readers() {
		format.Run(files, found)
	}
	return facts.All[*facts.Job](found)
}

func placed(input facts.Input) []string {
	var values []string
	for _, value := range input.Values {
		values = append(values, fmt.Sprintf("%s %s", value.Value, value.Place()))
	}
	return values
}

func TestInputsPassThroughCompositeActions(t *testing.T) {
	t.Parallel()
	jobs := jobsOf(t, `
-- repo/.github/workflows/ci.yml --
jobs:
  test:
    strategy:
      matrix:
        node: [20]
        include: [{node: 22}]
    steps:
      - {uses: ./setup, continue-on-error: true, with: {node: "${{ matrix.node }}"}}
      - {run: never, if: false}
-- repo/setup/action.yml --
inputs:
  node: {default: 18}
  cache: {default: pnpm}
runs:
  steps:
    - uses: actions/setup-node@v4
      with: {node-version: "${{ inputs.node }}", cache: "${{ inputs.cache }}", token: "${{ secrets.X }}"}
`)
	require.Len(t, jobs, 1)
	require.Len(t, jobs[0].Steps, 2)
	step := jobs[0].Steps[1]
	assert.True(t, step.Optional)
	assert.True(t, step.With[0].Matrix)
	assert.Equal(t, []string{"20 .github/workflows/ci.yml:5", "22 .github/workflows/ci.yml:6"}, placed(step.With[0]))
	assert.Equal(t, []string{"pnpm setup/action.yml:3"}, placed(step.With[1]))
	assert.True(t, step.With[2].Open)
	assert.Empty(t, step.With[2].Values)
}

func TestGitLabJobsInherit(t *testing.T) {
	t.Parallel()
	jobs := jobsOf(t, `
-- repo/.gitlab-ci.yml --
include: [{local: /ci/base.yml}]
variables: {NODE: "20"}
test: {extends: .base, script: [npm test]}
-- repo/ci/base.yml --
.base:
  extends: test
  image: node:${NODE}
  before_script: [cd web]
`)
	require.Len(t, jobs, 1)
	image := jobs[0].Image.Values[0]
	assert.Equal(t, "node:20", image.Value)
	assert.Equal(t, ".gitlab-ci.yml:2", image.PlaceOf(5, 7).String())
	assert.Equal(t, "web", jobs[0].Steps[1].Run[0].Dir)
}

func FuzzPipelines(f *testing.F) {
	f.Add("env: {A: b}\njobs: {a: {strategy: {matrix: {x: [1, 2]}}, steps: [{run: 'echo ${{ matrix.x }} $A'}]}}")
	f.Add("variables: {A: $A}\na: {extends: a, image: $A, script: [[cd x], y]}")
	files := sourcetest.Files(f, "")
	f.Fuzz(func(t *testing.T, text string) {
		file, found := &source.File{Path: "ci.yml", Text: text, Files: files}, &facts.Set{}
		readWorkflow(file, found)
		readGitLab(file, found)
		for _, job := range facts.All[*facts.Job](found) {
			for _, step := range job.Steps {
				for _, script := range step.Run {
					assert.LessOrEqual(t, script.Place().End, len(text))
				}
			}
		}
	})
}
