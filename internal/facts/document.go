package facts

import (
	"twins/intent"
	"twins/internal/statement"
	"twins/internal/syntax/markup"
	"twins/internal/syntax/tree"
	"twins/normalize"
)

// A Document is a file of prose that tells a person or an agent how to work here.
type Document struct {
	Path string
	// Markup parses on demand, and belongs to one goroutine at a time.
	Markup *markup.Document
	// Frontmatter is set for the rule files whose loading depends on it. Its spans count from Markup.Frontmatter.Start.
	Frontmatter *tree.Node
	// Aliases are the other rule files that are this one, through links.
	Aliases []string

	Role Role
	// Borrowed is set for a text that was written for other projects, such as a framework's rules or a library's manual.
	Borrowed bool
	// Background is set for a page that tells about the project, and not how to work on it. Few keep those up to date.
	Background bool
	// Agent is the tool whose convention the file follows. It is empty for AGENTS.md,
	// which many read, and for what is written for people.
	Agent   intent.Tool
	Loading Loading
	Scope   normalize.Scope

	// Imports are the "@path" references of a file whose agent expands them, found or not.
	Imports []Import
	// Referrer is the file whose import or link made this one a rule file, if it is none by its own name.
	Referrer *Document

	// Demands returns the commands with one of some words that the document tells an agent to run. Documents are full
	// of commands, so it is only asked once the bans are known. It is nil in a document that does not speak to an agent.
	Demands func(cues []string) []intent.Record
	// Remarks are kept for `twins explain`.
	Remarks []Remark
}

func (*Document) isFact() {}

// A Remark is a value in prose that states no rule.
type Remark struct {
	Topic intent.Topic
	intent.Span
	Why statement.Evidence
}

// Page returns the document as a page of its role.
func (d *Document) Page() statement.Page {
	page := statement.Page{Markup: d.Markup, Audience: statement.Contributors, IsForm: d.Role == PullRequestTemplate}
	switch {
	case d.Role == Readme:
		page.Audience = statement.Everyone
	case d.Role == AgentRules || d.Role.ForOneTask():
		page.Audience = statement.Agent
	}
	return page
}

// FrameAt returns the frame of the text at a span of the document.
func (d *Document) FrameAt(span intent.Span) statement.Frame { return d.Page().At(span) }

// Holds reports whether the value at a span states a pattern's rule. If it does not, it is kept among the remarks.
func (d *Document) Holds(pattern *statement.Pattern, span intent.Span) bool {
	why, objects := d.Page().Objection(pattern, span)
	if objects {
		d.Remarks = append(d.Remarks, Remark{pattern.Topic, span, why})
	}
	return !objects
}

// An Import is one "@path".
type Import struct {
	// Target is as written, and Path is where it leads from the importing file.
	Target, Path string
	Place        intent.Place
	// Optional is set where the text says that the file need not be there.
	Optional bool
	// Document is nil if Path is missing, out of reach or no prose.
	Document *Document
}

// A Role says what a document is for.
type Role string

// The roles.
const (
	// AgentRules are standing instructions, such as CLAUDE.md and what it imports.
	AgentRules Role = "agent-rules"
	// Skill, AgentCommand and Subagent are about one task, so their bans and demands may hold for that task alone.
	Skill        Role = "skill"
	AgentCommand Role = "command"
	Subagent     Role = "subagent"
	// Readme speaks to the product's users as much as to contributors.
	Readme Role = "readme"
	// Guide is written for contributors, or linked to from an agent's rules.
	Guide               Role = "guide"
	PullRequestTemplate Role = "pull-request-template"
	CommitTemplate      Role = "commit-template"
)

// ForOneTask reports whether documents of the role describe one task, not the whole work.
func (r Role) ForOneTask() bool { return r == Skill || r == AgentCommand || r == Subagent }

// Loading says when a document reaches an agent.
type Loading int

// The ways of loading.
const (
	// NotLoaded is for what people read, and for files that their agent passes over.
	NotLoaded Loading = iota
	// LoadedAlways means at the start of each session.
	LoadedAlways
	// LoadedOnPath means once a file in the document's scope is touched.
	LoadedOnPath
	// LoadedOnDemand means when the model chooses it, by its description or by following a link.
	LoadedOnDemand
	// LoadedManually means when a person names it.
	LoadedManually
)
