package launch

import (
	"encoding/json"
	"strings"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/syntax/shell"
)

// BlockingStatus is the one exit status that stops an action.
const BlockingStatus = 2

// Payload returns what an agent sends to a hook before it runs a command line.
func Payload(agent intent.Tool, event, line string) string {
	quoted, _ := json.Marshal(line) // a string always encodes
	command := `"command":` + strings.NewReplacer(`\u0026`, "&", `\u003c`, "<", `\u003e`, ">").Replace(string(quoted))
	common := `{"session_id":"twins","cwd":"` + shell.Root + `","permission_mode":"default","hook_event_name":"` + event + `",`
	if known, _ := agents.Of(agent).Event(event); !known.Is(agents.AboutTool) {
		return common + command + "}"
	}
	return common + `"tool_name":"` + agents.Of(agent).ShellTool + `","tool_input":{` + command + "}}"
}

// A signal is a field of a hook's JSON output with a value that decides.
type signal struct {
	// within is a key that must stand around the field, if any.
	within, field string
	verdict       intent.Verdict
}

const specificOutput = `"hookSpecificOutput"`

var (
	claudeSignals = []signal{
		{specificOutput, `"permissionDecision":"deny"`, intent.Refuse},
		{"", `"decision":"block"`, intent.Refuse},
		{"", `"continue":false`, intent.Refuse},
		{specificOutput, `"permissionDecision":"ask"`, intent.Ask},
		{specificOutput, `"updatedInput":`, intent.Rewrite},
		{specificOutput, `"permissionDecision":"allow"`, intent.Allow},
		{"", `"decision":"approve"`, intent.Allow},
	}
	ownSignals = []signal{
		{"", `"permission":"deny"`, intent.Refuse},
		{"", `"decision":"deny"`, intent.Refuse},
		{"", `"permission":"ask"`, intent.Ask},
	}
)

// Signalled returns the decision that an agent reads from a hook's standard output.
func Signalled(agent intent.Tool, output shell.Text) intent.Verdict {
	text := compact(output)
	signals := claudeSignals
	if agent == agents.Cursor || agent == agents.Gemini {
		signals = append(ownSignals[:len(ownSignals):len(ownSignals)], signals...)
	}
	for _, s := range signals {
		if strings.Contains(text, s.field) && strings.Contains(text, s.within) {
			return s.verdict
		}
	}
	if strings.HasPrefix(text, shell.Hole) || strings.HasPrefix(text, "{") && !output.Known() && !strings.Contains(text, "additionalContext") {
		return intent.Unknown
	}
	return intent.Pass
}

// MeansRefusal reports whether output holds a JSON refusal in any agent's words, in the right field or not.
func MeansRefusal(output shell.Text) bool {
	text := compact(output)
	for _, key := range []string{"permissionDecision", "decision", "permission", "action"} {
		if strings.Contains(text, `"`+key+`":"deny"`) || strings.Contains(text, `"`+key+`":"block"`) {
			return true
		}
	}
	return false
}

func compact(output shell.Text) string { return strings.Join(strings.Fields(string(output)), "") }

// Decide returns what an agent makes of the way in which a hook ends.
func Decide(agent intent.Tool, failClosed bool, outcome shell.Outcome) intent.Verdict {
	verdict := Signalled(agent, outcome.Stdout)
	switch {
	case outcome.Status == BlockingStatus, verdict == intent.Refuse, failClosed && outcome.Status.OK() == shell.No:
		return intent.Refuse
	case outcome.Status < 0:
		return intent.Unknown
	case agent == agents.Gemini && verdict == intent.Pass && (outcome.Status > BlockingStatus || MeansRefusal(outcome.Stderr)):
		return intent.Unknown // its releases differ on both
	default:
		return verdict
	}
}
