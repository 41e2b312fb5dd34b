package fix_test

import (
	"cmp"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/corpus"
	"twins/intent"
	"twins/internal/check"
	"twins/internal/fix"
	"twins/internal/support/testenv"
)

const outdated = `
-- repo/go.mod --
module example.com/m

go 1.25.3
-- repo/CONTRIBUTING.md --
Requires Go 1.22+.
-- repo/README.md --
Requires Go 1.21+.
`

func judge(snapshot *corpus.Snapshot) (fix.State, error) {
	outcome, err := check.Run(snapshot, check.Options{})
	if err != nil {
		return fix.State{}, err
	}
	return fix.State{Files: outcome.Files, Records: outcome.Facts.Records, Findings: outcome.Findings}, nil
}

// run mends a world, and calls afterStep with each state that follows the first.
func run(t *testing.T, world *testenv.World, afterStep func(*fix.State), from ...string) fix.Result {
	t.Helper()
	world.Sh("git init -q && git add -A")
	first, err := corpus.Open(corpus.Options{Dir: world.Repo})
	require.NoError(t, err)
	result, err := fix.Run(t.Context(), fix.Job{Options: fix.Options{From: from}, Snapshot: first, Check: func(snapshot *corpus.Snapshot) (fix.State, error) {
		state, err := judge(snapshot)
		if snapshot != first && afterStep != nil {
			afterStep(&state)
		}
		return state, err
	}})
	require.NoError(t, err)
	return result
}

func read(t *testing.T, world *testenv.World, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join(world.Repo, name))
	require.NoError(t, err)
	return string(data)
}

func TestAFileThatChangedMeanwhileUndoesItsStep(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, outdated)
	rounds := 0
	run(t, world, func(*fix.State) {
		if rounds++; rounds == 1 {
			world.Write("repo/README.md", "Mine.\n")
		} else if rounds == 2 {
			assert.Equal(t, "Requires Go 1.22+.\n", read(t, world, "CONTRIBUTING.md"))
		}
	})
	assert.GreaterOrEqual(t, rounds, 2)
	assert.Equal(t, "Mine.\n", read(t, world, "README.md"))
}

func TestAStepThatStartsAFindingIsDropped(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, outdated)
	result := run(t, world, func(state *fix.State) {
		state.Findings = append(state.Findings, intent.Finding{Title: "news", Keys: []intent.Key{"new"}, Severity: intent.Warning, Places: []intent.Citation{{}}})
	})

	require.Len(t, result.Left, 1)
	require.ErrorContains(t, result.Left[0].Obstacle, "news")
	assert.Equal(t, "Requires Go 1.21+.\n", read(t, world, "README.md"))
}

func TestLineEndsAreKept(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, outdated)
	world.Write("repo/README.md", "\ufeff# M\r\n\r\nRequires Go 1.21+.\r\n")
	run(t, world, nil)
	assert.Equal(t, "\ufeff# M\r\n\r\nRequires Go 1.25+.\r\n", read(t, world, "README.md"))
}

func TestWordsInBoldAroundASlashAreTwoItems(t *testing.T) {
	t.Parallel()
	const linter = "-- repo/.commitlintrc.json --\n" + `{"rules": {"type-enum": [2, "always", ["feat", "fix", "docs"]]}}`
	for before, after := range map[string]string{
		"**fix**, **docs**, **deps**, **feat**/**wip**":                                  "**fix**, **docs**, **feat**",
		"- **feat**/**wip**: new\n- **fix**: bug\n- **docs**: text\n- **deps**: upgrade": "- **feat**: new\n- **fix**: bug\n- **docs**: text",
	} {
		world := testenv.NewWorld(t, linter)
		world.Write("repo/AGENTS.md", "Commit types:\n\n"+before+"\n")
		run(t, world, nil)
		assert.Equal(t, "Commit types:\n\n"+after+"\n", read(t, world, "AGENTS.md"))
	}
}

