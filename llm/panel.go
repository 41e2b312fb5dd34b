package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"twins/intent"
	"twins/internal/chat"
	"twins/internal/secret"
	"twins/internal/topics"
)

// A Panel is the models that judge pairs.
type Panel struct {
	Server Server
	// Generator is the model that proposes. Critic is the one that refutes; "" means the same, in a fresh context.
	Generator, Critic string
	// Votes is how often the critic is asked; more than half must let a proposal stand. 0 means once.
	Votes int
	// Read returns a file's text, against which the quotations are verified.
	Read func(path string) (string, error)
	// Progress, where it is set, is called after each pair, by one goroutine at a time.
	Progress func(done, total int)
}

// An Outcome says how far a pair got.
type Outcome int

// The outcomes.
const (
	// Unjudged means that the budget ran out or the server failed.
	Unjudged Outcome = iota
	// Dismissed means that the generator proposed nothing.
	Dismissed
	// Misquoted means that the generator's quotations are not in the files.
	Misquoted
	// Refuted means that the critic did not let the proposal stand.
	Refuted
	Confirmed
)

// A Review is the result of judging pairs.
type Review struct {
	// Findings are notes of the topic "model", one for each confirmed pair.
	Findings []intent.Finding
	// Outcomes has an element for each pair.
	Outcomes []Outcome
	Usage    Usage
}

// Review judges the pairs. Running out of budget is no error, and leaves the last pairs [Unjudged].
// Where it does return an error, the review still holds all that was judged.
func (p Panel) Review(ctx context.Context, pairs []Pair) (Review, error) {
	review := Review{Outcomes: make([]Outcome, len(pairs))}
	client, err := chat.New(p.Server)
	if err != nil {
		return review, err
	}
	proposals, troubles := make([]proposal, len(pairs)), make([]error, len(pairs))
	advance := p.counter(len(pairs))
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(client.Concurrency())
	for i, pair := range pairs {
		group.Go(func() (err error) {
			defer advance()
			proposals[i], review.Outcomes[i], err = p.judge(ctx, client, pair)
			switch {
			case errors.Is(err, chat.ErrNonsense):
				troubles[i] = fmt.Errorf("%s and %s: %w", pair.A.Place, pair.B.Place, err)
			case !errors.Is(err, chat.ErrBudget):
				return err // a server that fails for one pair fails for all
			}
			return nil
		})
	}
	err = group.Wait()

	for i, pair := range pairs {
		if review.Outcomes[i] == Confirmed {
			review.Findings = append(review.Findings, p.finding(pair, proposals[i]))
		}
	}
	review.Usage = client.Usage()
	return review, cmp.Or(err, cmp.Or(troubles...))
}

// Requests returns the text of what [Panel.Review] sends about a pair, and its estimated tokens:
// the question to the generator, then the one that the critic gets if there is a proposal.
func (p Panel) Requests(pair Pair) (texts [2]string, tokens [2]int) {
	for i, question := range []chat.Question{pair.proposalQuestion(p.Generator), pair.critiqueQuestion(p.critic(), 0)} {
		system, user := question.Prompt()
		texts[i], tokens[i] = system+"\n\n"+user, question.EstimatedTokens()
	}
	return texts, tokens
}

func (p Panel) critic() string { return cmp.Or(p.Critic, p.Generator) }

func (p Panel) counter(total int) func() {
	var mu sync.Mutex
	done := 0
	return func() {
		mu.Lock()
		defer mu.Unlock()
		if done++; p.Progress != nil {
			p.Progress(done, total)
		}
	}
}

func (p Panel) judge(ctx context.Context, client *chat.Client, pair Pair) (proposal, Outcome, error) {
	claim, err := chat.Ask[proposal](ctx, client, pair.proposalQuestion(p.Generator))
	switch {
	case err != nil:
		return claim, Unjudged, err
	case claim.Verdict != proposed:
		return claim, Dismissed, nil
	case !p.standsAt(pair.A.Place, claim.QuoteA) || !p.standsAt(pair.B.Place, claim.QuoteB):
		return claim, Misquoted, nil
	}
	outcome, err := p.vote(ctx, client, pair)
	return claim, outcome, err
}

// vote asks the critic until the majority is certain.
func (p Panel) vote(ctx context.Context, client *chat.Client, pair Pair) (Outcome, error) {
	votes := max(1, p.Votes)
	needed := votes/2 + 1
	for vote := 0; needed <= votes-vote; vote++ {
		answer, err := chat.Ask[critique](ctx, client, pair.critiqueQuestion(p.critic(), vote))
		if err != nil {
			return Unjudged, err
		}
		if answer.Verdict == upheld {
			if needed--; needed == 0 {
				return Confirmed, nil
			}
		}
	}
	return Refuted, nil
}

// standsAt reports whether the quoted words are on the lines of the place.
func (p Panel) standsAt(place intent.Place, quote string) bool {
	const shortestQuote = 3
	text, err := p.Read(place.Path)
	lines := strings.Split(text, "\n")
	if err != nil || place.Line < 1 || place.EndLine < place.Line || place.EndLine > len(lines) {
		return false
	}
	written := secret.Redact(strings.Join(lines[place.Line-1:place.EndLine], "\n"))
	return len(squeeze(quote)) >= shortestQuote && strings.Contains(squeeze(written), squeeze(quote))
}

func (p Panel) finding(pair Pair, claim proposal) intent.Finding {
	rubric := pair.rubric()
	cite := func(passage Passage, quote string) intent.Citation {
		record := intent.Record{Topic: topics.Model.Name, Place: passage.Place, Layer: passage.Layer, Scope: passage.Scope}
		return intent.Citation{Record: record, Note: `"` + quote + `"`}
	}
	// The key comes from the passages, since a model words its answer differently each time.
	first, second := squeeze(secret.Redact(pair.A.Text)), squeeze(secret.Redact(pair.B.Text))
	return intent.Finding{
		Kind: rubric.kind, Severity: intent.Note, Topic: topics.Model.Name,
		Title:  rubric.title + " (model-judged)",
		Detail: fmt.Sprintf("%s (Proposed by %s; %s could not refute it.)", strings.TrimSpace(claim.Reason), p.Generator, p.critic()),
		Help:   rubric.help,
		Places: []intent.Citation{cite(pair.A, claim.QuoteA), cite(pair.B, claim.QuoteB)},
		Keys:   []intent.Key{intent.NewKey(topics.Model.Name, fmt.Sprintf("%.80q against %.80q", min(first, second), max(first, second)))},
	}
}
