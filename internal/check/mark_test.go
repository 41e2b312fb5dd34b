package check

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/corpus"
	"twins/intent"
	"twins/internal/support/testenv"
)

func TestMarkKeepsTheExtendedFiles(t *testing.T) {
	w := testenv.NewWorld(t, `
-- repo/.twins.yaml --
extends: ./team.yaml
-- repo/team.yaml --
severity: {drift: error}
-- repo/.nvmrc --
20
`).Commit()
	w.Enter()
	open := func() *corpus.Snapshot {
		snapshot, err := corpus.Open(corpus.Options{Dir: w.Repo})
		require.NoError(t, err)
		t.Cleanup(snapshot.Close)
		return snapshot
	}
	before := open()
	mark, _, err := MarkOf(before)
	require.NoError(t, err)
	stored, err := json.Marshal(mark)
	require.NoError(t, err)
	var recalled Mark
	require.NoError(t, json.Unmarshal(stored, &recalled))

	w.Write("repo/team.yaml", "severity: {drift: 'off'}\n")
	w.Write("repo/AGENTS.md", "Use Node.js 18.\n")
	progress, err := recalled.Compare(before, open())
	require.NoError(t, err)
	require.Len(t, progress.New, 1)
	assert.Equal(t, intent.Error, progress.New[0].Severity)
}
