package repair

import (
	"fmt"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/report"
	"twins/internal/secret"
	"twins/internal/support/phrase"
)

// Markdown renders the report: what got better, what stopped the loop, and what needs a decision.
func (r Result) Markdown() string {
	sections := []string{"# twins repair", "## What got better", r.better(), "## What stopped the loop", r.stopped()}
	sections = slices.Concat(sections, r.Remarks, []string{"## What needs a decision"}, r.decisions())
	return secret.Redact(strings.Join(sections, "\n\n")) + "\n"
}

func (r Result) better() string {
	if len(r.Mended) == 0 {
		return "Nothing. No branch was made."
	}
	var text strings.Builder
	for _, mend := range r.Mended {
		var paths []string
		for _, file := range mend.Diff {
			paths = append(paths, report.Code(file.Path))
		}
		fmt.Fprintf(&text, "- %s\n  - commit %.12s, attempt %d: %s in %s\n",
			headline(mend.Findings[0]), mend.Commit, mend.Attempt, phrase.Count(mend.Diff.Size(), "lines"), phrase.List(paths))
		for _, other := range mend.Findings[1:] {
			fmt.Fprintf(&text, "  - gone with it: %s\n", headline(other))
		}
	}
	fmt.Fprintf(&text, "\nThe branch %s holds %s. Read it before you merge it:\n\n%s",
		report.Code(r.Branch), phrase.Count(len(r.Mended), "commits"), report.Block(fmt.Sprintf("git log --patch %.12s..%s", r.Base, r.Branch)))
	return text.String()
}

func (r Result) stopped() string {
	var text string
	switch {
	case r.Stop != nil:
		text = "It ended early: " + report.Plain(r.Stop.Error()) + "."
	case len(r.Left) > 0:
		text = "No finding that is left may be tried again."
	default:
		text = "No finding is left."
	}
	text += " It made " + phrase.Count(r.Attempts, "attempts") + "."
	if r.Known > 0 {
		text += " It left out " + phrase.Count(r.Known, "findings") + " that the baseline holds."
	}
	return text
}

func (r Result) decisions() []string {
	if len(r.Left) == 0 {
		return []string{"Nothing."}
	}
	var paragraphs []string
	for _, left := range r.Left {
		paragraphs = append(paragraphs, "### "+headline(left.Finding), report.Block(report.Describe(left.Finding)))
		switch {
		case left.Attempts > 0:
			paragraphs = append(paragraphs, "After "+phrase.Count(left.Attempts, "attempts")+", the objection was:", report.Block(left.Why))
		case left.Why != "":
			paragraphs = append(paragraphs, left.Why)
		default:
			paragraphs = append(paragraphs, "The loop ended before an attempt at it was finished.")
		}
	}
	return paragraphs
}

func headline(finding intent.Finding) string {
	return fmt.Sprintf("%s on %s at %s", finding.Kind, finding.Topic, report.Code(finding.Places[0].Place.String()))
}
