package main

import (
	"context"
	"fmt"
	"io"
	"strings"

	"twins/internal/chat"
	"twins/internal/chat/rubric"
	"twins/internal/report"
	"twins/internal/support/phrase"
	"twins/internal/support/progress"
	"twins/llm"
)

// A functionInquiry asks whether functions do the same.
type functionInquiry struct {
	pairs               []llm.Pair
	beyondLimit, budget int
}

func (f functionInquiry) put(ctx context.Context, panel llm.Panel, w io.Writer) (llm.Review, error) {
	meter := progress.New(w, "judged", "pairs")
	defer meter.Clear()
	panel.Progress = meter.Update
	return panel.Compare(ctx, f.pairs)
}

func (f functionInquiry) account(w io.Writer, review llm.Review, _ bool) {
	counts, judged := tallyOf(review)
	fmt.Fprintf(w, "twins: the model judged %d of %s: %s\n",
		len(f.pairs)-counts[llm.Unanswered]-counts[llm.OverBudget], phrase.Count(len(f.pairs), "pairs"), judged)
	sayUnjudged(w, f.budget, counts[llm.OverBudget], "pairs")
	if f.beyondLimit > 0 {
		fmt.Fprintf(w, "twins: left out %s (--llm-candidates takes more)\n", phrase.Count(f.beyondLimit, "less likely pairs"))
	}
}

func (f functionInquiry) preview(w io.Writer, panel llm.Panel) error {
	var page strings.Builder
	critique, tokens := rubric.Functions{}.ForCritic(""), 0
	for i, pair := range f.pairs {
		instructions, data := pair.Prompt()
		if i == 0 {
			page.WriteString(instructionsOf(panel, instructions, critique))
		}
		fmt.Fprintf(&page, "%s\n%s\n\n", report.Plain(fmt.Sprintf("%s and %s", pair.A.Place, pair.B.Place)), report.Plain(data))
		tokens += chat.EstimateTokens(len(instructions) + len(data))
	}
	fmt.Fprintf(&page, "Nothing was sent. %s would take about %d tokens to the generator, and up to %d to the critic, besides the answers.\n",
		phrase.Count(len(f.pairs), "pairs"), tokens, panel.Votes*tokens)
	_, err := io.WriteString(w, page.String())
	return err
}
