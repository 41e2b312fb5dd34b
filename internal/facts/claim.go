package facts

import (
	"twins/intent"
	"twins/internal/tool"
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
	// Command is the code span that names the check, as "pnpm test" does.
	Command string
	// Blocks is set where the prose says that a failure stops the commit or the push.
	Blocks bool
	Place  intent.Place
}

func (*HookClaim) isFact() {}

// A SoftLimit is a length for a commit's first line that a document gives beside a higher one.
type SoftLimit struct {
	Length int
	Owner  intent.Owner
}

func (*SoftLimit) isFact() {}
