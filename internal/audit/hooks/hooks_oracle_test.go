package hooks_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/audit"
	"twins/internal/audit/audittest"
	"twins/internal/audit/hooks"
	"twins/internal/facts"
	"twins/internal/support/testenv"
)

const monorepo = `
-- repo/api/app.py --
-- repo/api/types.pyi --
-- repo/api/migrations/0001.py --
-- repo/web/src/main.ts --
-- repo/web/src/deep/View.TSX --
-- repo/web/package.json --
{}
-- repo/cli/main.go --
-- repo/cli/old.go --
-- repo/docs/guide.md --
-- repo/deploy/Dockerfile.dev --
-- repo/deploy/values.yaml --
-- repo/vendor/lib.py --
-- repo/tools/release --
#!/usr/bin/env bash
-- bin/ran --
#!/bin/sh
echo "$1" >> "$HOME/ran"
`

// changes are scripts that stage something.
var changes = []string{
	"echo >> api/app.py",
	"for f in web/src/deep/View.TSX docs/guide.md tools/release; do echo >> $f; done",
	"for f in api/migrations/0001.py vendor/lib.py deploy/*; do echo >> $f; done; rm cli/old.go",
	"for f in web/src/main.ts api/types.pyi; do echo >> $f; done; printf '\\0' > web/logo.png",
}

// agree compares a stage's entries that are said to run with those that left their name when the command ran.
func agree(t *testing.T, world *testenv.World, name facts.Stage, command string) (hooks.Stage, string) {
	t.Helper()
	world.Write("home/ran", "")
	output := world.Sh(command)
	ran, err := os.ReadFile(filepath.Join(world.Home, "ran"))
	require.NoError(t, err)
	stage := stageOf(t, audittest.Run(t, world, audit.Request{}), name)
	assert.ElementsMatch(t, strings.Fields(string(ran)), with(stage, hooks.Runs), "%s\n%s", command, output)
	assert.Equal(t, len(strings.Fields(string(ran))), stage.Running)
	assert.Zero(t, stage.Unknown)
	return stage, output
}

func TestCountsEqualThoseOfPreCommit(t *testing.T) {
	testenv.Need(t, "pre-commit")
	filters := []string{
		"", "always_run: true, files: ^none$", "types: [python]", "types: [python], exclude: /migrations/", "types_or: [python, pyi]",
		"files: ^api/", "files: '^web/.*\\.tsx?$'", "types_or: [ts, tsx]", "types: [go]", "types: [markdown], files: ^docs/",
		"types: [dockerfile]", "types: [yaml]", "types: [shell]", "types: [text, executable]", "types: [binary]",
		"exclude_types: [python, yaml, dockerfile]", "files: '(?x)^( cli/.* | tools/.* )$'", "files: '^(?!api/).*\\.py$'", "types: [json]",
	}
	var entries strings.Builder
	head := "default_install_hook_types: [pre-commit, pre-push]\nexclude: ^vendor/\nrepos:\n- repo: local\n  hooks:\n"
	for i := range 2 * len(filters) {
		stages := [...]string{"stages: [pre-commit], ", "stages: [push], ", "stages: [commit, pre-push], ", "", "stages: [pre-commit], "}[i%5]
		fmt.Fprintf(&entries, "  - {id: e%d, name: e%[1]d, entry: ran e%[1]d, language: system, require_serial: true, %s%s}\n", i, stages, filters[i%len(filters)])
	}
	require.Equal(t, 38, strings.Count(entries.String(), "{id:"))
	world := testenv.NewWorld(t, monorepo+"-- repo/.pre-commit-config.yaml --\n"+head+entries.String()).Commit()
	for _, change := range changes {
		world.Sh("git reset -q --hard && " + change + " && git add -A")
		for _, name := range []facts.Stage{facts.PreCommit, facts.PrePush} {
			stage, output := agree(t, world, name, "pre-commit run --color never --hook-stage "+string(name))
			assert.Equal(t, strings.Count(output, "Passed\n")+strings.Count(output, "Skipped\n"), stage.Listed, output)
			assert.Less(t, stage.Running, stage.Listed)
		}
	}
}

const lefthookConfig = `
pre-commit:
  exclude: ["vendor/*"]
  commands:
    any: {run: "ran any"}
    python: {glob: "*.py", run: "ran python {staged_files}"}
    fresh: {glob: "*.py", exclude: ["*/migrations/*"], run: "ran fresh {staged_files}"}
    deep: {glob: "web/src/**/*.{ts,tsx}", run: "ran deep {staged_files}"}
    listed: {glob: ["*.md", "*.py?"], run: "ran listed"}
    rooted: {root: "web/", run: "ran rooted {staged_files}"}
    go-files: {glob: "*.go", run: "ran go-files {staged_files}"}
    go-any: {glob: "*.go", run: "ran go-any"}
    all: {glob: "*.json", run: "ran all {all_files}"}
    none: {glob: "*.rs", run: "ran none {all_files}"}
    runnable: {file_types: [executable], run: "ran runnable {staged_files}"}
    off: {skip: true, run: "ran off"}
    merging: {skip: [merge, rebase], glob: "deploy/*", run: "ran merging"}
  scripts:
    script.sh: {runner: sh}
  jobs:
    - {name: job, glob: "[c-d]*/*.{md,yaml}", run: "ran job"}
    - name: group
      glob: "*.ts"
      group:
        jobs:
          - {name: inherits, run: "ran inherits {staged_files}"}
          - {name: widens, glob: "*.md", run: "ran widens {staged_files}"}
-- repo/.lefthook/pre-commit/script.sh --
#!/bin/sh
ran script.sh
`

func TestCountsEqualThoseOfLefthook(t *testing.T) {
	testenv.Need(t, "lefthook")
	for _, matcher := range []string{"gobwas", "doublestar"} {
		world := testenv.NewWorld(t, monorepo+"-- repo/lefthook.yml --\nglob_matcher: "+matcher+lefthookConfig).Commit()
		for _, change := range changes {
			world.Sh("git reset -q --hard && " + change + " && git add -A")
			stage, output := agree(t, world, facts.PreCommit, "lefthook run --no-auto-install --no-tty --colors off pre-commit")
			assert.Contains(t, output, fmt.Sprintf(" %d passed · %d skipped", stage.Running, stage.Listed-stage.Running))
		}
	}
}
