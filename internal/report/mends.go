package report

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/rogpeppe/go-internal/diff"

	"twins/internal/agents/commands"
	"twins/internal/fix"
	"twins/internal/secret"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
)

// Mends tells what `twins fix` did, or would do, and what it left.
func Mends(result fix.Result, dryRun bool) string {
	if len(result.Mended)+len(result.Left)+len(result.Copies) == 0 {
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
			for _, obstacle := range step.Obstacles() {
				say("  ", obstacle.Error())
			}
		}
	}
	for _, left := range result.Copies {
		say("left: ", fmt.Sprintf("%s still names %s %s; change it by hand if it is meant to follow", left.Place, left.Subject, left.Number))
	}
	fmt.Fprintf(&text, "\n%s %s in %s; %d left.\n", strings.ToUpper(mended[:1])+mended[1:],
		phrase.Count(len(result.Mended), "findings"), phrase.Count(len(result.Changes), "files"), len(result.Left)+len(result.Copies))
	return text.String()
}

// Patch returns the changes as a unified diff that is safe for a terminal and a log, and holds no secrets.
func Patch(changes []fix.Change) string {
	var patch strings.Builder
	for _, change := range changes {
		before, after := secret.Redact(change.Before), secret.Redact(change.After)
		old, changed := quotedPath("a/"+change.Path), quotedPath("b/"+change.Path)
		patch.WriteString("diff --git " + old + " " + changed + "\n")
		if change.RunBit {
			patch.WriteString("old mode 100644\nnew mode 100755\n")
		}
		for i, line := range slices.Collect(strings.Lines(string(diff.Diff(old, []byte(before), changed, []byte(after))))) {
			const header = 3
			if line = strings.TrimSuffix(line, "\n"); i >= header && line[0] != '@' && line[0] != '\\' {
				line = line[:1] + concealed(change, line[1:], line[0] == ' ')
			}
			if i > 0 {
				patch.WriteString(strings.Join(xslices.Map(strings.Split(line, "\t"), Plain), "\t") + "\n")
			}
		}
	}
	return ForLog(patch.String())
}

// concealed returns what may be shown of a line of the file.
func concealed(change fix.Change, line string, isContext bool) string {
	switch {
	case line == "", !change.Personal && !change.Store:
		return line
	case change.Store, isContext:
		return commands.Gap
	case change.Prose:
		return commands.OutlineQuoted(line)
	case strings.HasPrefix(strings.TrimSpace(line), "#"):
		return "# " + commands.Gap
	}
	return commands.Outline(line)
}

// quotedPath keeps a name with a line break on one line, as git does.
func quotedPath(name string) string {
	if Plain(name) != name || strings.ContainsAny(name, `"\`) {
		return strconv.Quote(name)
	}
	return name
}
