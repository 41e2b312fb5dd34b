package fix_test

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/corpus"
	"twins/internal/fix"
	"twins/internal/support/testenv"
)

const (
	nodePin    = "-- repo/package.json --\n{}\n-- repo/.nvmrc --\n22\n"
	commitGate = "-- repo/.commitlintrc.json --\n" + `{"rules": {"type-enum": [2, "always", ["feat", "fix", "docs", "tests"]]}}` + "\n"
)

func runUnstaged(t *testing.T, world *testenv.World, options fix.Options) fix.Result {
	t.Helper()
	snapshot, err := corpus.Open(corpus.Options{Dir: world.Repo, Home: world.Home})
	require.NoError(t, err)
	result, err := fix.Run(t.Context(), fix.Job{Options: options, Snapshot: snapshot, Check: judge})
	require.NoError(t, err)
	return result
}

func TestOnlyASentenceThatSaysNoMoreIsEdited(t *testing.T) {
	t.Parallel()
	for before, after := range map[string]string{
		"Use Node.js 18.":                                     "Use Node.js 22.",
		"- **Runtime**: Node.js 18":                           "- **Runtime**: Node.js 22",
		"Stack: Node.js 18, Express 4, Postgres":              "Stack: Node.js 22, Express 4, Postgres",
		"Use Node.js 18 (Hydrogen).":                          "",
		"Use [Node.js 18](https://nodejs.org/hydrogen).":      "",
		"Use Node.js 18; the addon fails on 20.":              "",
		"Use Node.js 18.\n\n```sh\nnvm alias default 18\n```": "",
	} {
		world := testenv.NewWorld(t, nodePin)
		world.Write("repo/CLAUDE.md", before+"\n")
		result := run(t, world, nil)
		if after == "" {
			assert.Len(t, result.Left, 1, before)
			after = before
		}
		assert.Equal(t, after+"\n", read(t, world, "CLAUDE.md"))
	}
}

func TestProseFollowsProseOnlyWhereThatChangedLast(t *testing.T) {
	t.Parallel()
	const list = "Commit types: feat, fix, docs.\n"
	const longer = "Commit types: feat, fix, docs, test.\n"
	atOnce := testenv.NewWorld(t, "-- repo/AGENTS.md --\n"+longer+"-- repo/CONTRIBUTING.md --\n"+list).Commit()
	assert.Empty(t, run(t, atOnce, nil).Changes)

	inTurn := testenv.NewWorld(t, "-- repo/AGENTS.md --\n"+longer+"-- repo/CONTRIBUTING.md --\n"+longer).Commit()
	inTurn.Write("repo/CONTRIBUTING.md", list)
	result := run(t, inTurn.Commit(), nil)
	require.Len(t, result.Mended, 1)
	assert.Equal(t, "AGENTS.md", result.Mended[0].Finding.Places[0].Place.Path, "the help points the same way")
	assert.Equal(t, list, read(t, inTurn, "AGENTS.md"))
}

func TestOnePersonDoesNotDecideForTheTeam(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, "-- repo/package.json --\n{}\n-- repo/CONTRIBUTING.md --\nUse Node.js 18. Commit types: feat, fix, docs.\n").Commit()
	world.Write("repo/.nvmrc", "22\n")
	world.Write("repo/CLAUDE.local.md", "Commit types: feat, fix, docs, wip.\n")

	result := runUnstaged(t, world, fix.Options{From: []string{"CLAUDE.local.md"}})
	assert.Empty(t, result.Changes)
	assert.Contains(t, fmt.Sprint(result.Left), "a personal file does not decide")
	assert.Contains(t, fmt.Sprint(result.Left), "git does not track")
}

func TestARepositoryDoesNotDecideTheUsersRules(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, commitGate+"-- repo/lefthook.yml --\ncommit-msg:\n  commands:\n    lint:\n      run: npx commitlint --edit {1}\n"+
		"-- home/.claude/CLAUDE.md --\nCommit types: feat, fix, docs, tests, wip.\n").Commit()
	result := runUnstaged(t, world, fix.Options{User: true})
	assert.Empty(t, result.Changes)
	assert.Contains(t, fmt.Sprint(result.Left), "one repository does not decide")
}

func TestARespelledItemKeepsItsDescription(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, commitGate+"-- repo/AGENTS.md --\nCommit types:\n\n- feat: new\n- test: proof\n- fix: repair\n- wip: open\n- docs: text\n")
	run(t, world, nil)
	assert.Equal(t, "Commit types:\n\n- feat: new\n- tests: proof\n- fix: repair\n- docs: text\n", read(t, world, "AGENTS.md"))
}

