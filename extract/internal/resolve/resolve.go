// Package resolve works out all that crosses files: what calls what, what is live and what wins.
package resolve

import (
	"twins/extract/internal/resolve/agenthooks"
	"twins/extract/internal/resolve/calls"
	"twins/extract/internal/resolve/choices"
	"twins/extract/internal/resolve/commits"
	"twins/extract/internal/resolve/coverage"
	"twins/extract/internal/resolve/delivery"
	"twins/extract/internal/resolve/duplicates"
	"twins/extract/internal/resolve/gates"
	"twins/extract/internal/resolve/liveness"
	"twins/extract/internal/resolve/messages"
	"twins/extract/internal/resolve/mirrors"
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

// Within a list, passes run in order. A test holds the order to what each pass needs.
var (
	// wiringPasses need no prose.
	wiringPasses = []pass.Pass{calls.Pass}
	// toolPasses judge hooks, CI and configs. They must leave the documents' markup alone.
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
	// agentPasses run beside those. They own the markup, and amend no records.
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
		mirrors.Pass,
		versions.Pass,
		liveness.Tools,
		liveness.Steps,
		choices.Pass,
		stale.Pass,
		choices.Runners,
	}
)

// Wiring follows hooks, jobs and tasks to the commands that they run. It needs no prose, so it can start before that is read.
func Wiring(files *source.Files, found *facts.Set, options Options) *facts.Set {
	apply(wiringPasses, files, found, options)
	return found
}

// Facts completes what has been read and traced by [Wiring], and adds what only several files together state.
func Facts(files *source.Files, read *facts.Set, options Options) *facts.Set {
	found, ofAgents := facts.Join(read), &facts.Set{}
	parallel.Do(
		func() { apply(toolPasses, files, found, options) },
		func() {
			ofAgents = read.Additions(func(known *facts.Set) { apply(agentPasses, files, known, options) })
		},
	)
	found.Merge(ofAgents)
	apply(finalPasses, files, found, options)
	found.Records = files.Bounded(found.Records) // the passes add records too
	return found
}

func apply(passes []pass.Pass, files *source.Files, known *facts.Set, options Options) {
	for _, step := range passes {
		known.Merge(step.Apply(files, known, options))
	}
}
