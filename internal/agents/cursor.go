package agents

import (
	"time"

	"twins/intent"
)

var cursor = Agent{
	Name: Cursor, Title: "Cursor", Shell: "bash", ShellTool: "Shell", ProjectVariables: []string{"CURSOR_PROJECT_DIR", "CLAUDE_PROJECT_DIR"},
	Events: []Event{
		{"preToolUse", beforeTool, &cursorReplies}, {"beforeShellExecution", BeforeCommand, &cursorReplies},
		{"beforeMCPExecution", 0, &cursorReplies}, {"beforeReadFile", 0, &cursorReplies}, {"beforeSubmitPrompt", 0, &cursorReplies},
		{"postToolUse", AboutTool, nil}, {"afterShellExecution", 0, nil}, {"afterFileEdit", 0, nil}, {"sessionStart", 0, nil}, {"stop", 0, nil},
	},
	Matchers: Matchers{Separators: "|,", Padding: " "},
	Handler:  Handler{Commands: []string{"command"}, FailClosed: "failClosed=true", Timeout: "timeout", TimeUnit: time.Second, Ungrouped: true},
}

var cursorReplies = Replies{
	Summary: "exit status 2, or for a decision on standard output",
	Rules: []Rule{
		{Status: Two, Verdict: intent.Refuse},
		{Fields: []Field{"permission=deny"}, Verdict: intent.Refuse},
		{Fields: []Field{"decision=deny"}, Verdict: intent.Refuse},
		{Fields: []Field{"decision=block"}, Verdict: intent.Refuse},
		{Fields: []Field{permission + "=deny"}, Verdict: intent.Refuse},
		{Fields: []Field{"continue=false"}, Verdict: intent.Refuse},
		{Fields: []Field{"permission=ask"}, Verdict: intent.Ask},
		{Fields: []Field{permission + "=ask"}, Verdict: intent.Ask},
		{Fields: []Field{newInput}, Verdict: intent.Rewrite},
		{Status: Failing, Error: failed},
		{Output: Text, Verdict: intent.Unknown},
	},
}
