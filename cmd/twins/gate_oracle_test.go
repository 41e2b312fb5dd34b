package main

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/internal/agents"
	"twins/internal/agents/agenttest"
	"twins/internal/support/testenv"
)

func TestTheGateHoldsRealClaudeCodeBack(t *testing.T) {
	t.Parallel()
	for line, blocks := range map[string]int{offerWip: 2, "echo 'package more' > more.go": 0} {
		world := testenv.NewWorld(t, agreeingRules).Commit()
		world.Sh("twins install --gate && twins gate arm --rounds 2 'Add a file'")
		got := agenttest.Run(t, world, agenttest.Session{Agent: agents.Claude, Calls: []agenttest.Call{agenttest.Shell(agents.Claude, line)}})

		assert.Len(t, got.Requests, 2+blocks, got.Output)
		assert.Equal(t, blocks > 0, got.Told("commit types differ"))
		assert.Contains(t, world.Sh("twins gate status"), "not armed")
	}
}
