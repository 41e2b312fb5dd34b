package topics

import "twins/intent"

// A KindDefinition explains one kind of finding.
type KindDefinition struct {
	Name        intent.Kind
	Explanation string
}

// Kinds lists the kinds of finding in the order of the manual.
var Kinds = []KindDefinition{
	{intent.Conflict, "A blocking layer refuses what another layer offers or demands, or no value satisfies " +
		"all of them. Whoever follows the one is stopped by the other."},
	{intent.Drift, "Twins differ in a way that stops nobody yet: one list is longer, one limit is looser, " +
		"one copy of a sentence was edited."},
	{intent.Stale, "A rule file still names a task, a path, a value or an identifier after the repository has moved on. " +
		"The finding names the commit that parted the two, and what the thing is called now where git shows that."},
	{intent.Dead, "A gate never takes effect: nothing installs it, nothing runs it, or something that it " +
		"needs is missing. Every reason is given at once."},
	{intent.Shadowed, "One thing is defined twice with different contents, and one definition silently wins."},
	{intent.FailOpen, "A gate means to block and lets the action through, as when it exits with the wrong " +
		"status or its last command hides a failure."},
	{intent.Undelivered, "Prose does not reach the agent: an import is broken, a file has the wrong name, or " +
		"text lies past a cap. It is only a note while the text is close to the cap."},
	{intent.Bypass, "Ordinary spellings of a forbidden command get past the layer that is meant to stop it."},
	{intent.Unguarded, "A prohibition exists only as prose, so nothing stops an agent that overlooks it."},
	{intent.Breach, "Recent commits break the stated rule."},
	{intent.Clone, "Go functions have the same behaviour or the same structure."},
}
