package agents

import (
	"time"

	"twins/intent"
)

var codex = Agent{
	Name: Codex, Title: "Codex", Replayed: "0.177.3", Shell: "bash", ShellTool: "Bash",
	Events: []Event{
		{"PreToolUse", beforeTool | Strict, &codexBeforeTool}, {"PermissionRequest", AboutTool | Strict, nil}, {"PostToolUse", AboutTool | Strict, nil},
		{"UserPromptSubmit", AddsContext | Strict, &codexElsewhere}, {"Stop", Strict, &codexElsewhere}, {"SessionStart", AddsContext | Strict, nil},
	},
	Matchers: Matchers{Separators: "|", Linear: true},
	Handler:  Handler{Commands: []string{"command"}, Async: "async", FailClosed: "onFailure=block", Timeout: "timeout", TimeUnit: time.Second},
	Settings: Settings{
		StrictJSON: true, NoMark: true, Switches: []Field{"features.hooks=false", "features.codex_hooks=false"},
		File:  Shape{Members: []Member{{Path: "description", Type: String}, {Path: "hooks", Type: Table}}, Closed: []string{""}, NullIsAbsent: true},
		Group: Shape{Members: []Member{{Path: "matcher", Type: String}, {Path: "hooks", Type: List}}, NullIsAbsent: true},
		Handler: Shape{NullIsAbsent: true, Members: []Member{
			{Path: "type", Type: String, OneOf: handlerTypes, Required: true}, {Path: "command", Type: String, Required: true, If: "type=command"},
			{Path: "timeout", Type: Whole}, {Path: "statusMessage", Type: String}, {Path: "async", Type: Boolean},
		}},
	},
	Context: Context{Text: true, NotText: "{[", Shape: namesItsEvent},
}

const (
	noReason      = "refuses without a reason, which Codex needs"
	noStderr      = "exits with status 2 and gives no reason on standard error"
	notUnderstood = ", which Codex does not take before a tool call"
)

var codexBeforeTool = Replies{
	Summary: "exit status 2 with a reason on standard error, or for status 0 with a valid refusal and its reason in JSON",
	Shape: Shape{
		Members: answerMembers("PreToolUse PermissionRequest PostToolUse UserPromptSubmit Stop SessionStart"),
		Closed:  []string{"", "hookSpecificOutput"}, NullIsAbsent: true,
	},
	Rules: []Rule{
		{Status: Two, Output: Reason, Verdict: intent.Refuse},
		{Status: Two, Error: noStderr},
		{Status: Failing, Error: failed},
		{Output: Invalid, Error: invalid},
		{Fields: []Field{"continue=false"}, Error: "sets continue" + notUnderstood},
		{Fields: []Field{"stopReason"}, Error: "sets stopReason" + notUnderstood},
		{Fields: []Field{"suppressOutput=true"}, Error: "sets suppressOutput" + notUnderstood},
		{Fields: []Field{permission + "=allow", newInput}, Verdict: intent.Rewrite},
		{Fields: []Field{newInput}, Error: "sets updatedInput without allowing the call"},
		{Fields: []Field{permission + "=deny", explanation}, Verdict: intent.Refuse},
		{Fields: []Field{permission + "=deny"}, Error: noReason},
		{Fields: []Field{permission + "=ask"}, Error: "answers ask" + notUnderstood},
		{Fields: []Field{permission + "=allow"}, Error: "answers allow" + notUnderstood},
		{Fields: []Field{"decision=block", "reason"}, Verdict: intent.Refuse},
		{Fields: []Field{"decision=block"}, Error: noReason},
	},
}

var codexElsewhere = Replies{
	Summary: codexBeforeTool.Summary,
	Rules: []Rule{
		{Status: Two, Output: Reason, Verdict: intent.Refuse},
		{Status: Two, Error: noStderr},
		{Status: Failing, Error: failed},
		{Fields: []Field{"continue=false"}, Verdict: intent.Refuse},
		{Fields: []Field{"decision=block", "reason"}, Verdict: intent.Refuse},
		{Fields: []Field{"decision=block"}, Error: noReason},
	},
}