func TestTextThatGitLacksIsNotDeleted(t *testing.T) {
	t.Parallel()
	const list = "Commit types:\n\n- feat: new\n- tests: proof\n- fix: repair\n- docs: text\n"
	world := testenv.NewWorld(t, commitGate+"-- repo/AGENTS.md --\n"+list).Commit()
	world.Write("repo/AGENTS.md", list+"- wip: what I have just thought out\n")
	assert.Empty(t, runUnstaged(t, world, fix.Options{}).Changes)
	run(t, world, nil)
	assert.Equal(t, list, read(t, world, "AGENTS.md"))
}

func TestAFileWithAConflictIsLeft(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, nodePin+"-- repo/CLAUDE.md --\nUse Node.js 18.\n\n<<<<<<< HEAD\na\n=======\nb\n>>>>>>> other\n")
	result := run(t, world, nil)
	require.Len(t, result.Left, 1)
	assert.ErrorContains(t, result.Left[0].Obstacle, "merge conflict")
}

func TestATableThatMapsSomethingElseGetsNoRow(t *testing.T) {
	t.Parallel()
	const table = "## Commit types\n\nAllowed commit types:\n\n| Path | Type |\n|---|---|\n" +
		"| `src/` | `feat` |\n| `patches/` | `fix` |\n| `manual/` | `docs` |\n| `tools/` | `chore` |\n| `spec/` | `test` |\n"
	world := testenv.NewWorld(t, "-- repo/.commitlintrc.json --\n"+
		`{"rules": {"type-enum": [2, "always", ["feat", "fix", "docs", "chore", "test", "perf"]]}}`+"\n-- repo/CLAUDE.md --\n"+table)
	result := run(t, world, nil)
	assert.Empty(t, result.Changes)
	require.NotEmpty(t, result.Left)
	assert.ErrorContains(t, result.Left[0].Obstacle, "only a person can fill in")
}

func TestHardLinksStayOneFile(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, nodePin+"-- repo/CLAUDE.md --\nUse Node.js 18.\n")
	require.NoError(t, os.Link(filepath.Join(world.Repo, "CLAUDE.md"), filepath.Join(world.Repo, "AGENTS.md")))
	assert.Empty(t, run(t, world, nil).Left)
	world.Sh("test CLAUDE.md -ef AGENTS.md && grep 22 AGENTS.md")
}

func TestProseThatMayDescribeAnotherFileIsLeft(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, nodePin+"-- repo/CLAUDE.md --\nUse Node.js 18.\n-- repo/shell.nix --\n{ buildInputs = [ nodejs_18 ]; }\n")
	result := run(t, world, nil)
	require.Len(t, result.Left, 1)
	assert.ErrorContains(t, result.Left[0].Obstacle, "shell.nix:1")
}

func TestAnUpgradeMovesAllOrNoneAndListsWhatRemains(t *testing.T) {
	t.Parallel()
	const old = `
-- repo/.nvmrc --
22
-- repo/package.json --
{"engines": {"node": "22"}}
-- repo/CLAUDE.md --
Use Node.js 22.
-- repo/deploy/site.toml --
NODE_VERSION = "22"
-- repo/Dockerfile --
FROM node:22
COPY . .
RUN npm ci
`
	world := testenv.NewWorld(t, old).Commit()
	world.Write("repo/.nvmrc", "24\n")
	result := run(t, world, nil, ".nvmrc")
	assert.Len(t, result.Changes, 3)
	require.Len(t, result.Copies, 1)
	assert.Equal(t, "deploy/site.toml:1", result.Copies[0].Place.String())

	world = testenv.NewWorld(t, old+"-- repo/AGENTS.md --\nUse Node.js 22 (Jod).\n-- repo/Dockerfile.dev --\nFROM node:22-alpine3.20\nCOPY . .\nRUN npm ci\n").Commit()
	world.Write("repo/.nvmrc", "24\n")
	result = run(t, world, nil, ".nvmrc")
	assert.Empty(t, result.Changes)
	require.Len(t, result.Left, 1)
	require.ErrorContains(t, result.Left[0].Obstacle, "Dockerfile.dev:1")
	assert.Contains(t, fmt.Sprint(result.Copies), "AGENTS.md:1")
}

func TestChecksDoNotGrowWithTheFindings(t *testing.T) {
	t.Parallel()
	const packages = 30
	world := testenv.NewWorld(t, "")
	for i := range packages {
		for name, text := range map[string]string{"package.json": "{}", ".nvmrc": "22\n", "CLAUDE.md": "Use Node.js 18.\n"} {
			world.Write(fmt.Sprintf("repo/p%d/%s", i, name), text)
		}
	}
	checks := 0
	assert.Len(t, run(t, world, func(*fix.State) { checks++ }).Mended, packages)
	assert.Equal(t, 1, checks)
}

