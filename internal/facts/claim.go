package facts

import (
	"twins/intent"
	"twins/internal/tool"
	"twins/normalize"
)

// A HookClaim is prose that says that a git hook, or a tool, runs one check.
type HookClaim struct {
	// Stage is empty where the prose does not say when.
	Stage Stage
	// By is the hook manager or commit linter that the prose credits, if any.
	By string
	// Check is the sort of check, and Tool the program, if one is named.
	Check tool.Kind
	Tool  string
	// Beside holds the sorts of all the checks that the sentence names.
	Beside tool.Kind
	// Command is the code span that names the check, as "pnpm test" does.
	Command string
	// Blocks is set where the prose says that a failure stops the commit or the push.
	Blocks bool
	Place  intent.Place
}

func (*HookClaim) isFact() {}

// A RunClaim is prose that says that a task, or else CI, runs one check.
type RunClaim struct {
	HookClaim
	// Call is the command that starts the task. It is nil for CI.
	Call *Invocation
}

func (*RunClaim) isFact() {}

// An Enforcer is a word that prose credits with enforcing a rule. It may be the name of a program.
type Enforcer struct{ Text }

func (*Enforcer) isFact() {}

// A ToolAdvice is prose that tells its reader to use a tool which has rivals, or not to.
type ToolAdvice struct {
	Program string
	Forbids bool
	Place   intent.Place
	Scope   normalize.Scope
	// Passage and Section hold the text around it, in lower case.
	Passage, Section string
}

func (*ToolAdvice) isFact() {}

// An OptionClaim is prose that gives the value of one of a tool's options.
type OptionClaim struct {
	intent.Record
	Of     *tool.Tool
	Option tool.Quoted
}

func (*OptionClaim) isFact() {}

// A TrunkMention is a place where prose calls the main branch main or master. Its frame has not been read yet.
type TrunkMention struct {
	intent.Record
	Document *Document
}

func (*TrunkMention) isFact() {}
