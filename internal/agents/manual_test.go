package agents_test

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/agents"
	"twins/internal/support/testenv"
)

func TestManualNamesWhatWasReplayed(t *testing.T) {
	pins, err := os.ReadFile("../../.ci/install-tools")
	require.NoError(t, err)
	var table strings.Builder
	table.WriteString("| Agent | Rests on | Before a command, it stops only for |\n|---|---|---|\n")
	for _, agent := range agents.All() {
		if len(agent.Events) == 0 {
			continue
		}
		basis := "Its documentation"
		if agent.Replayed != "" {
			basis = "Version " + agent.Replayed + ", replayed"
			assert.Contains(t, string(pins), "@"+agent.Replayed)
		}
		summary := agent.Events[0].Replies.Summary
		fmt.Fprintf(&table, "| %s | %s | %s |\n", agent.Title, basis, strings.ToUpper(summary[:1])+summary[1:])
	}
	testenv.Generated(t, "../../docs/agents.md", "agents", table.String())
}
