package agents

import (
	"time"

	"twins/intent"
)

// Copilot also takes Claude Code's names for events. Its editors and its command line differ on those, so they are unknown.
var copilot = Agent{
	Name: Copilot, Title: "Copilot", Shell: "bash", ShellTool: "bash",
	Events: []Event{
		{"preToolUse", beforeTool, &copilotBeforeTool}, {"postToolUse", AboutTool, nil},
		{"sessionStart", 0, nil}, {"sessionEnd", 0, nil}, {"userPromptSubmitted", 0, nil},
	},
	Matchers: Matchers{Whole: true},
	Handler:  Handler{Commands: []string{"bash", "command", "exec"}, Args: "args", Dir: "cwd", Timeout: "timeoutSec", TimeUnit: time.Second, Ungrouped: true},
}

var copilotBeforeTool = Replies{
	Summary: "a failing status, or for a top-level permissionDecision in JSON",
	Rules: []Rule{
		{Status: Failing, Verdict: intent.Refuse},
		{Fields: []Field{"permissionDecision=deny"}, Verdict: intent.Refuse},
		{Fields: []Field{"permissionDecision=ask"}, Verdict: intent.Ask},
		{Fields: []Field{"modifiedArgs"}, Verdict: intent.Rewrite},
		{Fields: []Field{"permissionDecision=allow"}, Verdict: intent.Allow},
		{Fields: []Field{permission}, Verdict: intent.Unknown},
		// Lines of progress may stand before a decision.
		{Output: Text, Verdict: intent.Unknown},
	},
}
