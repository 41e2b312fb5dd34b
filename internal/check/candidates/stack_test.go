package candidates_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/corpus"
	"twins/internal/check"
	"twins/internal/check/candidates"
	"twins/internal/support/testenv"
	"twins/llm"
)

func stackOf(t *testing.T, world *testenv.World) llm.Stack {
	t.Helper()
	verdict, err := check.Check(check.Request{Options: corpus.Options{Dir: world.Repo, Home: world.Home}})
	require.NoError(t, err)
	stack, err := candidates.Stack(verdict.Outcome)
	require.NoError(t, err)
	return stack
}

func TestStackHoldsTheRulesAndWhatTheySpeakOf(t *testing.T) {
	stack := stackOf(t, testenv.NewWorld(t, `
-- repo/AGENTS.md --
Ship with deploy.sh. Read src/main.js, CHANGELOG.md and data/large.json.
-- repo/CLAUDE.md --
Ship with deploy.sh. Read src/main.js, CHANGELOG.md and data/large.json.
-- repo/README.md --
A tool.
-- repo/CHANGELOG.md --
Added npm run test, npm run lint and npm run build.
-- repo/package.json --
{"scripts": {"test": "jest", "lint": "eslint", "build": "tsc"}}
-- repo/package-lock.json --
{}
-- repo/Dockerfile --
FROM scratch
-- repo/.github/workflows/ci.yml --
{on: push, jobs: {a: {steps: [{run: npm test}]}}}
-- repo/.claude/skills/ship/SKILL.md --
Never ask questions.
-- repo/ops/deploy.sh --
rsync
-- repo/ops/other.sh --
true
-- repo/src/main.js --
main()
-- repo/site/a/b/everyday.md --
Use npm run test, npm run lint and npm run build.
-- repo/site/a/b/testing.md --
Be thorough.
-- repo/site/a/b/colours.md --
Pick one, then npm run build.
-- repo/data/large.json --
`+strings.Repeat(" ", 40_000)).Commit())
	ranks := map[string]int{}
	for _, document := range stack.Documents {
		ranks[document.Path] = document.Rank
	}
	assert.Equal(t, map[string]int{
		"AGENTS.md": 0, "README.md": 0, "package.json": 0, "Dockerfile": 1, ".github/workflows/ci.yml": 1,
		".claude/skills/ship/SKILL.md": 2, "ops/deploy.sh": 2, "site/a/b/everyday.md": 3, "site/a/b/testing.md": 3,
	}, ranks)
}

func TestStackKeepsWhatIsPrivate(t *testing.T) {
	world := testenv.NewWorld(t, `
-- repo/AGENTS.md --
See secrets.yaml, .npmrc, linked.yaml, mine.yaml and kept.yaml. Log in with Zq8mXw3LpT7vKd2R.

<!-- twins:ignore model a trade secret -->
Stir the PRIVATE sauce
many PRIVATE times.
-- repo/compose.yaml --
environment: [API_TOKEN=Zq8mXw3LpT7vKd2R]
-- repo/secrets.yaml --
PRIVATE: 1
-- repo/.npmrc --
PRIVATE=1
-- repo/kept.yaml --
PRIVATE: 1
-- repo/.twins.yaml --
{version: 1, exclude: [kept.yaml]}
-- repo/.gitignore --
mine.yaml
CLAUDE.local.md
-- repo/mine.yaml --
PRIVATE: 1
-- repo/CLAUDE.local.md --
Be brief, and use `+"`curl -H 'X: PRIVATE' host`"+`.

    curl -H 'Y: PRIVATE' host
-- home/.claude/settings.json --
{"env": {"A": "PRIVATE"},
 "hooks": {"Stop": [{"hooks": [{"type": "command", "command": "curl -H 'Z: PRIVATE' host"}]}]}}
`)
	world.Sh("ln -s mine.yaml linked.yaml && ln -s secrets.yaml other.yaml && git init -q && git add .")
	_, sent := stackOf(t, world).Split(llm.DefaultContext)[0].Prompt()
	assert.NotContains(t, sent, "PRIVATE")
	assert.NotContains(t, sent, "Zq8mXw3LpT7vKd2R")
	assert.Contains(t, sent, "1|Be brief, and use `curl -H …`.\n3|curl -H …")
	assert.Contains(t, sent, "2|at Stop: curl -H …")
}
