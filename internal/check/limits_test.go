package check_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/corpus"
	"twins/intent"
	"twins/internal/check"
	"twins/internal/source/sourcetest"
	"twins/internal/support/textfile"
)

// theRest holds one drift, which must be found whatever else is wrong.
const theRest = `
-- repo/CONTRIBUTING.md --
Allowed commit types: feat, fix, docs, wip.
-- repo/.gitmessage --
# Types: feat, fix, docs
`

func file(name, text string) string { return "-- " + name + " --\n" + text + "\n" }

// chain repeats a format for 0 to n-1, with the number and the next one.
func chain(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

func TestAFilePastALimitIsNamedAndTheRestIsChecked(t *testing.T) {
	t.Parallel()
	const hook = "repo/.husky/commit-msg"
	for want, archive := range map[string]string{
		"CLAUDE.md: file is too large":                    file("repo/CLAUDE.md", strings.Repeat("a", textfile.MaxSize)),
		"package.json:1: nested more than 200":            file("repo/package.json", strings.Repeat("[", 300)),
		"package.json: holds more than 500000 values":     file("repo/package.json", "["+strings.Repeat("1,", 500_000)+"1]"),
		"lefthook.yml: holds more than 500000 values":     file("repo/lefthook.yml", strings.Repeat("- a\n", 500_001)),
		"AGENTS.md: more than 2000 statements":            file("repo/AGENTS.md", chain(2001, "- Never run `git push remote%d branch%d`.\n")),
		"settings.json: more than 2000 statements":        file("repo/.claude/settings.json", `{"permissions": {"deny": [`+chain(2000, `"Bash(a%d b%d)",`)+`"Bash(rm)"]}}`),
		"lefthook.yml:.*aliases expand":                   file("repo/lefthook.yml", "a0: &a0 [x]\n"+chain(30, "a%[2]d: &a%[2]d [*a%[1]d, *a%[1]d]\n")),
		"lefthook.yml: extends more than 32":              file("repo/lefthook.yml", "extends: [0.yml]") + chain(40, "-- repo/%d.yml --\nextends: [%d.yml]\n"),
		".commitlintrc: extends more than 32":             file("repo/.commitlintrc", "extends: ./0.yml") + chain(40, "-- repo/%d.yml --\nextends: ./%d.yml\n"),
		"commitlint.config.js:.*more than 500000 steps":   file("repo/commitlint.config.js", "const a0 = [1]\n"+chain(40, "const a%[2]d = [...a%[1]d, ...a%[1]d]\n")+"export default {a40}"),
		"commit-msg:1: .*deeper than 10000":               file(hook, strings.Repeat("( ", 20_000)),
		"commit-msg:2: cannot be read as a shell script":  file(hook, "true\nif true; then"),
		"commit-msg: .*larger than 64 KiB":                file(hook, strings.Repeat("# a remark\n", 7000)),
		"commit-msg: .*runs too long":                     file(hook, "while :; do :; done"),
		"commit-msg: .*builds too large a text":           file(hook, "x=a; while :; do x=$x$x; done"),
		"commit-msg: .*regular expression that takes too": file(hook, "echo "+strings.Repeat("a", 60)+`b | grep -qP '^(?=a)(a|aa)+\1$'`),
		"lefthook.yml: .*runs too long":                   file("repo/lefthook.yml", "commit-msg: {jobs: [{run: 'while :; do :; done'}]}"),
		"~/31: .*nests too deeply":                        file("home/.bashrc", ". ~/1") + chain(40, "-- home/%d --\n. ~/%d\n"),
		"config.fish: .*nests too deeply":                 file("home/.config/fish/config.fish", strings.Repeat("begin\n", 70)+strings.Repeat("end\n", 70)),
		"AGENTS.md:1: a section is too long":              file("repo/AGENTS.md", "# Commits\n\n"+strings.Repeat("Some words.\n\n", 3000)),
		"AGENTS.md:1: only the first 40":                  file("repo/AGENTS.md", strings.Repeat("Commit types: feat, fix, docs\n\n", 50)),
	} {
		t.Run(want, func(t *testing.T) {
			t.Parallel()
			outcome, err := check.Run(sourcetest.Files(t, theRest+archive).Snapshot, check.Options{})
			require.NoError(t, err)
			assert.Regexp(t, want, fmt.Sprint(outcome.Files.Skipped()))
			assert.True(t, slices.ContainsFunc(outcome.Findings, func(f intent.Finding) bool { return f.Topic == "commit.types" }))
		})
	}
}

// samples hold one file for each family of readers, wired so that every pass has work.
var samples = map[string]string{
	"CLAUDE.md":                    "@AGENTS.md\n\n## Commits\n\n| Type | Use |\n|---|---|\n| feat | a |\n| fix | b |\n\nNever run `git push -f`.",
	"AGENTS.md":                    "Use Node.js 20, pnpm and 2 spaces. Branches: `feat/`, `fix/`. The pre-commit hook runs the tests.",
	".claude/rules/a.md":           "---\npaths: ['src/**/*.{ts,tsx}']\n---\nKeep lines under 80 characters.",
	".cursor/rules/a.mdc":          "---\nglobs: *.py\nalwaysApply: false\n---\nUse double quotes.",
	".claude/settings.json":        `{"permissions": {"deny": ["Bash(rm:*)"]}, "hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [{"type": "command", "command": "python3 check.py"}]}]}}`,
	".codex/config.toml":           "project_doc_max_bytes = 100",
	"package.json":                 `{"engines": {"node": ">=22"}, "scripts": {"prepare": "husky", "lint": "make a"}, "lint-staged": {"*.js": "just a"}}`,
	".husky/commit-msg":            "python3 check.py \"$1\"\ngrep -qE '^(feat|fix): .{1,50}$' \"$1\"",
	".husky/pre-commit":            "npm run lint || true\nnpx lint-staged",
	"check.py":                     "import re, sys\nif not re.match(r'^(feat|fix|docs|ci)(\\((a|b)\\))?: ', m):\n    sys.exit(1)",
	"lefthook.yml":                 "commit-msg:\n  jobs:\n    - run: cog verify --file {1}\n      glob: '*.{js,ts}'\n    - run: cz check && gitlint",
	".pre-commit-config.yaml":      "repos:\n- repo: local\n  hooks:\n  - {id: a, language: pygrep, stages: [commit-msg], entry: '^(?!(feat|fix|docs|ci): )'}",
	".commitlintrc.yml":            "extends: '@commitlint/config-conventional'\nparserPreset: ./.cz-config.js",
	".cz-config.js":                "module.exports = {types: [{value: 'feat'}, {value: 'fix'}], subjectLimit: 50}",
	".gitlint":                     "[general]\ncontrib=CT1\n[title-max-length]\nline-length=50",
	"cog.toml":                     "scopes = ['a']\n[commit_types]\nwip = {order = 1}",
	"pyproject.toml":               "[tool.commitizen]\nname = 'cz_customize'\ncustomize.schema_pattern = '(feat|fix): '\n[tool.ruff]\nline-length = 90",
	".editorconfig":                "[*.{js,py}]\nindent_style = tab",
	"eslint.config.js":             "export default [{files: ['**/*.js'], rules: {semi: ['error', 'never']}}]",
	"Makefile":                     "X = eslint\na:\n\t$(X) .",
	"justfile":                     "a:\n  prettier --check .",
	"Dockerfile":                   "ARG V=20\nFROM node:${V}-alpine",
	".github/workflows/checks.yml": "on: push\njobs:\n  a:\n    steps:\n      - uses: wagoid/commitlint-github-action@v6\n      - run: npm run lint",
}

// FuzzAnyFile reaches the readers and passes that have no parser of their own, and what parsers hand to each other.
func FuzzAnyFile(f *testing.F) {
	names, archive := slices.Sorted(maps.Keys(samples)), theRest
	for i, name := range names {
		archive += file("repo/"+name, samples[name])
		f.Add(uint8(i), samples[name])
	}
	snapshot := sourcetest.Files(f, archive).Snapshot
	f.Fuzz(func(t *testing.T, which uint8, raw string) {
		text, err := textfile.Decode([]byte(raw))
		if err != nil {
			return
		}
		changed := snapshot.With(map[string]corpus.Draft{names[int(which)%len(names)]: {Text: text}})
		outcome, err := check.Run(changed, check.Options{Notes: true})
		require.NoError(t, err)
		require.NotContains(t, fmt.Sprint(outcome.Files.Skipped()), "a bug in twins")
	})
}
