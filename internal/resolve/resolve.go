// Package resolve works out all that crosses files: what calls what, what is live and what wins.
package resolve

import (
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

// passes run in this order; a later one may rely on the earlier ones.
var passes = []pass.Pass{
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
	duplicates.Pass,
	agenthooks.Pass,
	delivery.Pass,
	gates.Pass,
	sentences.Pass,
	versions.Pass,
	liveness.Tools,
	liveness.Steps,
}

// Apply completes the records in place, and adds those that only several files together state.
func Apply(files *source.Files, found *facts.Set, options Options) {
	for _, step := range passes {
		files.Guard(step.Name, func() { step.Run(files, found, options) })
	}
}
