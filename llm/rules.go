package llm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"twins/intent"
	"twins/internal/chat"
	"twins/internal/chat/rubric"
)

// Read has the generator read the parts of a stack in turn. The claims on one are judged before the next is sent, so that
// the budget goes to the likeliest. Running out of it is no error. With an error, the review still holds all that was judged.
func (p Panel) Read(ctx context.Context, parts []Part) (Review, error) {
	client, err := chat.New(chat.Config(p.Server))
	if err != nil {
		return Review{Unread: parts}, err
	}
	r := reading{Panel: p, client: client, seen: map[[2]intent.Place]bool{}}
	var failure error
	for i, part := range parts {
		if failure != nil {
			r.review.Unread = append(r.review.Unread, part)
			continue
		}
		failure = r.read(ctx, part)
		if r.unusable == patience && len(r.review.Unread) == i+1 {
			failure = r.trouble
		}
		if p.Progress != nil {
			p.Progress(i+1, len(parts))
		}
	}
	r.review.Usage = Usage(client.Usage())
	return r.review, cmp.Or(failure, r.trouble)
}

// A reading is a panel's way through the parts of one stack.
type reading struct {
	Panel

	client *chat.Client
	review Review
	// seen holds the claims that were made, since parts overlap.
	seen map[[2]intent.Place]bool
	// unusable counts the generator's answers that were, and trouble is the first of either model's.
	unusable int
	trouble  error
}

// read returns an error where no further part would fare better.
func (r *reading) read(ctx context.Context, part Part) error {
	answer, err := chat.Ask[rubric.Claims](ctx, r.client, part.question(r.Generator))
	if err != nil {
		r.review.Unread = append(r.review.Unread, part)
	}
	_, isCut := errors.AsType[*chat.CutError](err)
	switch {
	case errors.Is(err, chat.ErrBudget):
		return nil
	case errors.Is(err, chat.ErrNonsense) && !isCut:
		r.unusable, r.trouble = r.unusable+1, cmp.Or(r.trouble, fmt.Errorf("the part with %s: %w", part.pieces[0].Path, err))
		return nil
	case err != nil:
		return err
	}

	var trials []trial
	for _, claim := range answer.Claims {
		a, foundA := part.find(Quotation{claim.FileA, claim.LineA, claim.QuoteA})
		b, foundB := part.find(Quotation{claim.FileB, claim.LineB, claim.QuoteB})
		switch {
		case !foundA || !foundB || a.touches(b.place()):
			r.review.Outcomes = append(r.review.Outcomes, Misquoted)
		case !r.isNew(part.stack, a, b):
			r.review.Outcomes = append(r.review.Outcomes, Dismissed)
		default:
			trials = append(trials, trial{fmt.Sprintf("%s and %s", a.place(), b.place()), func(ctx context.Context) (intent.Finding, Outcome, error) {
				return r.judge(ctx, part.window, a, b)
			}})
		}
	}
	trouble, failure := r.review.try(ctx, trials, r.client.Concurrency(), nil)
	r.trouble = cmp.Or(r.trouble, trouble)
	return failure
}

// find looks for a quotation in the files that the part shows.
func (p Part) find(quotation Quotation) (passage, bool) {
	at := slices.IndexFunc(p.pieces, func(shown piece) bool { return quotation.isFrom(shown.Path) })
	if at < 0 {
		return passage{}, false
	}
	return p.pieces[at].find(quotation)
}

// isNew reports whether a claim was asked for, and is neither known nor made before.
func (r *reading) isNew(stack *Stack, a, b passage) bool {
	repeated := r.seen[[2]intent.Place{a.place(), b.place()}] || r.seen[[2]intent.Place{b.place(), a.place()}]
	r.seen[[2]intent.Place{a.place(), b.place()}] = true
	return !repeated && (!stack.OnlyChanged || a.hasChanges() || b.hasChanges()) && !stack.Knows(a.place(), b.place())
}

// Knows reports whether one of the known findings cites both places.
func (s Stack) Knows(a, b intent.Place) bool {
	return slices.ContainsFunc(s.Known, func(finding intent.Finding) bool {
		cites := func(place intent.Place) bool {
			return slices.ContainsFunc(finding.Places, func(cited intent.Citation) bool { return overlap(cited.Place, place) })
		}
		return cites(a) && cites(b)
	})
}

func (r *reading) judge(ctx context.Context, size window, a, b passage) (intent.Finding, Outcome, error) {
	show := func(name string, p passage) string {
		return fmt.Sprintf("PASSAGE %s, line %d: %q\n%s", name, p.first, p.words, p.surroundings(size.surroundingBytes()))
	}
	critique, outcome, err := r.vote(ctx, r.client, rubric.ForClaim(r.critic(), show("a", a)+"\n"+show("b", b)))
	if critique.Verdict == rubric.ChangeB {
		a, b = b, a
	}
	finding := r.finding(intent.Drift, critique.Reason, a.side(), b.side())
	finding.Title, finding.Help = "two statements seem to disagree (model-judged)", "decide which of the two holds, and change or remove the other"
	return finding, outcome, err
}

func (p passage) side() side { return side{p.place(), p.Layer, p.text(), p.words} }
