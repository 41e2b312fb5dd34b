package committools

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/topics"
	"twins/normalize"
)

// ConventionalPreCommitUse returns the records that follow from the hook's arguments.
func ConventionalPreCommitUse(use Use) []intent.Record {
	base := use.draft(ConventionalPreCommit)
	// On a command line the last argument is the message's file.
	types := slices.DeleteFunc(use.positional("--scopes"), func(word facts.Text) bool { return strings.ContainsAny(word.Value, "./{") })
	listed := base
	switch {
	case len(types) == 0:
		listed, types = base.byDefault(), unwritten(conventionalTypes...)
	case !mentions(types, "feat", "fix"):
		types = append(types, unwritten("feat", "fix")...)
	}
	records := listed.list(topics.CommitTypes, normalize.Closed, types)
	if scopes, ok := use.LastFlag("--scopes"); ok && scopes.Known {
		records = append(records, base.list(topics.CommitScopes, normalize.Closed, split(scopes.Text, ","))...)
	}
	if use.Has("--force-scope") {
		records = append(records, base.format(topics.ScopePresence, topics.Required)...)
	}
	return records
}
