package llm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"strings"
	"sync"

	"golang.org/x/sync/errgroup"

	"twins/intent"
	"twins/internal/chat"
	"twins/internal/chat/rubric"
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
	// Read returns a file's text, against which the quotations are verified. Without it, they are looked for in the passages.
	Read func(path string) (string, error)
	// Progress, where it is set, is called after each pair, by one goroutine at a time.
	Progress func(done, total int)
}

// An Outcome says how far a pair got.
type Outcome int

// The outcomes, each further than the one before.
const (
	// Unanswered means that the server failed, or that its answer was unusable.
	Unanswered Outcome = iota
	// OverBudget means that the tokens ran out.
	OverBudget
	// Dismissed means that the generator proposed nothing.
	Dismissed
	// Misquoted means that the generator's quotations are not in the files.
	Misquoted
	// Refuted means that the critic did not let the proposal stand.
	Refuted
	// Confirmed means that the pair gives a finding.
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

// Review judges the pairs. Running out of budget is no error, and leaves the last pairs [OverBudget].
// Where it does return an error, the review still holds all that was judged.
func (p Panel) Review(ctx context.Context, pairs []Pair) (Review, error) {
	review := Review{Outcomes: make([]Outcome, len(pairs))}
	client, err := chat.New(chat.Config(p.Server))
	if err != nil {
		return review, err
	}
	proposals, troubles := make([]rubric.Proposal, len(pairs)), make([]error, len(pairs))
	tally := &tally{total: len(pairs), progress: p.Progress}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(client.Concurrency())
	for i, pair := range pairs {
		group.Go(func() (err error) {
			proposals[i], review.Outcomes[i], err = p.judge(ctx, client, pair)
			hopeless := tally.add(review.Outcomes[i])
			switch {
			case errors.Is(err, chat.ErrBudget):
				review.Outcomes[i] = OverBudget
			case errors.Is(err, chat.ErrNonsense) && !hopeless:
				troubles[i] = fmt.Errorf("%s and %s: %w", pair.A.Place, pair.B.Place, err)
			default:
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
	review.Usage = Usage(client.Usage())
	return review, cmp.Or(err, cmp.Or(troubles...))
}

func (p Panel) critic() string { return cmp.Or(p.Critic, p.Generator) }

// patience is how many pairs may go unanswered before the first is judged. A model that cannot answer would else cost the whole budget.
const patience = 5

// A tally counts the pairs that are done.
type tally struct {
	total    int
	progress func(done, total int)

	mu           sync.Mutex
	done, judged int
}

// add counts a pair, and reports whether there is no point in going on.
func (t *tally) add(outcome Outcome) (hopeless bool) {
	t.mu.Lock()
	defer t.mu.Unlock()
	if outcome >= Dismissed {
		t.judged++
	}
	if t.done++; t.progress != nil {
		t.progress(t.done, t.total)
	}
	return t.judged == 0 && t.done >= patience
}

func (p Panel) judge(ctx context.Context, client *chat.Client, pair Pair) (rubric.Proposal, Outcome, error) {
	claim, err := chat.Ask[rubric.Proposal](ctx, client, pair.subject().ForGenerator(p.Generator))
	switch {
	case err != nil:
		return claim, Unanswered, err
	case !claim.Made():
		return claim, Dismissed, nil
	case !p.standsIn(pair.A, claim.QuoteA) || !p.standsIn(pair.B, claim.QuoteB):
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
		answer, err := chat.Ask[rubric.Critique](ctx, client, pair.subject().ForCritic(p.critic(), vote))
		if err != nil {
			return Unanswered, err
		}
		if answer.Upholds() {
			if needed--; needed == 0 {
				return Confirmed, nil
			}
		}
	}
	return Refuted, nil
}

// standsIn reports whether the quoted words are on the passage's lines of its file.
func (p Panel) standsIn(passage Passage, quote string) bool {
	const shortestQuote = 3
	written, place := passage.Text, passage.Place
	if p.Read != nil {
		text, err := p.Read(place.Path)
		lines := strings.Split(text, "\n")
		if err != nil || place.Line < 1 || place.EndLine < place.Line || place.EndLine > len(lines) {
			return false
		}
		written = strings.Join(lines[place.Line-1:place.EndLine], "\n")
	}
	return len(squeeze(quote)) >= shortestQuote && strings.Contains(squeeze(secret.Redact(written)), squeeze(quote))
}

func (p Panel) finding(pair Pair, claim rubric.Proposal) intent.Finding {
	asked := pair.subject().Rubric()
	cite := func(passage Passage, quote string) intent.Citation {
		record := intent.Record{Topic: topics.Model.Name, Place: passage.Place, Layer: passage.Layer, Scope: passage.Scope}
		return intent.Citation{Record: record, Note: `"` + oneLine(quote) + `"`}
	}
	return intent.Finding{
		Kind: asked.Kind, Severity: intent.Note, Topic: topics.Model.Name,
		Title:  asked.Title + " (model-judged)",
		Detail: oneLine(fmt.Sprintf("%s (Proposed by %s; %s could not refute it.)", claim.Reason, p.Generator, p.critic())),
		Help:   asked.Help,
		Places: []intent.Citation{cite(pair.A, claim.QuoteA), cite(pair.B, claim.QuoteB)},
		Keys:   []intent.Key{intent.NewKey(topics.Model.Name, string(asked.Kind), nameOf(pair))},
	}
}

// nameOf shows how the passages begin, and tells them by a digest from others that begin alike.
// It takes nothing from the model, which words its answer differently each time.
func nameOf(pair Pair) string {
	texts := pair.texts()
	sum := sha256.Sum256([]byte(texts[0] + "\x00" + texts[1]))
	return fmt.Sprintf("%.40q against %.40q %x", texts[0], texts[1], sum[:4])
}
