package modelscore

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"twins/internal/chat"
	"twins/internal/support/xslices"
	"twins/llm"
)

// A Score says how far the pairs of each label got.
type Score struct {
	Contradictions, Compatible []llm.Outcome
	Usage                      llm.Usage
}

// Measure has the panel read each stack, with a context of so many tokens. An unusable answer counts against the model,
// and is no error. With an error, the score still holds all that was judged.
func (s Set) Measure(ctx context.Context, panel llm.Panel, size int) (Score, error) {
	stacks := slices.Concat(s.Contradictions, s.Compatible)
	outcomes := make([]llm.Outcome, len(stacks))
	score := Score{Contradictions: outcomes[:len(s.Contradictions)], Compatible: outcomes[len(s.Contradictions):]}
	progress := panel.Progress
	panel.Progress = nil
	for i, stack := range stacks {
		review, err := panel.Read(ctx, stack.Split(size))
		score.add(review.Usage)
		if err != nil && !errors.Is(err, chat.ErrNonsense) {
			return score, err
		}
		if err == nil {
			outcomes[i] = slices.Max(append(review.Outcomes, llm.Dismissed))
		}
		if progress != nil {
			progress(i+1, len(stacks))
		}
	}
	return score, nil
}

func (s *Score) add(more llm.Usage) {
	s.Usage.Requests += more.Requests
	s.Usage.Cached += more.Cached
	s.Usage.InputTokens += more.InputTokens
	s.Usage.OutputTokens += more.OutputTokens
	s.Usage.Estimated = s.Usage.Estimated || more.Estimated
}

// stages names each step of a review by the least outcome of a pair that passes it.
var stages = []struct {
	name  string
	least llm.Outcome
}{
	{"generator alone", llm.Misquoted},
	{"quotes verified", llm.Refuted},
	{"with the critic", llm.Confirmed},
}

// String renders a table with a row for each step. A pair that got no answer counts as not reported.
func (s Score) String() string {
	var text strings.Builder
	table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "\tfound\tfalse alarms\tprecision\trecall")
	for _, stage := range stages {
		found, alarms := reaching(s.Contradictions, stage.least), reaching(s.Compatible, stage.least)
		fmt.Fprintf(table, "%s\t%d of %d\t%d of %d\t%s\t%s\n", stage.name, found, len(s.Contradictions), alarms, len(s.Compatible),
			percent(found, found+alarms), percent(found, len(s.Contradictions)))
	}
	_ = table.Flush() // a strings.Builder does not fail
	all := slices.Concat(s.Contradictions, s.Compatible)
	fmt.Fprintf(&text, "%d unjudged; %s\n", len(all)-reaching(all, llm.Dismissed), s.Usage)
	return text.String()
}

func reaching(outcomes []llm.Outcome, least llm.Outcome) int {
	return xslices.Count(outcomes, func(o llm.Outcome) bool { return o >= least })
}

func percent(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.0f%%", 100*float64(part)/float64(whole))
}

// PanelOfEnvironment returns the server and the models that the environment names.
func PanelOfEnvironment() llm.Panel {
	return llm.Panel{
		Server:    llm.Server{BaseURL: os.Getenv("OPENAI_BASE_URL"), APIKey: os.Getenv("OPENAI_API_KEY"), Command: os.Getenv("TWINS_LLM_COMMAND")},
		Generator: os.Getenv("TWINS_MODEL"),
		Critic:    os.Getenv("TWINS_CRITIC_MODEL"),
	}
}
