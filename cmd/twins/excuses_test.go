package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/internal/support/testenv"
	"twins/match"
)

func repoFile(name, text string) string { return "-- repo/" + name + " --\n" + text + "\n" }

// nodeJob is a workflow whose version stands on line 7.
func nodeJob(name, version, command string) string {
	return repoFile(".github/workflows/"+name+".yml", "on: push\njobs:\n  "+name+":\n    steps:\n      - uses: actions/checkout@v4\n"+
		"      - uses: actions/setup-node@v4\n        with: {node-version: '"+version+"'}\n      - run: "+command)
}

func nodeMatrix(versions string) string {
	return nodeJob("test", "${{ matrix.node }}", "npm ci") + "    strategy: {matrix: {node: [" + versions + "]}}\n"
}

func engines(dir string) string { return repoFile(dir+"package.json", `{"engines": {"node": ">=20"}}`) }

// An excusedWorld is the example of an excuse, and the line on which to ask for it.
type excusedWorld struct{ place, archive string }

func excusedWorlds() map[intent.Excuse]excusedWorld {
	manifest := repoFile("package.json", `{"scripts": {"test": "vitest"}}`)
	pnpm := manifest + repoFile("pnpm-lock.yaml", "lockfileVersion: '9.0'")
	python := repoFile("main.py", "pass")
	ceiling := python + repoFile("pyproject.toml", "[tool.black]\nline-length = 88") + repoFile(".flake8", "[flake8]\nmax-line-length = 120")
	rules := func(text string) string { return repoFile("AGENTS.md", text) }
	nvmrc := func(version string) string { return repoFile(".nvmrc", version) }
	jest := repoFile("a.js", "1") + repoFile("jest.config.js", "module.exports = {coverageThreshold: {global: {lines: 80}}}")
	return map[intent.Excuse]excusedWorld{
		"project-overrides-user": {"AGENTS.md:1", python + rules("Indent with 4 spaces.") + "-- home/.claude/CLAUDE.md --\nIndent with tabs.\n"},
		"pins-in-range":          {".nvmrc:1", engines("") + nvmrc("22") + nodeJob("test", "24", "npm ci")},
		"routine-update":         {"AGENTS.md:1", repoFile("package.json", `{"packageManager": "pnpm@10.33.0"}`) + rules("We use pnpm 10.30.3.")},
		"older-target":           {"pyproject.toml:4", repoFile("pyproject.toml", "[project]\nrequires-python = '>=3.11'\n[tool.ruff]\ntarget-version = 'py310'")},
		"locked-linter": {"uv.lock:3", repoFile("uv.lock", "[[package]]\nname = \"ruff\"\nversion = \"0.14.2\"") +
			repoFile(".pre-commit-config.yaml", "repos:\n- {repo: https://github.com/astral-sh/ruff-pre-commit, rev: v0.13.3, hooks: [{id: ruff}]}")},
		"stated-margin": {"AGENTS.md:1", rules("Commit subject: at most 70 characters (the hook tolerates 100).") +
			repoFile("CONTRIBUTING.md", "Commit subject: at most 100 characters.")},
		"higher-minimum": {"AGENTS.md:1", engines("") + rules("Be brief.") +
			repoFile("history.sh", "echo 'Requires Node.js 22 or later.' >AGENTS.md && git commit -qam 'docs: Node.js'")},
		"never-alike": {"AGENTS.md:1", rules("Never list more than 50 entries in the answer of a command.") +
			repoFile("history.sh", "echo 'Never list more than 80 entries in the answer of a command.' >CLAUDE.md && git add . && git commit -qm 'docs: more'")},
		"own-fork": {"CONTRIBUTING.md:2", repoFile("CONTRIBUTING.md", "1. Fork the project.\n2. Run `git checkout -b feat/idea`.") +
			rules("Branch names must start with `feature/`, `fix/` or `docs/`.")},
		"trial-job":       {".nvmrc:1", manifest + nvmrc("20") + nodeJob("release", "24", "npm ci && npm publish")},
		"beside-a-matrix": {".github/workflows/lint.yml:7", manifest + nvmrc("20") + nodeMatrix("20, 22") + nodeJob("lint", "22", "npm ci")},
		"side-job":        {".github/workflows/docs.yml:7", manifest + nodeJob("test", "22", "npm ci") + nodeJob("docs", "20", "npm ci")},
		"for-one-purpose": {"AGENTS.md:1", manifest + nvmrc("20") + rules("Requires Node.js 22 for the release script.")},
		"for-package-users": {"packages/ui/README.md:1", repoFile("package.json", `{"workspaces": ["packages/*"], "engines": {"node": ">=22"}}`) +
			repoFile("packages/ui/package.json", "{}") + repoFile("packages/ui/README.md", "Requires Node.js 18 or later.")},
		"oldest-in-ci":            {".nvmrc:1", engines("") + nvmrc("22") + nodeJob("test", "20", "npm ci")},
		"known-higher-minimum":    {"AGENTS.md:1", engines("") + rules("Requires Node.js 22+ (the package itself runs on 20).")},
		"bare-minimum":            {"AGENTS.md:1", engines("") + nvmrc("22") + rules("Requires Node.js 20.")},
		"floating-dependency":     {"AGENTS.md:1", repoFile("package.json", `{"devDependencies": {"eslint": "^9.20.0"}}`) + rules("Uses ESLint 9.1.")},
		"first-release":           {"AGENTS.md:1", repoFile("go.mod", "module m\n\ngo 1.24.3") + rules("Requires Go 1.24.0 or later.")},
		"minimum-for-development": {"AGENTS.md:1", engines("") + nvmrc("22") + rules("Requires Node.js 22+.")},
		"for-the-whole-workspace": {"README.md:1", repoFile("package.json", `{"workspaces": ["packages/*"]}`) + engines("packages/ui/") +
			repoFile("README.md", "Requires Node.js 22 or later.")},
		"tries-more-than-promised": {"AGENTS.md:1", manifest + nodeMatrix("20, 22") + rules("Requires Node.js 22 or later.")},
		"another-project": {"benchmarks/.nvmrc:1", repoFile("benchmarks/package.json", "{}") + repoFile("benchmarks/.nvmrc", "18") +
			repoFile("benchmarks/README.md", "Requires Node.js 20.")},
		"choice-of-managers": {"AGENTS.md:5", pnpm + rules("Either npm or pnpm will do.\n\n## Setup\n\nRun `npm install`.")},
		"scripts-only":       {"AGENTS.md:1", pnpm + rules("Run `npm run test`.")},
		"aim-below-the-maximum": {"CLAUDE.md:1", rules("Commit subject: aim for 50 characters, at most 72 characters.") +
			repoFile("CLAUDE.md", "Commit subject: at most 50 characters.")},
		"coverage-goal":   {"AGENTS.md:1", jest + rules("Aim for 90% test coverage.")},
		"separate-suites": {"jest.config.js:1", jest + repoFile("vitest.config.js", "export default {test: {coverage: {thresholds: {lines: 60}}}}")},
		"linter-ceiling":  {".flake8:2", ceiling},
		"second-formatter": {"biome.json:1", repoFile("a.js", "1") + repoFile("biome.json", "{}") + repoFile(".prettierrc", `{"singleQuote": true}`) +
			repoFile("package.json", `{"scripts": {"format": "prettier --write ."}}`)},
		"repeats-a-side-limit": {"AGENTS.md:1", ceiling + rules("Keep lines under 120 characters.")},
		"narrower-rule":        {"AGENTS.md:1", python + rules("- Indent with 2 spaces.\n- Indent Python with 4 spaces.")},
		"no-such-files":        {"AGENTS.md:1", repoFile("main.go", "package main") + rules("Indent Python with 4 spaces.")},
	}
}

func TestCasesOfExcuses(t *testing.T) {
	t.Parallel()
	worlds := excusedWorlds()
	for _, excuse := range match.Excuses {
		t.Run(string(excuse.Name), func(t *testing.T) {
			t.Parallel()
			example, ok := worlds[excuse.Name]
			require.True(t, ok, "add the excuse's example to excusedWorlds")
			world := testenv.NewWorld(t, example.archive).Commit()
			world.Sh("test ! -f history.sh || sh history.sh")
			assert.Contains(t, world.Sh("twins explain --user "+example.place), fmt.Sprintf("%s (%s): ", excuse.Name, excuse.Effect))
			world.Sh("CI=true twins check --user")
		})
	}
}

func TestManualListsTheExcuses(t *testing.T) {
	var table strings.Builder
	table.WriteString("| Excuse | Effect | Reason | Example |\n|---|---|---|---|\n")
	for _, excuse := range match.Excuses {
		fmt.Fprintf(&table, "| `%s` | %s | %s | %s |\n", excuse.Name, excuse.Effect, excuse.Reason, excuse.Example)
	}
	testenv.Generated(t, "../../docs/findings.md", "excuses", table.String())
}