func TestAnInterruptWritesNoFurtherStep(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, outdated).Commit()
	snapshot, err := corpus.Open(corpus.Options{Dir: world.Repo})
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = fix.Run(ctx, fix.Job{Snapshot: snapshot, Check: judge})
	require.ErrorIs(t, err, context.Canceled)
	assert.Empty(t, world.Sh("git status --porcelain"))
}

func TestAStaleMentionGetsItsSuccessor(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, "-- repo/AGENTS.md --\nThe rules are in `src/rules/all.go`.\n-- repo/src/rules/all.go --\npackage rules\n").Commit()
	world.Sh("git mv src/rules src/policy")
	run(t, world.Commit(), nil)
	assert.Equal(t, "The rules are in `src/policy/all.go`.\n", read(t, world, "AGENTS.md"))
}

func TestAnUncertainSuccessorIsNotWritten(t *testing.T) {
	t.Parallel()
	for name, move := range map[string]string{
		"another name":      "git mv src/core/all.go src/core/some.go",
		"an archive":        "mkdir archive && git mv src/core/all.go archive/",
		"an emptied folder": "git mv src/inbox/a.md src/done/ && rmdir src/inbox",
	} {
		world := testenv.NewWorld(t, `
-- repo/AGENTS.md --
The rules are in `+"`src/core/all.go`.\n\nIdeas are in `src/inbox/`."+`
-- repo/src/core/all.go --
package core
-- repo/src/core/more.go --
package core // more
-- repo/src/inbox/a.md --
An idea.
-- repo/src/done/b.md --
Done.
`).Commit()
		world.Sh(move)
		result := run(t, world.Commit(), nil)
		assert.Empty(t, result.Changes, name)
		assert.Len(t, result.Left, 1, name)
	}
}

func TestAnUpgradeListsCopiesThatNoFindingCites(t *testing.T) {
	t.Parallel()
	const old = `
-- repo/.nvmrc --
20.11.1
-- repo/.python-version --
3.11
-- repo/package.json --
{"engines": {"node": ">=20"}}
-- repo/CHANGELOG.md --
Moved to Node.js 20.
-- repo/ops/list.yml --
node_versions: [18, 20.11.1]
-- repo/ops/nested.yml --
node:
  version: 20.11.1
-- repo/ops/tox.cfg --
envlist = py311
-- repo/ops/unlock.sh --
docker run node:20
`
	for _, committed := range []bool{false, true} {
		world := testenv.NewWorld(t, old).Commit()
		world.Write("repo/.nvmrc", "22.3.0\n")
		world.Write("repo/.python-version", "3.12\n")
		if committed {
			world.Commit()
		}
		var places []string
		for _, found := range run(t, world, nil, ".nvmrc", ".python-version").Copies {
			places = append(places, found.Place.String())
		}
		assert.ElementsMatch(t, []string{"ops/list.yml:1", "ops/nested.yml:2", "ops/tox.cfg:1", "ops/unlock.sh:1"}, places)
	}
}

func TestGeneratedTextIsLeft(t *testing.T) {
	t.Parallel()
	const rule = "\n\nUse Node.js 18.\n\n"
	for text, isMended := range map[string]bool{
		"<!-- Generated by Ruler -->" + rule:                                                       false,
		"> This file is generated from rules/. Do not edit." + rule:                                false,
		"<!-- stack start -->" + rule + "<!-- stack end -->":                                       false,
		"<!-- stack start -->\n<!-- stack end -->" + rule + "<!-- BEGIN toc -->\n<!-- END toc -->": true,
		"<!-- MANUAL ADDITIONS START -->" + rule + "<!-- MANUAL ADDITIONS END -->":                 true,
		"Do not edit generated files." + rule:                                                      true,
	} {
		world := testenv.NewWorld(t, nodePin)
		world.Write("repo/CLAUDE.md", text+"\n")
		result := run(t, world, nil)
		assert.Equal(t, isMended, len(result.Mended) == 1, text)
		assert.Equal(t, !isMended, len(result.Left) == 1, text)
	}
}

func TestAnotherProjectsFileIsLeft(t *testing.T) {
	t.Parallel()
	for script, obstacle := range map[string]string{
		"ln -s ~/notes.md CLAUDE.md": "a link that leads out",
		"git init -q lib; cp ~/notes.md lib; git -C lib add -A; git -C lib commit -qm a; echo @lib/notes.md > CLAUDE.md": "a submodule",
	} {
		world := testenv.NewWorld(t, nodePin+"-- home/notes.md --\nUse Node.js 18.\n")
		world.Sh(script)
		result := runUnstaged(t, world.Commit(), fix.Options{User: true})
		assert.Empty(t, result.Changes)
		assert.Contains(t, fmt.Sprint(result.Left), obstacle)
	}
}
