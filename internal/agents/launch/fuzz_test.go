package launch

import (
	"testing"

	"github.com/stretchr/testify/require"

	"twins/internal/agents"
	"twins/internal/facts"
	"twins/internal/syntax/shell"
)

func FuzzOutput(f *testing.F) {
	f.Add(`{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny", "additionalContext": "a\"` + shell.Hole + `"}}`)
	f.Add(`{"decision": "block", "continue": ` + shell.Hole + `}`)
	f.Add("[a] b")
	f.Fuzz(func(t *testing.T, printed string) {
		outcome := shell.Outcome{Stdout: shell.Text(printed)}
		for _, agent := range agents.All() {
			for _, event := range agent.Events {
				hook := &facts.AgentHook{Event: facts.Text{Value: event.Name}, Settings: &facts.AgentSettings{Agent: agent.Name}}
				if event.CanBlock() {
					Decide(hook, outcome)
				}
			}
			text, lost := Context(&facts.AgentHook{Settings: &facts.AgentSettings{Agent: agent.Name}}, outcome)
			require.True(t, text == "" || lost == "", "text cannot both arrive and be lost")
		}
	})
}
