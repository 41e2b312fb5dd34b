package check

import (
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/corpus"
	"twins/internal/support/testenv"
)

// projectTop is what a generated repository has once: hooks, configs and a guide that is at odds with them.
const projectTop = `
-- repo/package.json --
{"scripts": {"prepare": "husky", "lint": "eslint .", "format": "prettier --check .", "test": "vitest run"},
 "engines": {"node": ">=22"}, "packageManager": "pnpm@10.0.0",
 "devDependencies": {"husky": "^9.0.0", "prettier": "^3.0.0", "@commitlint/cli": "^19.0.0"}}
-- repo/.nvmrc --
22
-- repo/.prettierrc --
{"printWidth": 100, "singleQuote": true}
-- repo/commitlint.config.js --
export default {rules: {"type-enum": [2, "always", ["feat", "fix", "docs", "chore"]]}}
-- repo/.husky/commit-msg --
pnpm exec commitlint --edit "$1"
-- repo/.husky/pre-commit --
pnpm run lint && pnpm run format
-- repo/.claude/settings.json --
{"permissions": {"deny": ["Bash(git push --force:*)"]}}
-- repo/CLAUDE.md --
# Commits

Commit types: feat, fix, docs, chore, wip.
`

// projectPart is what it has for each unit of size, with {n} for the unit's number.
const projectPart = `
-- repo/packages/p{n}/package.json --
{"name": "p{n}", "scripts": {"build": "tsc -p . && node scripts/copy.js", "test": "vitest run --coverage"}}
-- repo/packages/p{n}/AGENTS.md --
# Style

Lines are at most 120 characters. Use single quotes.
-- repo/.github/workflows/p{n}.yml --
on: [push, pull_request]
jobs:
  test:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with: {node-version: 22}
      - run: pnpm install --frozen-lockfile
      - run: |
          if [ -n "$CI" ]; then pnpm run lint; fi
          pnpm --filter p{n} run test
`

// statedRules are in each rule file, among sentences that have no topic.
const statedRules = `
## Tools

- Use Node.js 22 and pnpm.
- Never run ` + "`git push --force`" + `.
- Commit types: feat, fix, docs, chore.
- Indent with 2 spaces.
`

// generate writes a repository. At size 1 it is an ordinary one, with 400 source files and 8 rule files of 60 sentences.
func generate(tb testing.TB, size int) Request {
	const folders, filesInFolder, ruleFiles, sections, sentences = 40, 10, 8, 6, 10
	words := strings.Fields(`handler module request cache schema query record service error value field layer route test name
		keeps returns wraps owns checks builds reads logs small public shared typed stable early local every one`)
	random := rand.New(rand.NewPCG(1, 1))

	var archive strings.Builder
	archive.WriteString(projectTop)
	for n := range size {
		archive.WriteString(strings.ReplaceAll(projectPart, "{n}", fmt.Sprint(n)))
		for i := range folders * filesInFolder {
			fmt.Fprintf(&archive, "-- repo/packages/p%d/src/m%d/f%d.ts --\nexport {}\n", n, i/filesInFolder, i)
		}
		for i := range ruleFiles {
			fmt.Fprintf(&archive, "-- repo/.claude/rules/p%d-%d.md --\n", n, i)
			for line := range sections * sentences {
				if line%sentences == 0 {
					fmt.Fprintf(&archive, "\n## Part %d\n\n", line/sentences)
				}
				archive.WriteString("- The")
				for range 12 {
					archive.WriteString(" " + words[random.IntN(len(words))])
				}
				archive.WriteString(".\n")
			}
			archive.WriteString(statedRules)
		}
	}
	world := testenv.NewWorld(tb, archive.String()).Commit()
	world.Enter()
	return Request{Options: corpus.Options{Dir: world.Repo}}
}

func BenchmarkCheck(b *testing.B) {
	for _, size := range []int{1, 10, 100} {
		b.Run(fmt.Sprintf("size=%d", size), func(b *testing.B) {
			request := generate(b, size)
			b.ReportAllocs()
			for b.Loop() {
				_, err := Check(request)
				require.NoError(b, err)
			}
		})
	}
}

func TestMemoryGrowsNoFasterThanTheInput(t *testing.T) {
	allocated := func(size int) (bytes, objects uint64) {
		request := generate(t, size)
		verdict, err := Check(request) // also builds the tables that later checks share
		require.NoError(t, err)
		require.Len(t, verdict.Findings, 2, "the commit types and the line length")
		require.Empty(t, verdict.Files.Skipped())

		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		_, err = Check(request)
		runtime.ReadMemStats(&after)
		require.NoError(t, err)
		return after.TotalAlloc - before.TotalAlloc, after.Mallocs - before.Mallocs
	}
	bytes, objects := allocated(1)
	moreBytes, moreObjects := allocated(10)
	assert.LessOrEqual(t, moreBytes, 10*bytes)
	assert.LessOrEqual(t, moreObjects, 10*objects)
}
