// Package agents describes each coding agent as data: its events, how it reads a hook's answer, and what it demands of
// its settings. Package launch applies the data. The tables in testdata/replay hold it against the real programs.
package agents

import (
	"slices"
	"time"

	"twins/intent"
)

// The agents whose hooks are known.
const (
	Claude  intent.Tool = "claude"
	Codex   intent.Tool = "codex"
	Copilot intent.Tool = "copilot"
	Cursor  intent.Tool = "cursor"
	Gemini  intent.Tool = "gemini"
)

// An Agent is what is known about one agent's hooks.
type Agent struct {
	Name  intent.Tool
	Title string
	// Replayed is the version that the tests run. It is empty where all rests on documentation.
	Replayed string
	// Shell runs a hook's command line.
	Shell string
	// ShellTool is the name under which hooks see a command line.
	ShellTool string
	// Tools lists the built-in tools. The list grows with every release, so a name that is missing may still be one.
	Tools []string
	// ProjectVariables hold the project's folder while a hook runs.
	ProjectVariables []string
	// FollowsFolder is set where hooks start in the folder to which the agent last changed.
	FollowsFolder bool
	Events        []Event
	Matchers      Matchers
	Handler       Handler
	Settings      Settings
	Context       Context
}

// An Event is a moment at which hooks run.
type Event struct {
	Name   string
	Traits Trait
	// Replies is set where a hook can stop what is about to happen.
	Replies *Replies
}

// A Trait is a property of an event.
type Trait uint8

// The traits.
const (
	// AboutTool means that the matcher is tested against a tool's name.
	AboutTool Trait = 1 << iota
	// BeforeCommand means that the hook can see a command line before it runs.
	BeforeCommand
	// AddsContext means that a hook's output reaches the model.
	AddsContext
	// Strict means that one invalid entry voids the whole file.
	Strict
)

const beforeTool = AboutTool | BeforeCommand

// Is reports whether the event has the trait.
func (e Event) Is(trait Trait) bool { return e.Traits&trait != 0 }

// CanBlock reports whether a hook can stop what is about to happen.
func (e Event) CanBlock() bool { return e.Replies != nil }

// Sources are the ways in which a session starts, against which the matcher of a start hook is tested.
var Sources = []string{"startup", "resume", "clear", "compact"}

// Matchers says how an agent reads a matcher.
type Matchers struct {
	// Separators part a list of exact names, and Padding may stand around each. Any other sign makes a regular expression.
	Separators, Padding string
	// Linear is set where expressions are Rust's, without look-around, and not JavaScript's.
	Linear bool
	// Whole is set where an expression must fit all of a name.
	Whole bool
	// OneSource is set where the matcher of a start hook is one name, and nothing else.
	OneSource bool
}

// A Handler says under which keys an agent reads a hook's options. It ignores an option that has none.
type Handler struct {
	// Commands are tried in order.
	Commands             []string
	Args, If, Async, Dir string
	// Timeout counts in TimeUnit.
	Timeout  string
	TimeUnit time.Duration
	// FailClosed is the field that makes every failure a refusal.
	FailClosed Field
	// Ungrouped is set where handlers stand directly under their event, each with its own matcher.
	Ungrouped bool
}

// Settings says what an agent demands of a file with hooks.
type Settings struct {
	// StrictJSON rules out comments and trailing commas, and NoMark a byte-order mark.
	StrictJSON, NoMark bool
	// File holds for the top of a file in JSON. Group and Handler hold for the entries of each known event.
	File, Group, Handler Shape
	// Switches turn all hooks off, and Disabled is the list of those that are off by name.
	Switches []Field
	Disabled string
}

// A Context says which output of a hook reaches the model. In JSON, that is the field [ContextField].
type Context struct {
	// Text is set where plain output counts too, unless it starts with one of the signs in NotText.
	Text    bool
	NotText string
	// AfterFailure is set where JSON counts whatever the status.
	AfterFailure bool
	Shape        Shape
}

// ContextField is where every agent takes context from.
const ContextField = "hookSpecificOutput.additionalContext"

// All returns the known agents.
func All() []*Agent { return []*Agent{&claude, &codex, &gemini, &copilot, &cursor, &windsurf} }

var windsurf = Agent{Name: "windsurf", Title: "Windsurf"}

// Of returns what is known about an agent, which may be nothing but its name. Callers must not change it.
func Of(name intent.Tool) *Agent {
	for _, agent := range All() {
		if agent.Name == name {
			return agent
		}
	}
	return &Agent{Name: name, Title: string(name)}
}

// Event looks an event up. Agents gain events all the time, so one that is not found is no fault.
func (a *Agent) Event(name string) (Event, bool) {
	at := slices.IndexFunc(a.Events, func(event Event) bool { return event.Name == name })
	if at < 0 {
		return Event{Name: name}, false
	}
	return a.Events[at], true
}
