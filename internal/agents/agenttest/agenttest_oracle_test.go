package agenttest_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/agenttest"
	"twins/internal/support/testenv"
)

func TestAnAgentMakesTheCallsAndReportsTheirResults(t *testing.T) {
	for _, agent := range []intent.Tool{agents.Claude, agents.Codex, agents.Gemini} {
		t.Run(string(agent), func(t *testing.T) {
			world := testenv.NewWorld(t, "-- repo/notes.txt --\nMARK_notes\n").Commit()
			got := agenttest.Run(t, world, agenttest.Session{
				Agent: agent, Calls: []agenttest.Call{agenttest.Shell(agent, "cat notes.txt"), agenttest.Shell(agent, "touch made")},
			})
			require.Len(t, got.Requests, 3, got.Output)
			assert.NotContains(t, got.Requests[0], "MARK_notes")
			assert.Contains(t, got.Requests[1], "MARK_notes", got.Output)
			assert.FileExists(t, filepath.Join(world.Repo, "made"), got.Output)
		})
	}
}
