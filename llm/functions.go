package llm

import (
	"cmp"
	"context"
	"fmt"

	"twins/intent"
	"twins/internal/chat"
	"twins/internal/chat/rubric"
	"twins/internal/secret"
)

// A Function is the source of a Go function.
type Function struct {
	Place intent.Place
	Text  string
}

// A Pair is two functions that may do the same.
type Pair struct {
	A, B Function
}

// Prompt returns the two messages to the generator, exactly as they are sent.
func (p Pair) Prompt() (instructions, data string) { return p.masked().ForGenerator("").Prompt() }

func (p Pair) masked() rubric.Functions {
	return rubric.Functions{A: secret.Redact(p.A.Text), B: secret.Redact(p.B.Text)}
}

// Compare judges pairs of functions. Running out of budget is no error, and leaves the last pairs [OverBudget].
// Where it does return an error, the review still holds all that was judged.
func (p Panel) Compare(ctx context.Context, pairs []Pair) (Review, error) {
	client, err := chat.New(chat.Config(p.Server))
	if err != nil {
		return Review{Outcomes: make([]Outcome, len(pairs))}, err
	}
	trials := make([]trial, len(pairs))
	for i, pair := range pairs {
		trials[i] = trial{fmt.Sprintf("%s and %s", pair.A.Place, pair.B.Place), func(ctx context.Context) (intent.Finding, Outcome, error) {
			return p.judgePair(ctx, client, pair)
		}}
	}
	var review Review
	trouble, failure := review.try(ctx, trials, client.Concurrency(), p.Progress)
	review.Usage = Usage(client.Usage())
	return review, cmp.Or(failure, trouble)
}

func (p Panel) judgePair(ctx context.Context, client *chat.Client, pair Pair) (intent.Finding, Outcome, error) {
	shown := pair.masked()
	proposal, err := chat.Ask[rubric.Proposal](ctx, client, shown.ForGenerator(p.Generator))
	switch {
	case err != nil:
		return intent.Finding{}, Unanswered, err
	case !proposal.Made():
		return intent.Finding{}, Dismissed, nil
	case !holds(shown.A, proposal.QuoteA) || !holds(shown.B, proposal.QuoteB):
		return intent.Finding{}, Misquoted, nil
	}
	_, outcome, err := p.vote(ctx, client, shown.ForCritic(p.critic()))
	finding := p.finding(intent.Clone, proposal.Reason,
		side{pair.A.Place, intent.Code, pair.A.Text, proposal.QuoteA}, side{pair.B.Place, intent.Code, pair.B.Text, proposal.QuoteB})
	finding.Title, finding.Help = "two functions seem to do the same (model-judged)", "keep one of the two, and call it from the other's callers"
	return finding, outcome, err
}
