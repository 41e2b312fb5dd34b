// Package agents lists the coding agents, with their tools and the events at which they run hooks.
package agents

import (
	"slices"

	"twins/intent"
)

// The agents whose hooks are known.
const (
	Claude intent.Tool = "claude"
	Codex  intent.Tool = "codex"
	Cursor intent.Tool = "cursor"
	Gemini intent.Tool = "gemini"
)

// An Agent is what is known about one agent's hooks.
type Agent struct {
	Title string
	// ShellTool is the name under which the agent runs a command line.
	ShellTool string
	// Tools lists the built-in tools. The list grows with every release, so a name that is missing may still be one.
	Tools []string
	// ProjectVariables hold the project's folder while a hook runs.
	ProjectVariables []string
	Events           []Event
}

// An Event is a moment at which hooks run.
type Event struct {
	Name   string
	Traits Trait
}

// A Trait is a property of an event.
type Trait uint8

// The traits.
const (
	// CanBlock means that exit status 2 stops what is about to happen.
	CanBlock Trait = 1 << iota
	// AboutTool means that the matcher is tested against a tool's name.
	AboutTool
	// BeforeCommand means that the hook can see a command line before it runs.
	BeforeCommand
	// AddsContext means that plain output reaches the model.
	AddsContext
)

// Is reports whether the event has the trait.
func (e Event) Is(trait Trait) bool { return e.Traits&trait != 0 }

const beforeTool = CanBlock | AboutTool | BeforeCommand

var known = []struct {
	name  intent.Tool
	agent Agent
}{
	{Claude, Agent{
		Title: "Claude Code", ShellTool: "Bash", ProjectVariables: []string{"CLAUDE_PROJECT_DIR"},
		Tools: []string{
			"Agent", "AskUserQuestion", "Bash", "BashOutput", "Edit", "EnterPlanMode", "EnterWorktree", "ExitPlanMode",
			"ExitWorktree", "Glob", "Grep", "KillShell", "LSP", "Monitor", "MultiEdit", "NotebookEdit", "PowerShell", "Read",
			"SendMessage", "Skill", "Task", "TaskCreate", "TaskUpdate", "TodoWrite", "ToolSearch", "WebFetch", "WebSearch", "Write",
		},
		Events: []Event{
			{"PreToolUse", beforeTool},
			{"PermissionRequest", AboutTool}, {"PostToolUse", AboutTool}, {"PostToolUseFailure", AboutTool},
			{"UserPromptSubmit", CanBlock | AddsContext}, {"UserPromptExpansion", CanBlock | AddsContext},
			{"Stop", CanBlock}, {"SubagentStop", CanBlock}, {"PreCompact", CanBlock}, {"PostToolBatch", CanBlock},
			{"ConfigChange", CanBlock}, {"TaskCreated", CanBlock}, {"TaskCompleted", CanBlock}, {"TeammateIdle", CanBlock},
			{"WorktreeCreate", CanBlock}, {"Elicitation", CanBlock}, {"ElicitationResult", CanBlock},
			{"SessionStart", AddsContext}, {"SessionEnd", 0}, {"SubagentStart", 0}, {"Notification", 0},
		},
	}},
	{Codex, Agent{
		Title: "Codex", ShellTool: "Bash",
		Events: []Event{
			{"PreToolUse", beforeTool}, {"PostToolUse", AboutTool},
			{"UserPromptSubmit", CanBlock | AddsContext}, {"Stop", CanBlock}, {"SessionStart", AddsContext},
		},
	}},
	{Cursor, Agent{
		Title: "Cursor", ShellTool: "Shell", ProjectVariables: []string{"CURSOR_PROJECT_DIR", "CLAUDE_PROJECT_DIR"},
		Events: []Event{
			{"preToolUse", beforeTool}, {"beforeShellExecution", CanBlock | BeforeCommand},
			{"beforeMCPExecution", CanBlock}, {"beforeReadFile", CanBlock}, {"beforeSubmitPrompt", CanBlock},
			{"postToolUse", AboutTool}, {"afterShellExecution", 0}, {"afterFileEdit", 0}, {"sessionStart", 0}, {"stop", 0},
		},
	}},
	{Gemini, Agent{
		Title: "Gemini CLI", ShellTool: "run_shell_command", ProjectVariables: []string{"GEMINI_PROJECT_DIR", "CLAUDE_PROJECT_DIR"},
		Events: []Event{
			{"BeforeTool", beforeTool}, {"AfterTool", CanBlock | AboutTool}, {"BeforeAgent", CanBlock}, {"AfterAgent", CanBlock},
			{"SessionStart", 0}, {"SessionEnd", 0}, {"Notification", 0},
		},
	}},
	{"copilot", Agent{Title: "Copilot"}},
	{"windsurf", Agent{Title: "Windsurf"}},
}

// Of returns what is known about an agent, which may be nothing but its name.
func Of(name intent.Tool) Agent {
	for _, entry := range known {
		if entry.name == name {
			return entry.agent
		}
	}
	return Agent{Title: string(name)}
}

// Event looks an event up. Agents gain events all the time, so one that is not found is no fault.
func (a Agent) Event(name string) (Event, bool) {
	at := slices.IndexFunc(a.Events, func(event Event) bool { return event.Name == name })
	if at < 0 {
		return Event{}, false
	}
	return a.Events[at], true
}
