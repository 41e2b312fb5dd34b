package main

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"

	"twins/internal/support/testenv"
)

type action struct {
	Inputs map[string]struct{ Default string }
	Runs   struct {
		Steps []step
	}
}

type step struct {
	Name, Run string
	Env       map[string]string
}

func (a action) step(t *testing.T, name string) step {
	t.Helper()
	i := slices.IndexFunc(a.Runs.Steps, func(s step) bool { return s.Name == name })
	require.GreaterOrEqual(t, i, 0, name)
	return a.Runs.Steps[i]
}

func readAction(t *testing.T) (text string, parsed action) {
	t.Helper()
	data, err := os.ReadFile("../../action.yml")
	require.NoError(t, err)
	require.NoError(t, yaml.Unmarshal(data, &parsed))
	return string(data), parsed
}

// TestActionPassesActionlint lints the manual's workflows against the action. Since actionlint
// does not look into an action's steps, they also become a workflow of their own.
func TestActionPassesActionlint(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "actionlint")
	text, parsed := readAction(t)
	w := testenv.NewWorld(t, "").Commit()
	w.Write("repo/action.yml", text)

	var inlined strings.Builder
	inlined.WriteString("on:\n  workflow_call:\n    inputs:\n")
	for name := range parsed.Inputs {
		inlined.WriteString("      " + name + ": {type: string}\n")
	}
	_, steps, _ := strings.Cut(text, "  steps:\n")
	w.Write("repo/.github/workflows/steps.yml", inlined.String()+"jobs:\n  action:\n    runs-on: ubuntu-latest\n    steps:\n"+steps)

	manual, err := os.ReadFile("../../docs/review-bots.md")
	require.NoError(t, err)
	example := regexp.MustCompile("(?s)```yaml\n(on:.*?)```").FindSubmatch(manual)
	require.NotNil(t, example)
	workflow := strings.Replace(string(example[1]), "OWNER/twins@REVISION", "./", 1)
	w.Write("repo/.github/workflows/manual.yml", workflow)
	w.Sh("actionlint")

	w.Write("repo/.github/workflows/manual.yml", strings.Replace(workflow, "report-file:", "report:", 1))
	assert.Contains(t, w.Sh("! actionlint"), `input "report" is not defined`)
}

func TestActionChecksAPullRequest(t *testing.T) {
	t.Parallel()
	_, parsed := readAction(t)
	step := parsed.step(t, "Check")
	for name, c := range map[string]struct {
		inputs      map[string]string
		annotations int
		status      string
	}{
		"a push":         {map[string]string{"since": ""}, 2, "1"},
		"a pull request": {map[string]string{"since": "HEAD~", "report-file": "../new/folder/out.sarif"}, 1, "1"},
		"a lenient one":  {map[string]string{"since": "HEAD~", "fail-on": "error"}, 1, "0"},
		"another policy": {map[string]string{"since": "HEAD~", "config": "../bin/policy.yaml"}, 0, "0"},
		"a bad revision": {map[string]string{"since": "$(touch x) y"}, 0, "2"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := testenv.NewWorld(t, strings.Replace(reviewed, "Node.js 18", "Node.js 20", 1)).Commit()
			w.Sh(`echo 22 >.nvmrc && git commit -qam 'fix: node' && mkdir -p ../twins/bin && ln -s "$(command -v twins)" ../twins/bin/`)
			w.Write("bin/policy.yaml", "severity: {drift: 'off'}\n")
			w.Env = append(w.Env, "RUNNER_TEMP=..", "GITHUB_STEP_SUMMARY=../summary")
			for variable, expression := range step.Env {
				input := strings.TrimSuffix(strings.TrimPrefix(expression, "${{ inputs."), " }}")
				value, given := c.inputs[input]
				if !given {
					value = parsed.Inputs[input].Default
				}
				w.Env = append(w.Env, variable+"="+value)
			}
			w.Write("bin/step", step.Run)

			log := w.Sh("bash -eo pipefail ../bin/step; echo status $?")
			assert.Contains(t, log, "status "+c.status)
			assert.Equal(t, c.annotations, strings.Count(log, ",title=twins "), log)
			assert.Equal(t, c.annotations, strings.Count(w.Sh("touch ../summary; cat ../summary"), "\n### "))
			assert.Empty(t, w.Sh("git status --porcelain"))
			if file := c.inputs["report-file"]; file != "" {
				assert.Contains(t, w.Sh("cat "+file), `"ruleId": "drift/runtime.node"`)
			}
		})
	}
}

func TestActionCachesByItsSource(t *testing.T) {
	t.Parallel()
	_, parsed := readAction(t)
	w := testenv.NewWorld(t, "-- bin/action/cmd/main.go --\npackage main\n")
	w.Write("bin/step", parsed.step(t, "Name the source").Run)
	w.Env = append(w.Env, "GITHUB_ACTION_PATH="+w.Bin+"/action", "GITHUB_OUTPUT="+w.Home+"/output", "RUNNER_OS=Linux", "RUNNER_ARCH=X64")
	key := func() string { return w.Sh(`bash -eo pipefail ../bin/step && tail -n 1 "$GITHUB_OUTPUT"`) }
	first := key()
	assert.Regexp(t, `^key=twins-Linux-X64-[0-9a-f]{40}\n$`, first)
	w.Write("repo/README.md", "The repository that is checked plays no part.\n")
	assert.Equal(t, first, key())
	w.Write("bin/action/cmd/main.go", "package main // changed\n")
	changed := key()
	assert.NotEqual(t, first, changed)
	w.Sh("git init -q ../bin")
	assert.Equal(t, changed, key(), "as a folder of another repository")
}
