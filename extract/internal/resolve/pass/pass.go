// Package pass says what one step of resolving looks like.
package pass

import (
	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/source"
)

// A Pass answers one question across files.
type Pass struct {
	Name string
	// Needs is what earlier passes must have worked out, and Gives is what this one does.
	Needs, Gives Knowledge
	// Amends is set where the pass changes records that are already there. Any other pass works on a copy of them.
	Amends bool
	Run    func(files *source.Files, found *facts.Set, options Options)
}

// Knowledge is a set of things that one pass works out and another relies on.
type Knowledge uint16

// The kinds of knowledge.
const (
	// Calls are the commands that hooks, jobs and tasks run.
	Calls Knowledge = 1 << iota
	// GitHookFaults and AgentHookFaults say which hooks are live.
	GitHookFaults
	AgentHookFaults
	// CheckerRules and ScriptRules are what commit linters, and hooks written by hand, accept.
	CheckerRules
	ScriptRules
	// Scopes say where a nested rule takes over.
	Scopes
	LayoutRules
	CoverageRules
	VersionRules
	// Copies are sentences that have been edited apart.
	Copies
)

// Apply runs the pass on what is known, and returns what it adds. A panic costs that pass alone.
func (p Pass) Apply(files *source.Files, known *facts.Set, options Options) *facts.Set {
	run := func(found *facts.Set) { files.Guard(p.Name, func() { p.Run(files, found, options) }) }
	if p.Amends {
		run(known)
		return &facts.Set{}
	}
	return facts.Join(known).Additions(run)
}

// Options say which costly or local answers are wanted.
type Options struct {
	// Notes asks for the work that only notes need, such as reading the log.
	Notes bool
	// Install asks for the faults of this clone and this machine, whose topic is "install".
	Install bool
	// Names asks for the identifiers that are gone, which takes a search of the code.
	Names bool
	// Runner, where it is set, starts the agents' hooks. Without it they are only read.
	Runner launch.Runner
}