func TestVersions(t *testing.T) {
	t.Parallel()
	const manifest = "-- repo/package.json --\n{\"engines\": {\"node\": \"^22.12.0 || ^24.3.0\"}}\n"
	const pinned = "-- repo/package.json --\n{}\n-- repo/.nvmrc --\n22\n"
	job := func(matrix string) string {
		return "on: push\njobs:\n  test:\n    strategy:\n      matrix:\n        node:" + matrix + "\n    steps:\n      - uses: actions/checkout@v4\n" +
			"      - uses: actions/setup-node@v4\n        with:\n          node-version: ${{ matrix.node }}\n      - run: npm ci\n"
	}
	for name, test := range map[string]struct{ world, path, before, after, obstacle string }{
		"the next allowed version": {world: manifest, path: ".nvmrc", before: "24.1.0\n", after: "24.3.0\n"},
		"matrix":                   {world: manifest, path: ".github/workflows/ci.yml", before: job(" [18, 20, 22]"), after: job(" [22]")},
		"tall matrix":              {world: manifest, path: ".github/workflows/ci.yml", before: job("\n          - 20.x\n          - 22.x"), after: job("\n          - 22.x")},
		"image":                    {world: pinned, path: "Dockerfile", before: "FROM node:20-slim\nCOPY . .\nRUN npm ci\n", after: "FROM node:22-slim\nCOPY . .\nRUN npm ci\n"},
		"digest":                   {world: pinned, path: "Dockerfile", before: "FROM node:20@sha256:0123\nCOPY . .\nRUN npm ci\n", obstacle: "checksum"},
		"numbered base":            {world: pinned, path: "Dockerfile", before: "FROM node:20-alpine3.17\nCOPY . .\nRUN npm ci\n", obstacle: "longer name"},
		"numbered release":         {world: pinned, path: ".devcontainer/devcontainer.json", before: `{"image": "mcr.microsoft.com/devcontainers/javascript-node:1-18"}` + "\n", obstacle: "longer name"},
		"one release line":         {world: "-- repo/.nvmrc --\n24\n", path: "package.json", before: `{"engines": {"node": "^22"}}` + "\n", after: `{"engines": {"node": "^24"}}` + "\n"},
		"generated":                {world: pinned, path: "Dockerfile", before: "# Generated. Do not edit.\nFROM node:20\nCOPY . .\nRUN npm ci\n", obstacle: "generated"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			world := testenv.NewWorld(t, test.world+"-- repo/"+test.path+" --\n"+test.before)
			require.Empty(t, run(t, world, nil).Changes, "a pin only moves when its source is named")
			result := run(t, world, nil, cmp.Or(map[string]string{manifest: "package.json"}[test.world], ".nvmrc"))
			if test.obstacle == "" {
				assert.Empty(t, result.Left)
				assert.Equal(t, test.after, read(t, world, test.path))
				return
			}
			require.Len(t, result.Left, 1)
			require.ErrorContains(t, result.Left[0].Obstacle, test.obstacle)
			assert.Equal(t, test.before, read(t, world, test.path))
		})
	}
}

func TestALinkAndItsTargetAreOneFile(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, outdated)
	if err := os.Symlink("README.md", filepath.Join(world.Repo, "AGENTS.md")); err != nil {
		t.Skip("links cannot be made here:", err)
	}
	result := run(t, world, nil)

	assert.Len(t, result.Changes, 2)
	assert.Equal(t, "Requires Go 1.25+.\n", read(t, world, "README.md"))
	_, err := os.Readlink(filepath.Join(world.Repo, "AGENTS.md"))
	assert.NoError(t, err)
}

func TestDeclaredTwinsFollowTheFirstPlaceOrTheNamedFile(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, `
-- repo/.twins.yaml --
version: 1
twins:
  - name: port
    places:
      - {file: a.txt, pattern: 'port (\d+)'}
      - {file: b.txt, pattern: 'port (\d+)'}
      - {file: c.txt, pattern: 'port (\d+)'}
-- repo/a.txt --
port 80
-- repo/b.txt --
port 80
-- repo/c.txt --
port 8080
`)
	run(t, world, nil)
	assert.Equal(t, "port 80\n", read(t, world, "c.txt"))

	world.Write("repo/c.txt", "port 8080\n")
	snapshot, err := corpus.Open(corpus.Options{Dir: world.Repo})
	require.NoError(t, err)
	_, err = fix.Run(t.Context(), fix.Job{Options: fix.Options{From: []string{"c.txt"}}, Snapshot: snapshot, Check: judge})
	require.NoError(t, err)
	assert.Equal(t, "port 8080\n", read(t, world, "a.txt"))
}

func TestANewerImageMovesNoVersionFile(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, `
-- repo/package.json --
{}
-- repo/.nvmrc --
22
-- repo/.devcontainer/devcontainer.json --
{"image": "node:24"}
`)
	result := run(t, world, nil)

	require.Len(t, result.Left, 1)
	assert.Equal(t, "22\n", read(t, world, ".nvmrc"))
}
