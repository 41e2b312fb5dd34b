package match_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/match"
)

func TestFaultWithoutReasonsCitesItsRecord(t *testing.T) {
	t.Parallel()
	records := []intent.Record{advice("AGENTS.md", nil), advice("CLAUDE.md", nil)}
	for i := range records {
		records[i].Faults = []intent.Fault{{Kind: intent.Dead, Topic: "hook", Title: "nothing runs it"}}
	}
	for _, findings := range [][]intent.Finding{match.Findings(records), match.Audit(records)} {
		require.Len(t, findings, len(records))
		for i, finding := range findings {
			require.Len(t, finding.Places, 1)
			assert.Equal(t, records[i].Place, finding.Places[0].Place)
		}
	}
	assert.Empty(t, records[0].Faults[0].Reasons, "the caller's records stay as they are")
}
