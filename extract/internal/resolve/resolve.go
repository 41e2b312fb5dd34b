// Package resolve works out all that crosses files: what calls what, what is live and what wins.
package resolve

import (
	"slices"
	"sync"

	"twins/extract/internal/reader"
	"twins/extract/internal/resolve/agenthooks"
	"twins/extract/internal/resolve/calls"
	"twins/extract/internal/resolve/commits"
	"twins/extract/internal/resolve/coverage"
	"twins/extract/internal/resolve/delivery"
	"twins/extract/internal/resolve/duplicates"
	"twins/extract/internal/resolve/gates"
	"twins/extract/internal/resolve/liveness"
	"twins/extract/internal/resolve/messages"
	"twins/extract/internal/resolve/pass"
	"twins/extract/internal/resolve/scopes"
	"twins/extract/internal/resolve/sentences"
	"twins/extract/internal/resolve/stale"
	"twins/extract/internal/resolve/style"
	"twins/extract/internal/resolve/unread"
	"twins/extract/internal/resolve/versions"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/parallel"
)

// Options say which costly or local answers are wanted.
type Options = pass.Options

// Within a list, passes run in order, and a later one may rely on the earlier ones.
var (
	// toolPasses come after [calls.Pass], and judge hooks, CI and configs. They may change records, and must leave the documents' markup alone.
	toolPasses = []pass.Pass{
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
		stale.Pass,
	}
)

// Facts reads the files of the formats, completes their records, and adds those that only several files together state.
func Facts(files *source.Files, readers []reader.Reader, options Options) *facts.Set {
	go files.History() // git reads it while the files are being read
	run := func(on *facts.Set, passes ...pass.Pass) {
		for _, step := range passes {
			files.Guard(step.Name, func() { step.Run(files, on, options) })
		}
	}
	read := func(prose bool) func() *facts.Set {
		chosen := slices.DeleteFunc(slices.Clone(readers), func(r reader.Reader) bool { return r.Prose != prose })
		return sync.OnceValue(func() *facts.Set { return reader.RunAll(files, chosen) })
	}
	prose, tools := read(true), read(false)

	// Each of the two starts with the reading that the other needs last.
	var found, added *facts.Set
	parallel.Do(func() {
		traced := facts.Join(tools())
		run(traced, calls.Pass)
		found = facts.Join(prose(), traced)
		run(found, toolPasses...)
	}, func() {
		added = facts.Join(prose(), tools()).Additions(func(all *facts.Set) { run(all, agentPasses...) })
	})
	found.Merge(added)
	run(found, finalPasses...)
	found.Records = files.Bounded(found.Records) // the passes add records too
	return found
}
