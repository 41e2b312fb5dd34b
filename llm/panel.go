package llm

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"sync"

	"golang.org/x/sync/errgroup"

	"twins/intent"
	"twins/internal/chat"
	"twins/internal/chat/rubric"
	"twins/internal/secret"
	"twins/internal/topics"
)

// A Panel is the models that propose and judge twins.
type Panel struct {
	Server Server
	// Generator is the model that proposes. Critic is the one that refutes; "" means the same, in a fresh context.
	Generator, Critic string
	// Votes is how often the critic is asked; more than half must let a claim stand. 0 means once.
	Votes int
	// Progress, where it is set, is called after each part or pair, by one goroutine at a time.
	Progress func(done, total int)
}

// An Outcome says how far a claim or a pair got.
type Outcome int

// The outcomes, each further than the one before.
const (
	// Unanswered means that the server failed, or that its answer was unusable.
	Unanswered Outcome = iota
	// OverBudget means that the tokens ran out.
	OverBudget
	// Dismissed means that the generator proposed nothing, or nothing new.
	Dismissed
	// Misquoted means that the generator's quotations are not in the files.
	Misquoted
	// Refuted means that the critic did not let the claim stand.
	Refuted
	// Confirmed means that the claim gives a finding.
	Confirmed
)

// A Review is what a panel has found.
type Review struct {
	// Findings are notes of the topic "model", one for each confirmed claim or pair.
	Findings []intent.Finding
	// Outcomes has an element for each claim or pair.
	Outcomes []Outcome
	// Unread holds the parts of a stack on which the generator gave no answer.
	Unread []Part
	Usage  Usage
}

func (p Panel) critic() string { return cmp.Or(p.Critic, p.Generator) }

// patience is how many questions may go unanswered before the first is answered. A model that cannot answer would else cost the whole budget.
const patience = 5

// A trial is one claim or pair on its way through the panel.
type trial struct {
	// name starts an error about it.
	name string
	// judge returns a finding with the outcome [Confirmed].
	judge func(context.Context) (intent.Finding, Outcome, error)
}

// try adds the results of some trials. A trouble concerns one of them, while a failure means that there is no point in going on.
func (r *Review) try(ctx context.Context, trials []trial, concurrency int, progress func(done, total int)) (trouble, failure error) {
	findings, outcomes, troubles := make([]intent.Finding, len(trials)), make([]Outcome, len(trials)), make([]error, len(trials))
	tally := &tally{total: len(trials), progress: progress}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(concurrency)
	for i, t := range trials {
		group.Go(func() (err error) {
			findings[i], outcomes[i], err = t.judge(ctx)
			hopeless := tally.add(outcomes[i])
			switch {
			case errors.Is(err, chat.ErrBudget):
				outcomes[i] = OverBudget
			case errors.Is(err, chat.ErrNonsense) && !hopeless:
				troubles[i] = fmt.Errorf("%s: %w", t.name, err)
			default:
				return err // a server that fails for one fails for all
			}
			return nil
		})
	}
	failure = group.Wait()
	for i, outcome := range outcomes {
		if r.Outcomes = append(r.Outcomes, outcome); outcome == Confirmed {
			r.Findings = append(r.Findings, findings[i])
		}
	}
	return cmp.Or(troubles...), failure
}

// A tally counts the trials that are done.
type tally struct {
	total    int
	progress func(done, total int)

	mu           sync.Mutex
	done, judged int
}

// add counts a trial, and reports whether there is no point in going on.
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

// vote asks the critic until the majority is certain, and returns the answer that settled it.
func (p Panel) vote(ctx context.Context, client *chat.Client, question chat.Question) (rubric.Critique, Outcome, error) {
	votes := max(1, p.Votes)
	needed := votes/2 + 1
	for ; needed <= votes-question.Sample; question.Sample++ {
		answer, err := chat.Ask[rubric.Critique](ctx, client, question)
		if err != nil {
			return answer, Unanswered, err
		}
		if answer.Verdict != rubric.Refuted {
			if needed--; needed == 0 {
				return answer, Confirmed, nil
			}
		}
	}
	return rubric.Critique{}, Refuted, nil
}

// A side is one of the two places of a finding.
type side struct {
	place intent.Place
	layer intent.Layer
	// text is all that stands there, and quote the words that the generator picked.
	text, quote string
}

func (s side) citation() intent.Citation {
	return intent.Citation{Record: intent.Record{Topic: topics.Model.Name, Place: s.place, Layer: s.layer}, Note: `"` + oneLine(s.quote) + `"`}
}

// finding has neither a title nor help yet.
func (p Panel) finding(kind intent.Kind, reason string, a, b side) intent.Finding {
	return intent.Finding{
		Kind: kind, Severity: intent.Note, Topic: topics.Model.Name,
		Detail: oneLine(fmt.Sprintf("%s (Proposed by %s; %s could not refute it.)", reason, p.Generator, p.critic())),
		Places: []intent.Citation{a.citation(), b.citation()},
		Keys:   []intent.Key{intent.NewKey(topics.Model.Name, string(kind), nameOf(a.text, b.text))},
	}
}

// nameOf shows how two texts begin, and tells them by a digest from others that begin alike. Their order, marks and secrets do not count.
// It takes nothing from the model, which words its answer differently each time.
func nameOf(a, b string) string {
	a, b = squeeze(secret.Redact(a)), squeeze(secret.Redact(b))
	a, b = min(a, b), max(a, b)
	sum := sha256.Sum256([]byte(a + "\x00" + b))
	return fmt.Sprintf("%.40q against %.40q %x", a, b, sum[:4])
}
