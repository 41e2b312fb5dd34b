package coverage_test

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/corpus"
	"twins/extract"
	"twins/intent"
	"twins/internal/support/testenv"
)

// Each world has a function that no test calls, and a threshold that asks for all of them.
func TestAThresholdIsDeadExactlyWhereTheRunPasses(t *testing.T) {
	t.Parallel()
	const vitest = `
-- repo/package.json --
{"type": "module", "devDependencies": {"vitest": "^3"}}
-- repo/a.js --
export const used = () => 1
export function unused() {
  return 2
}
-- repo/a.test.js --
import { used } from "./a.js"
test("a", () => { used() })
-- repo/vitest.config.js --
export default {test: {globals: true, coverage: {enabled: true, SETTING}}}
`
	const jest = `
-- repo/package.json --
{"jest": {"collectCoverage": true, "SETTING": {"global": {"lines": 100}}}}
-- repo/a.js --
exports.unused = () => {
  return 2
}
-- repo/a.test.js --
test("a", () => { require("./a.js") })
`
	const python = "-- repo/a.py --\ndef unused():\n    return 2\n-- repo/.coveragerc --\nSETTING\nfail_under = 100\n"
	for _, c := range []struct {
		tool, files, setting string
		dead                 bool
	}{
		{"vitest", vitest, "thresholds: {lines: 100}", false},
		{"vitest", vitest, "thresholds: {global: {lines: 100}}", true},
		{"vitest", vitest, "threshold: {lines: 100}", true},
		{"vitest", vitest, "lines: 100", true},
		{"jest", jest, "coverageThreshold", false},
		{"jest", jest, "coverageThresholds", true},
		{"coverage", python, "[report]", false},
		{"coverage", python, "[run]", true},
	} {
		t.Run(c.tool+" "+c.setting, func(t *testing.T) {
			t.Parallel()
			program, err := filepath.EvalSymlinks(testenv.Need(t, c.tool))
			require.NoError(t, err)
			world := testenv.NewWorld(t, strings.Replace(c.files, "SETTING", c.setting, 1)).Commit()
			snapshot, err := corpus.Open(corpus.Options{Dir: world.Repo})
			require.NoError(t, err)
			records, _ := extract.Records(snapshot)
			assert.Equal(t, c.dead, slices.ContainsFunc(records, func(record intent.Record) bool { return record.Has(intent.Dead) }), "twins")

			if c.tool == "vitest" { // It looks for the provider of coverage in the project.
				require.NoError(t, os.Symlink(filepath.Dir(filepath.Dir(program)), filepath.Join(world.Repo, "node_modules")))
			}
			script := map[string]string{"vitest": "vitest run", "jest": "jest", "coverage": "coverage run a.py && coverage report"}[c.tool]
			output, err := world.Command("sh", "-c", script).CombinedOutput()
			assert.Equal(t, c.dead, err == nil, "%s", output)
			assert.Contains(t, string(output), "%", "no coverage was measured")
		})
	}
}
