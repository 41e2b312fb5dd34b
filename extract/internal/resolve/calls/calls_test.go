package calls_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/extract"
	"twins/extract/internal/resolve/calls"
	"twins/extract/internal/resolve/pass"
	"twins/internal/facts"
	"twins/internal/source/sourcetest"
)

func trace(t testing.TB, archive string) *facts.Set {
	t.Helper()
	files := sourcetest.Files(t, archive)
	found := extract.Read(files)
	calls.Pass.Run(files, found, pass.Options{})
	return found
}

// project has one task of each kind, each of which starts a program named after it.
const project = `
-- repo/package.json --
{
  "scripts": {
    "prelint": "by-prelint", "lint": "by-lint", "test": "by-test", "loop": "npm run loop && by-loop",
    "check:a": "by-a", "check:b": "by-b"
  },
  "lint-staged": {"*.js": ["by-staged --fix"]}
}
-- repo/web/package.json --
{"scripts": {"test": "by-web"}}
-- repo/Makefile --
TOOL ?= by-make
all: vet
	@$(TOOL) ./...
vet: ; by-vet
-- repo/justfile --
alias c := check
tool := "by-just"
check arg="x": setup
    -{{tool}} {{arg}}
setup:
    #!/usr/bin/env bash
    if true; then
      by-setup
    fi
-- repo/Taskfile.yml --
tasks:
  qa: {deps: [gen], cmds: [by-task]}
  gen: by-gen
-- repo/mise.toml --
[tasks.qa]
run = "by-mise"
-- repo/composer.json --
{"scripts": {"qa": ["@stan"], "stan": "by-composer"}}
-- repo/tools/run.sh --
#!/bin/sh
. "$(dirname "$0")/lib.sh"
check
-- repo/tools/lib.sh --
check() { by-library; }
-- repo/tools/plain.sh --
by-plain
`

func TestFollowsAHookToItsPrograms(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]string{
		"npm run lint":                    "by-lint by-prelint",
		"npm t":                           "by-test",
		"yarn lint":                       "by-lint by-prelint",
		"pnpm -C web test":                "by-web",
		"cd web && npm test":              "by-web",
		"pnpm -r test":                    "by-test by-web",
		"bun test":                        "",
		"npm run loop":                    "by-loop",
		"npx run-p 'check:*'":             "by-a by-b",
		"concurrently npm:test 'by-x -y'": "by-test by-x",
		"npx --no -- lint-staged":         "by-staged",
		"pnpm exec by-tool@2":             "by-tool",
		"uv run --with a python -m by-py": "by-py",
		"env A=1 timeout 5 by-slow":       "by-slow",
		"command -v by-probe":             "",
		"make -j 4":                       "by-make by-vet",
		"make vet V=1":                    "by-vet",
		"just c":                          "by-just by-setup",
		"task qa":                         "by-task by-gen",
		"mise run qa":                     "by-mise",
		"composer qa":                     "by-composer",
		"./tools/run.sh":                  "by-library",
		"bash -e tools/plain.sh":          "by-plain",
		"sh -c 'cd web && yarn test'":     "by-web",
	} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			var reached []string
			for _, call := range facts.All[*facts.Invocation](trace(t, project+"-- repo/.husky/pre-commit --\n"+command)) {
				if len(call.Hooks) > 0 && strings.HasPrefix(call.Program, "by-") {
					reached = append(reached, call.Program)
				}
				assert.Nil(t, call.Lack, call.String())
			}
			assert.ElementsMatch(t, strings.Fields(want), reached)
		})
	}
}

func TestSaysWhatACommandLacks(t *testing.T) {
	t.Parallel()
	for command, want := range map[string]string{
		"npm run verify":              `package.json has no script "verify"`,
		"pnpm typecheck":              `package.json has no script "typecheck"`,
		"cd web && yarn build:all":    `web/package.json has no script "build:all"`,
		"make lint":                   `Makefile has no target "lint"`,
		"just fmt":                    `justfile has no recipe "fmt"`,
		"sh tools/gone.sh":            "tools/gone.sh does not exist",
		"node tools/gone.mjs":         "tools/gone.mjs does not exist",
		"lint-staged -c gone.js":      "gone.js does not exist",
		"npx nano-staged":             "nano-staged has no config",
		"npm run verify --if-present": "",
		"pnpm eslint .":               "",
		"cd $X && npm run verify":     "",
		"node dist/cli.js":            "",
		"./node_modules/.bin/eslint":  "",
		"mise run anything":           `mise.toml has no task "anything"`,
		"sh ../outside.sh":            "",
	} {
		t.Run(command, func(t *testing.T) {
			t.Parallel()
			var got []string
			for _, call := range facts.All[*facts.Invocation](trace(t, project+"-- repo/.husky/pre-commit --\n"+command)) {
				if call.Lack != nil {
					got = append(got, call.Lack.Text)
				}
			}
			assert.Equal(t, want, strings.Join(got, "; "))
		})
	}
}

func TestAValueKeepsThePlaceWhereItIsWritten(t *testing.T) {
	t.Parallel()
	found := trace(t, `
-- repo/Makefile --
FLOOR := 80
test:
	pytest --cov-fail-under=$(FLOOR)
-- repo/.github/workflows/ci.yml --
env:
  FLOOR: 70
jobs:
  a:
    defaults: {run: {working-directory: api}}
    strategy:
      matrix:
        floor: [50,
          60]
    steps:
      - run: |
          pytest --cov-fail-under "$FLOOR"
          pytest --cov-fail-under=${{ matrix.floor }}
-- repo/.pre-commit-config.yaml --
repos:
  - repo: local
    hooks:
      - id: test
        entry: pytest
        args: [--cov-fail-under=90]
`)
	got := map[string]bool{}
	for _, call := range facts.All[*facts.Invocation](found) {
		values := call.Flag("--cov-fail-under")
		require.Len(t, values, 1)
		got[fmt.Sprintf("%s %s %s in %q", values[0].Value, values[0].Place(), call.Layer(), call.Dir)] = true
	}
	assert.Equal(t, map[string]bool{
		`80 Makefile:1 config in ""`:                     true,
		`70 .github/workflows/ci.yml:2 ci in "api"`:      true,
		`50 .github/workflows/ci.yml:8 ci in "api"`:      true,
		`60 .github/workflows/ci.yml:9 ci in "api"`:      true,
		`90 .pre-commit-config.yaml:6 commit-hook in ""`: true,
	}, got)
}
