package agents

import (
	"time"

	"twins/intent"
)

var claude = Agent{
	Name: Claude, Title: "Claude Code", Replayed: "2.1.358",
	Shell: "sh", ShellTool: "Bash", ProjectVariables: []string{"CLAUDE_PROJECT_DIR"}, FollowsFolder: true,
	Tools: []string{
		"Agent", "AskUserQuestion", "Bash", "BashOutput", "Edit", "EnterPlanMode", "EnterWorktree", "ExitPlanMode",
		"ExitWorktree", "Glob", "Grep", "KillShell", "LSP", "Monitor", "MultiEdit", "NotebookEdit", "PowerShell", "Read",
		"SendMessage", "Skill", "Task", "TaskCreate", "TaskUpdate", "TodoWrite", "ToolSearch", "WebFetch", "WebSearch", "Write",
	},
	Events: []Event{
		{"PreToolUse", beforeTool | Strict, &claudeBeforeTool}, {"PermissionRequest", AboutTool | Strict, nil},
		{"PostToolUse", AboutTool, nil}, {"PostToolUseFailure", AboutTool, nil},
		{"UserPromptSubmit", AddsContext, &claudeElsewhere}, {"UserPromptExpansion", AddsContext, &claudeElsewhere},
		{"Stop", 0, &claudeElsewhere}, {"SubagentStop", 0, &claudeElsewhere}, {"PreCompact", 0, &claudeElsewhere},
		{"PostToolBatch", 0, &claudeElsewhere}, {"ConfigChange", 0, &claudeElsewhere}, {"TaskCreated", 0, &claudeElsewhere},
		{"TaskCompleted", 0, &claudeElsewhere}, {"TeammateIdle", 0, &claudeElsewhere},
		{"Elicitation", 0, &claudeElsewhere}, {"ElicitationResult", 0, &claudeElsewhere}, {"WorktreeCreate", 0, &anyFailure},
		{"SessionStart", AddsContext, nil}, {"SessionEnd", 0, nil}, {"SubagentStart", 0, nil}, {"Notification", 0, nil},
	},
	Matchers: Matchers{Separators: "|,", Padding: " "},
	Handler: Handler{
		Commands: []string{"command"}, Args: "args", If: "if", Async: "async", FailClosed: "onFailure=block", Timeout: "timeout", TimeUnit: time.Second,
	},
	Settings: Settings{
		StrictJSON: true, Switches: []Field{"disableAllHooks=true"},
		File: Shape{Members: []Member{
			{Path: "alwaysThinkingEnabled", Type: Boolean}, {Path: "autoMemoryEnabled", Type: Boolean}, {Path: "disableAllHooks", Type: Boolean},
			{Path: "enableAllProjectMcpServers", Type: Boolean}, {Path: "includeCoAuthoredBy", Type: Boolean}, {Path: "respectGitignore", Type: Boolean},
			{Path: "language", Type: String}, {Path: "model", Type: String}, {Path: "outputStyle", Type: String},
			{Path: "cleanupPeriodDays", Type: Number}, {Path: "claudeMdExcludes", Type: List},
			{Path: "enabledPlugins", Type: Table}, {Path: "env", Type: Table}, {Path: "sandbox", Type: Table},
			{Path: "statusLine", Type: Table}, {Path: "statusLine.type", Type: String, Required: true},
			{Path: "attribution", Type: TableOrOff}, {Path: "attribution.commit", Type: String}, {Path: "attribution.pr", Type: String},
			{Path: "permissions", Type: Table}, {Path: "permissions.additionalDirectories", Type: List},
			{Path: "permissions.allow", Type: List}, {Path: "permissions.ask", Type: List}, {Path: "permissions.deny", Type: List},
			{Path: "permissions.defaultMode", Type: String, OneOf: "default manual acceptEdits plan auto dontAsk bypassPermissions"},
		}},
		Group: Shape{Members: []Member{{Path: "matcher", Type: String}, {Path: "hooks", Type: List, Required: true}}},
		Handler: Shape{Members: []Member{
			{Path: "type", Type: String, OneOf: handlerTypes, Required: true},
			{Path: "command", Type: String, Required: true, If: "type=command"}, {Path: "prompt", Type: String, Required: true, If: "type=prompt"},
			{Path: "timeout", Type: Positive}, {Path: "statusMessage", Type: String}, {Path: "async", Type: Boolean},
			{Path: "args", Type: List}, {Path: "if", Type: String},
		}},
	},
	Context: Context{Text: true, AfterFailure: true, Shape: namesItsEvent},
}

const handlerTypes = "command prompt agent http mcp_tool"

var claudeBeforeTool = Replies{
	Summary: "exit status 2, or for a valid decision in JSON that is all of standard output",
	Shape:   Shape{Members: answerMembers("PreToolUse")},
	Rules: []Rule{
		{Fields: []Field{"async=true"}, Verdict: intent.Pass},
		{Status: Two, Verdict: intent.Refuse},
		{Output: Invalid, Error: invalid},
		{Fields: []Field{permission + "=deny"}, Verdict: intent.Refuse},
		{Fields: []Field{"decision=block"}, Verdict: intent.Refuse},
		{Fields: []Field{permission + "=ask"}, Verdict: intent.Ask},
		{Fields: []Field{newInput}, Verdict: intent.Rewrite},
		{Fields: []Field{permission + "=allow"}, Verdict: intent.Allow},
		{Fields: []Field{"decision=approve"}, Verdict: intent.Allow},
		{Status: Failing, Error: failed},
	},
}

var claudeElsewhere = Replies{
	Summary: "exit status 2, or for a decision in JSON that is all of standard output",
	Rules: []Rule{
		{Status: Two, Verdict: intent.Refuse},
		{Fields: []Field{"decision=block"}, Verdict: intent.Refuse},
		{Fields: []Field{"continue=false"}, Verdict: intent.Refuse},
		{Status: Failing, Error: failed},
	},
}
