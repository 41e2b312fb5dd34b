package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"syscall"
	"time"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"twins/internal/chat"
	"twins/internal/check"
	"twins/internal/check/candidates"
	"twins/internal/support/phrase"
	"twins/llm"
)

const (
	defaultCandidates = 200
	// readingTime is the time limit of a request of the model pass, which may hold a whole stack.
	readingTime = 10 * time.Minute
)

// modelPass holds --llm and the flags that go with it.
type modelPass struct {
	modelFlags

	on, dryRun            bool
	votes, limit, context int
	// own holds the flags that mean nothing without --llm.
	own *pflag.FlagSet
}

// An inquiry is what a model is asked about: the rule stack, or pairs of functions.
type inquiry interface {
	// preview prints the requests.
	preview(w io.Writer, panel llm.Panel) error
	put(ctx context.Context, panel llm.Panel, progress io.Writer) (llm.Review, error)
	// account says what became of it.
	account(w io.Writer, review llm.Review, failed bool)
}

func (m *modelPass) declare(cmd *cobra.Command) {
	flags, group := cmd.Flags(), &cobra.Command{}
	m.modelFlags.declare(group, readingTime)
	m.own = group.Flags()
	flags.BoolVar(&m.on, "llm", false, "also ask a model, for twins that share no topic and no wording")
	flags.BoolVar(&m.dryRun, "llm-dry-run", false, "only print what --llm would send, with its estimated tokens")
	m.own.IntVar(&m.votes, "votes", 1, "ask the critic up to `N` times, and go by the majority")
	m.own.IntVar(&m.context, "llm-context", llm.DefaultContext, "the size of the model's context in `TOKENS`; a larger rule stack is split")
	m.own.IntVar(&m.limit, "llm-candidates", defaultCandidates, "the most `PAIRS` of functions, or parts of a rule stack, to send")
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
	case m.context < llm.LeastContext:
		return fmt.Errorf("--llm-context must be at least %d", llm.LeastContext)
	case m.dryRun && cmd.Flags().Changed("format"):
		return errors.New("--llm-dry-run prints no findings, and so takes no --format")
	case m.dryRun:
		return nil
	case m.generatorModel() == "":
		return errors.New("--llm needs a model: set TWINS_MODEL or TWINS_LLM_COMMAND, or pass --model or --llm-command")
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
	asked, whole, err := m.inquiryOf(verdict.Outcome)
	if err != nil {
		return err
	}
	panel := llm.Panel{Generator: m.generatorModel(), Critic: m.criticModel(), Votes: m.votes}
	if m.dryRun {
		return asked.preview(cmd.OutOrStdout(), panel)
	}
	server, err := m.server()
	if err != nil {
		return err
	}
	panel.Server = llm.Server(server)
	// A model's command runs in a session of its own, which the terminal's signals do not reach.
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	review, trouble := asked.put(ctx, panel, cmd.ErrOrStderr())
	stop()
	if verdict.Outcome != nil {
		verdict.Admit(review.Findings)
		verdict.Reviewed = whole && trouble == nil && len(review.Unread) == 0 && !slices.Contains(review.Outcomes, llm.OverBudget)
	}

	err = finish()
	asked.account(cmd.ErrOrStderr(), review, trouble != nil)
	fmt.Fprintln(cmd.ErrOrStderr(), "twins:", review.Usage)
	if trouble != nil && (err == nil || errors.Is(err, errFindings)) {
		return fmt.Errorf("the model pass is incomplete: %w", trouble)
	}
	return err
}

// inquiryOf also reports whether the inquiry leaves nothing out. The outcome is nil where there was no code to compare.
func (m *modelPass) inquiryOf(outcome *check.Outcome) (asked inquiry, whole bool, err error) {
	if outcome == nil {
		return functionInquiry{}, true, nil
	}
	if outcome.SimilarFunctions != nil {
		pairs, err := candidates.Functions(outcome)
		n := min(len(pairs), m.limit)
		return functionInquiry{pairs: pairs[:n], beyondLimit: len(pairs) - n, budget: m.budget}, true, err
	}
	stack, err := candidates.Stack(outcome)
	size := m.context
	if m.budget > 0 {
		size = min(size, m.budget*2/3) // the rest is the critic's
	}
	parts := stack.Split(size)
	n := min(len(parts), m.limit)
	return stackInquiry{parts: parts[:n], beyondLimit: parts[n:], budget: m.budget, context: size}, n == len(parts), err
}

// tallyOf counts the outcomes, and words those that were judged.
func tallyOf(review llm.Review) (counts map[llm.Outcome]int, judged string) {
	counts = map[llm.Outcome]int{}
	for _, outcome := range review.Outcomes {
		counts[outcome]++
	}
	return counts, fmt.Sprintf("%d confirmed, %d refuted by the critic, %d misquoted", counts[llm.Confirmed], counts[llm.Refuted], counts[llm.Misquoted])
}

func sayUnjudged(w io.Writer, budget, n int, plural string) {
	if n > 0 {
		fmt.Fprintf(w, "twins: the budget of %d tokens left %s unjudged (--llm-budget raises it)\n", budget, phrase.Count(n, plural))
	}
}

// instructionsOf heads a preview. The instructions are the same for every request, and so are shown once.
func instructionsOf(panel llm.Panel, generator string, critic chat.Question) string {
	const unset = "no model is set"
	critique, _ := critic.Prompt()
	return fmt.Sprintf("To the generator (%s), with each request:\n\n%s\n\nTo the critic (%s), with each claim:\n\n%s\n\n",
		cmp.Or(panel.Generator, unset), generator, cmp.Or(panel.Critic, unset), critique)
}
