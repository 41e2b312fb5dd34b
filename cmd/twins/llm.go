package main

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"twins/internal/chat"
	"twins/internal/chat/rubric"
	"twins/internal/check"
	"twins/internal/check/candidates"
	"twins/internal/report"
	"twins/internal/support/phrase"
	"twins/internal/support/progress"
	"twins/llm"
)

const defaultCandidates = 200

// modelPass holds --llm and the flags that go with it.
type modelPass struct {
	modelFlags

	on, dryRun   bool
	votes, limit int
	// own holds the flags that mean nothing without --llm.
	own *pflag.FlagSet
}

func (m *modelPass) declare(cmd *cobra.Command) {
	flags, group := cmd.Flags(), &cobra.Command{}
	m.modelFlags.declare(group)
	m.own = group.Flags()
	flags.BoolVar(&m.on, "llm", false, "also send likely pairs to a model, for twins that share no wording")
	flags.BoolVar(&m.dryRun, "llm-dry-run", false, "only print what --llm would send, with its estimated tokens")
	m.own.IntVar(&m.votes, "votes", 1, "ask the critic up to `N` times, and go by the majority")
	m.own.IntVar(&m.limit, "llm-candidates", defaultCandidates, "the most `PAIRS` to send")
	flags.AddFlagSet(m.own)
	cmd.PreRunE = func(cmd *cobra.Command, _ []string) error { return m.validate(cmd) }
}

func (m *modelPass) wanted() bool { return m.on || m.dryRun }

// validate finds mistakes in the flags before any work is done.
func (m *modelPass) validate(cmd *cobra.Command) error {
	if !m.wanted() {
		return refuseWithout("llm", m.own)
	}
	switch {
	case m.votes < 1:
		return errors.New("--votes must be at least 1")
	case m.limit < 1:
		return errors.New("--llm-candidates must be at least 1")
	case m.dryRun && cmd.Flags().Changed("format"):
		return errors.New("--llm-dry-run prints no findings, and so takes no --format")
	case m.dryRun:
		return nil
	case m.generatorModel() == "":
		return errors.New("--llm needs a model: set TWINS_MODEL or pass --model")
	}
	_, err := m.client()
	return err
}

// around adds a model's findings to the verdict, where that is wanted, and then calls finish.
// A model that fails does not keep finish from running, and its error comes afterwards.
func (m *modelPass) around(cmd *cobra.Command, verdict *check.Verdict, finish func() error) error {
	if !m.wanted() {
		return finish()
	}
	var pairs []llm.Pair
	if verdict.Outcome != nil {
		var err error
		if pairs, err = candidates.Of(verdict.Outcome); err != nil {
			return err
		}
	}
	asked := pairs[:min(len(pairs), m.limit)]
	panel := llm.Panel{Generator: m.generatorModel(), Critic: m.criticModel(), Votes: m.votes}
	if m.dryRun {
		return printRequests(cmd.OutOrStdout(), panel, asked)
	}
	review, trouble := m.review(cmd, panel, verdict, asked)
	err := finish()
	m.account(cmd.ErrOrStderr(), review, len(pairs)-len(asked))
	if trouble != nil && (err == nil || errors.Is(err, errFindings)) {
		return fmt.Errorf("the model pass is incomplete: %w", trouble)
	}
	return err
}

func (m *modelPass) review(cmd *cobra.Command, panel llm.Panel, verdict *check.Verdict, pairs []llm.Pair) (llm.Review, error) {
	server, err := m.server()
	if err != nil || verdict.Outcome == nil {
		return llm.Review{}, err
	}
	meter := progress.New(cmd.ErrOrStderr(), "judged", "pairs")
	defer meter.Clear()
	panel.Server, panel.Read, panel.Progress = llm.Server(server), verdict.Text, meter.Update
	review, err := panel.Review(cmd.Context(), pairs)
	verdict.Admit(review.Findings)
	verdict.Reviewed = err == nil && !slices.Contains(review.Outcomes, llm.OverBudget)
	return review, err
}

// account says what became of the pairs, and what that cost.
func (m *modelPass) account(w io.Writer, review llm.Review, beyondLimit int) {
	counts := map[llm.Outcome]int{}
	for _, outcome := range review.Outcomes {
		counts[outcome]++
	}
	fmt.Fprintf(w, "twins: the model judged %d of %s: %d confirmed, %d refuted by the critic, %d misquoted\n",
		len(review.Outcomes)-counts[llm.Unanswered]-counts[llm.OverBudget], phrase.Count(len(review.Outcomes), "pairs"),
		counts[llm.Confirmed], counts[llm.Refuted], counts[llm.Misquoted])
	if n := counts[llm.OverBudget]; n > 0 {
		fmt.Fprintf(w, "twins: the budget of %d tokens left %s unjudged (--llm-budget raises it)\n", m.budget, phrase.Count(n, "pairs"))
	}
	if beyondLimit > 0 {
		fmt.Fprintf(w, "twins: left out %s (--llm-candidates takes more)\n", phrase.Count(beyondLimit, "less likely pairs"))
	}
	fmt.Fprintln(w, "twins:", review.Usage)
}

// printRequests shows the instructions once, since they are the same for every pair.
func printRequests(w io.Writer, panel llm.Panel, pairs []llm.Pair) error {
	var page strings.Builder
	generator, critic := 0, 0
	for i, pair := range pairs {
		subject := rubric.Pair{A: rubric.Passage(pair.A), B: rubric.Passage(pair.B)}
		proposal, data := subject.ForGenerator(panel.Generator).Prompt()
		critique, _ := subject.ForCritic(panel.Critic, 0).Prompt()
		if i == 0 {
			fmt.Fprintf(&page, "To the generator (%s), with each pair:\n\n%s\n\n", cmp.Or(panel.Generator, "no model is set"), proposal)
			fmt.Fprintf(&page, "To the critic (%s), with each pair that is proposed:\n\n%s\n\n", cmp.Or(panel.Critic, "no model is set"), critique)
		}
		fmt.Fprintf(&page, "%s\n%s\n\n", report.Plain(fmt.Sprintf("%s and %s", pair.A.Place, pair.B.Place)), report.Plain(data))
		generator += chat.EstimateTokens(len(proposal) + len(data))
		critic += panel.Votes * chat.EstimateTokens(len(critique)+len(data))
	}
	fmt.Fprintf(&page, "Nothing was sent. %s would take about %d tokens to the generator, and up to %d to the critic, besides the answers.\n",
		phrase.Count(len(pairs), "pairs"), generator, critic)
	_, err := io.WriteString(w, page.String())
	return err
}
