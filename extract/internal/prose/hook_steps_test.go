package prose

import (
	"cmp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/internal/facts"
	"twins/internal/source/sourcetest"
)

func TestHookClaims(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"The pre-commit hook runs ESLint and the unit tests.":           "pre-commit eslint, pre-commit tests",
		"Hooks: `pre-commit` runs mypy; `pre-push` runs `pnpm test`.":   "pre-commit mypy, pre-push tests",
		"## Git hooks\n\n- **pre-push**: type check":                    "pre-push a type check",
		"| Hook | Runs |\n|---|---|\n| `pre-commit` | linting |":        "pre-commit a linter",
		"Lefthook runs on every commit:\n\n- Prettier formatting":       "pre-commit prettier",
		"Conventional Commits are enforced by lefthook.":                "any a check of the message",
		"Der Pre-Commit-Hook führt die Tests aus.":                      "pre-commit tests",
		"The pre-commit hook runs ruff, and CI runs the tests.":         "pre-commit ruff",
		"The pre-commit hook runs ruff on test files.":                  "pre-commit ruff",
		"The pre-commit hook does not run the tests.":                   "",
		"Add a pre-commit hook that runs the tests.":                    "",
		"Changes target main.\n\n- Linting enforced by husky":           "any a linter",
		"## Recommended\n\nThe pre-commit hook runs ESLint.":            "",
		"The pre-commit hook runs ruff, and tests run in CI.":           "pre-commit ruff",
		"The pre-commit hook runs ruff, and runs the tests.":            "pre-commit ruff, pre-commit tests",
		"The pre-commit hook runs ESLint (tests are too slow).":         "pre-commit eslint",
		"The pre-commit hook runs Biome, which replaces ESLint.":        "pre-commit biome",
		"The pre-commit hook blocks focused tests.":                     "",
		"Use Husky to enforce tests.":                                   "",
		"The pre-commit hook runs ruff over the source and tests.":      "pre-commit ruff",
		"The pre-commit hook checks that new files have tests.":         "",
		"CI and pre-commit hooks enforce linting and tests.":            "",
		"Linting and tests are enforced by husky and CI.":               "",
		"Tests use Vitest, and formatting is enforced by Husky.":        "any a formatter",
		"## Agent hooks\n\n- pre-commit: tests":                         "",
		"Run the tests pre-commit.":                                     "",
		"## Pre-commit checklist\n\n- Tests pass\n- ESLint is quiet":    "",
		"## Roadmap\n\nA pre-commit hook runs ESLint.":                  "",
		"The pre-commit hook runs ESLint or Biome, as the package has.": "",
	} {
		found := &facts.Set{}
		for _, doc := range documents(sourcetest.Files(t, "-- repo/AGENTS.md --\n"+text)) {
			readHookSteps(doc, found)
		}
		var got []string
		for _, claim := range facts.All[*facts.HookClaim](found) {
			got = append(got, cmp.Or(string(claim.Stage), "any")+" "+cmp.Or(claim.Tool, claim.Check.String()))
		}
		assert.Equal(t, want, strings.Join(got, ", "), text)
	}
}
