package launch

import (
	"encoding/json"
	"maps"
	"strings"

	"twins/internal/agents"
	"twins/internal/facts"
	"twins/internal/syntax/shell"
)

// A Session is where a hook is asked.
type Session struct {
	ID string
	// Dir is the agent's folder, and Transcript the file of the conversation so far.
	Dir, Transcript string
}

// Imagined is the session in which the evaluator follows hooks.
var Imagined = Session{ID: "twins", Dir: shell.Root, Transcript: shell.Home + "/transcript.jsonl"}

// BeforeCommand returns what an agent sends to a hook before it runs a command line.
func (s Session) BeforeCommand(hook *facts.AgentHook, line string) string {
	agent := agents.Of(hook.Settings.Agent)
	input := object{"command": line}
	switch event, _ := agent.Event(hook.Event.Value); {
	case agent.Name == agents.Copilot:
		return object{"sessionId": s.ID, "timestamp": 0, "cwd": s.Dir, "toolName": agent.ShellTool, "toolArgs": input.String()}.String()
	case event.Is(agents.AboutTool):
		return s.payload(hook, object{"tool_name": agent.ShellTool, "tool_input": input, "tool_use_id": "twins"})
	}
	return s.payload(hook, input)
}

// AtStart returns what an agent sends to a hook that adds context.
func (s Session) AtStart(hook *facts.AgentHook, source string) string {
	return s.payload(hook, object{"source": source, "prompt": "hello"})
}

func (s Session) payload(hook *facts.AgentHook, own object) string {
	all := object{"session_id": s.ID, "transcript_path": s.Transcript, "cwd": s.Dir, "permission_mode": "default", "hook_event_name": hook.Event.Value}
	maps.Copy(all, own)
	return all.String()
}

type object map[string]any

// String leaves "&", "<" and ">" as they are, like the agents: many guards search the raw text.
func (o object) String() string {
	var text strings.Builder
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(o) // strings and numbers always encode
	return strings.TrimSpace(text.String())
}
