// Package resolve works out all that crosses files: what calls what, what is live and what wins.
package resolve

import (
	"sync"

	"twins/internal/facts"
	"twins/internal/resolve/agenthooks"
	"twins/internal/resolve/calls"
	"twins/internal/resolve/commits"
	"twins/internal/resolve/coverage"
	"twins/internal/resolve/delivery"
	"twins/internal/resolve/duplicates"
	"twins/internal/resolve/gates"
	"twins/internal/resolve/liveness"
	"twins/internal/resolve/messages"
	"twins/internal/resolve/pass"
	"twins/internal/resolve/scopes"
	"twins/internal/resolve/sentences"
	"twins/internal/resolve/style"
	"twins/internal/resolve/unread"
	"twins/internal/resolve/versions"
	"twins/internal/source"
)

// Options say which costly or local answers are wanted.
type Options = pass.Options

// Within a list, passes run in order, and a later one may rely on the earlier ones.
var (
	// toolPasses follow hooks, CI and configs. They may change records, and must leave the documents' markup alone.
	toolPasses = []pass.Pass{
		calls.Pass,
		liveness.Pass,
		commits.Checkers,
		commits.SubjectLimits,
		messages.Pass,
		commits.Templates,
		commits.Breaches,
		scopes.Pass,
		style.Pass,
		coverage.Pass,
		unread.Pass,
	}
	// agentPasses run beside those, on what the readers found. They own the markup, and may only add records.
	agentPasses = []pass.Pass{
		agenthooks.Pass,
		delivery.Pass,
		gates.Pass,
		sentences.Search,
	}
	// finalPasses see the results of both.
	finalPasses = []pass.Pass{
		duplicates.Pass,
		sentences.Pass,
		versions.Pass,
		liveness.Tools,
		liveness.Steps,
	}
)

// Apply completes the records in place, and adds those that only several files together state.
func Apply(files *source.Files, found *facts.Set, options Options) {
	run := func(passes []pass.Pass, on *facts.Set) {
		for _, step := range passes {
			files.Guard(step.Name, func() { step.Run(files, on, options) })
		}
	}
	fork, join := found.Fork()
	var beside sync.WaitGroup
	beside.Go(func() { run(agentPasses, fork) })
	run(toolPasses, found)
	beside.Wait()
	join()
	run(finalPasses, found)
}
