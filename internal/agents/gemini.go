package agents

import (
	"time"

	"twins/intent"
)

var gemini = Agent{
	Name: Gemini, Title: "Gemini CLI", Replayed: "0.72.0",
	Shell: "bash", ShellTool: "run_shell_command", ProjectVariables: []string{"GEMINI_PROJECT_DIR", "CLAUDE_PROJECT_DIR"},
	Events: []Event{
		{"BeforeTool", beforeTool, &geminiReplies}, {"AfterTool", AboutTool, &geminiReplies},
		{"BeforeAgent", 0, &geminiReplies}, {"AfterAgent", 0, &geminiReplies},
		{"SessionStart", AddsContext, nil}, {"SessionEnd", 0, nil}, {"Notification", 0, nil},
	},
	Matchers: Matchers{OneSource: true},
	Handler:  Handler{Commands: []string{"command"}, Timeout: "timeout", TimeUnit: time.Millisecond},
	Settings: Settings{
		Switches: []Field{"hooksConfig.enabled=false"}, Disabled: "hooksConfig.disabled",
		Group:   Shape{Members: []Member{{Path: "hooks", Type: List, Required: true}}},
		Handler: Shape{Members: []Member{{Path: "type", Type: String, Required: true}}},
	},
	Context: Context{AfterFailure: true},
}

var geminiReplies = Replies{
	Summary:     "a top-level decision in JSON, or for plain text with a status above 1",
	ReadsStderr: true,
	Rules: []Rule{
		{Fields: []Field{"decision=deny"}, Verdict: intent.Refuse},
		{Fields: []Field{"decision=block"}, Verdict: intent.Refuse},
		{Fields: []Field{"continue=false"}, Verdict: intent.Refuse},
		{Fields: []Field{"decision=ask"}, Verdict: intent.Ask},
		{Fields: []Field{"hookSpecificOutput.tool_input"}, Verdict: intent.Rewrite},
		{Output: Object, Verdict: intent.Pass},
		{Status: AboveOne, Output: Text, Verdict: intent.Refuse},
		{Status: Two, Error: "exits with status 2 and prints nothing"},
		{Status: Failing, Error: failed},
	},
}
