package main

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/support/testenv"
)

// stagedTexts holds what each file may say. The first texts all agree.
var stagedTexts = map[string][]string{
	"CLAUDE.md": {
		"Commit types: feat, fix, docs.\n\nRun `npm run lint`. The rules are in `src/rules/all.js`.\n",
		"Commit types: feat, fix, docs, wip.\n", "Use Node.js 20.\n\nRun `npm run vet`.\n", "@docs/more.md\n",
	},
	"docs/more.md": {"Nothing yet.\n", "Commit types: feat, fix, perf.\n"},
	".nvmrc":       {"22\n", "24\n"},
	"Dockerfile":   {"FROM node:22\nCOPY . .\nRUN npm ci\n", "FROM node:20\nCOPY . .\nRUN npm ci\n"},
	"package.json": {
		`{"scripts": {"prepare": "husky", "lint": "eslint ."}, "devDependencies": {"husky": "^9.0.0"}}`,
		`{"scripts": {"prepare": "husky", "vet": "eslint ."}, "devDependencies": {"husky": "^9.0.0"}}`, `{"scripts": `,
	},
	"commitlint.config.js":  {"module.exports = {rules: {'type-enum': [2, 'always', require('./src/types.js')]}}\n", "module.exports = {rules: {}}\n"},
	"src/types.js":          {"module.exports = ['feat', 'fix', 'docs']\n", "module.exports = ['feat', 'fix']\n"},
	"src/rules/all.js":      {"export const rules = []\n", "export const rules = [1]\n"},
	".husky/commit-msg":     {"npx commitlint --edit \"$1\"\n", "npx commitlint --edit \"$1\" || true\n"},
	".claude/settings.json": {`{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "sh src/guard.sh"}]}]}}`, "{}"},
	"src/guard.sh":          {"if grep -q 'push --force'; then exit 2; fi\n", "if grep -q 'push --force'; then echo BLOCKED >&2; exit 1; fi\n"},
	".twins.yaml":           {"version: 1\n", "version: 1\nexclude: [Dockerfile]\n"},
}

var stagedMoves = map[string]string{"CLAUDE.md": "AGENTS.md", "src/rules/all.js": "src/policy/all.js", "src/guard.sh": "tools/guard.sh", "Dockerfile": "Containerfile"}

// shuffle edits, moves and deletes a few files of the work tree.
func shuffle(world *testenv.World, random *rand.Rand, changes int) {
	names := slices.Sorted(maps.Keys(stagedTexts))
	for range changes {
		name := names[random.IntN(len(names))]
		text, remove := stagedTexts[name][random.IntN(len(stagedTexts[name]))], func() { _ = os.Remove(filepath.Join(world.Repo, name)) }
		switch choice := random.IntN(6); {
		case choice == 0:
			remove()
		case choice == 1 && stagedMoves[name] != "":
			remove()
			world.Write("repo/"+stagedMoves[name], stagedTexts[name][0])
		default:
			world.Write("repo/"+name, text)
		}
	}
}

func TestStagedAnswersAsACleanCloneDoes(t *testing.T) {
	t.Parallel()
	const seeds = 40
	for seed := range uint64(seeds) {
		t.Run(fmt.Sprint("seed ", seed), func(t *testing.T) {
			t.Parallel()
			random, world := rand.New(rand.NewPCG(seed, 0)), testenv.NewWorld(t, "-- repo/.gitignore --\nCLAUDE.local.md\n")
			for name, texts := range stagedTexts {
				world.Write("repo/"+name, texts[0])
			}
			shuffle(world, random, random.IntN(2))
			world.Commit()
			shuffle(world, random, 1+random.IntN(4))
			world.Sh("git add -A")
			shuffle(world, random, 3)
			world.Write("repo/CLAUDE.local.md", "Commit types: feat, mine.\n")
			staged := runTwins(t, world, "check --staged")

			world.Sh("git commit -q --allow-empty -m change && git clone -q . ../clone")
			since := runTwins(t, world, "check --since HEAD~1 ../clone")
			require.Equal(t, since.status, staged.status, "%s\n%s", since.raw, staged.raw)
			assert.Equal(t, faultsOf(since), faultsOf(staged))

			after := runTwins(t, world, "check ../clone")
			world.Sh("git -C ../clone checkout -q HEAD~1")
			before := runTwins(t, world, "check ../clone")
			if len(faultsOf(before)) == 0 && len(faultsOf(after)) > 0 {
				assert.Equal(t, 1, staged.status, "the commit brings the first finding\n%s", after.raw)
			}
			if len(faultsOf(after))+len(after.Skipped) == 0 {
				assert.Zero(t, staged.status, "the commit has no finding\n%s", staged.raw)
			}
		})
	}
}

// faultsOf names the errors and warnings that every clone has.
func faultsOf(result caseResult) []string {
	var faults []string
	for _, f := range result.Findings {
		if f.Severity != "note" && f.Topic != "install" {
			faults = append(faults, fmt.Sprint(f.Kind, f.Topic, f.Places))
		}
	}
	return faults
}
