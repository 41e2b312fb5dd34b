package report

import (
	"errors"
	"fmt"
	"strings"

	"twins/internal/fix"
	"twins/internal/secret"
	"twins/internal/support/phrase"
)

// Mends tells what `twins fix` did, or would do, and what it left.
func Mends(result fix.Result, dryRun bool) string {
	if len(result.Mended)+len(result.Left) == 0 {
		return "Nothing to mend.\n"
	}
	var text strings.Builder
	say := func(lead, sentence string) { text.WriteString(Wrap(lead, Safe(sentence), len(lead))) }
	mended, changed := "mended", "changed"
	if dryRun {
		mended, changed = "would mend", "would change"
	}
	for _, step := range result.Mended {
		say(mended+": ", fmt.Sprintf("%s (%s)", step.Finding.Title, step.Finding.Topic))
		if truth := step.Plan.Truth; truth != nil {
			say("  follows ", fmt.Sprintf("%s, %s", truth.Place, truth.Ground))
		}
		say("  "+changed+" ", phrase.List(step.Plan.Paths()))
		for _, chore := range step.Plan.Chores {
			say("  to do: ", chore)
		}
	}
	for _, step := range result.Left {
		say("left: ", fmt.Sprintf("%s (%s, %s)", step.Finding.Title, step.Finding.Topic, step.Finding.Places[0].Place))
		if errors.Is(step.Obstacle, fix.ErrNoMend) && step.Finding.Help != "" {
			say("  by hand: ", step.Finding.Help)
		} else {
			say("  ", step.Obstacle.Error())
		}
	}
	fmt.Fprintf(&text, "\n%s %s in %s; %d left.\n", strings.ToUpper(mended[:1])+mended[1:],
		phrase.Count(len(result.Mended), "findings"), phrase.Count(len(result.Changes), "files"), len(result.Left))
	return text.String()
}

// Patch returns the changes as a unified diff that is safe for a terminal.
func Patch(changes []fix.Change) string {
	var patch strings.Builder
	for _, change := range changes {
		for line := range strings.Lines(change.Diff()) {
			fields := strings.Split(secret.Redact(strings.TrimSuffix(line, "\n")), "\t")
			for i := range fields {
				fields[i] = Plain(fields[i])
			}
			patch.WriteString(strings.Join(fields, "\t") + "\n")
		}
	}
	return patch.String()
}
