// Package resolve works out all that crosses files: what calls what, what is live and what wins.
package resolve

import (
	"slices"
	"sync"

	"twins/internal/facts"
	"twins/internal/parallel"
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
	"twins/internal/sealed"
	"twins/internal/source"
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
	}
)

// Facts reads the files of the formats, completes their records, and adds those that only several files together state.
func Facts[Format sealed.Holder[source.Reader]](files *source.Files, formats []Format, options Options) *facts.Set {
	run := func(on *facts.Set, passes ...pass.Pass) {
		for _, step := range passes {
			files.Guard(step.Name, func() { step.Run(files, on, options) })
		}
	}
	read := func(prose bool) func() *facts.Set {
		chosen := slices.DeleteFunc(slices.Clone(formats), func(f Format) bool { return sealed.Open[source.Reader](f).Prose != prose })
		return sync.OnceValue(func() *facts.Set { return source.Extract(files, chosen) })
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
