package main

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins"
	"twins/intent"
	"twins/internal/support/testenv"
	"twins/internal/support/xslices"
)

func TestTheLibraryFindsWhatTheCommandDoes(t *testing.T) {
	w := testenv.NewWorld(t, reviewed+`
-- repo/.twins.yaml --
exclude: [old/**]
severity: {drift: error}
-- repo/old/AGENTS.md --
Commit types: feat, fix, old.
-- repo/CLAUDE.md --
Commit types: feat, fix, deps. <!-- twins:ignore -->
-- repo/lefthook.yml --
pre-commit: {commands: {test: {run: "true"}}}
-- bin/policy.yaml --
severity: {drift: warning}
-- home/.claude/CLAUDE.md --
Commit types: feat, fix, mine.
`).Commit()
	w.Sh("twins baseline && echo 22 > .nvmrc && git add -A")
	w.Enter()

	type finding struct{ ID, Severity, Message, Help string }
	for command, options := range map[string]twins.Options{
		"twins check":      {},
		"CI=1 twins check": {CI: true},
		"twins check --config ../bin/policy.yaml": {ConfigFile: w.Bin + "/policy.yaml"},
		"twins check --user":                      {Home: w.Home},
		"twins check --staged":                    {Staged: true},
		"twins check --since HEAD":                {Since: "HEAD"},
	} {
		var want struct {
			Findings []finding
			Read     []string
		}
		require.NoError(t, json.Unmarshal([]byte(printed(w, command+" --format json")), &want))
		require.NotEmpty(t, want.Findings, command)

		options.Dir = w.Repo
		got, err := twins.Check(options)
		require.NoError(t, err)
		assert.Equal(t, want.Findings, xslices.Map(got.Findings, func(f intent.Finding) finding {
			return finding{f.ID(), f.Severity.String(), f.Message(), f.Help}
		}), command)
		assert.Equal(t, want.Read, got.Read, command)
	}
	_, err := twins.Check(twins.Options{Dir: w.Repo, Staged: true, Since: "HEAD"})
	require.ErrorContains(t, err, "exclude each other")
}
