package statement

import (
	"slices"

	"twins/intent"
	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
)

// A Pattern declares in which frames a value states a topic's rule. Without further fields, the value has to be
// asserted, of this project as it is today, and neither forbidden, left to choice nor tied to a condition.
type Pattern struct {
	Topic intent.Topic
	// Sample is a clause that states the rule. A test puts it into every framing.
	Sample string

	// Forces and Mentions are those that the topic's reader can make sense of as well.
	Forces   []Force
	Mentions []Mention
	// Provisos is set where a condition in the value's clause leaves the rule standing.
	Provisos bool

	// Rivals, in a lead-in or a heading, give the text below them another subject.
	Rivals *lexicon.Words
	// Doubts, anywhere in the value's passage, make it something less than a rule.
	Doubts *lexicon.Words
}

// For returns the pattern for another topic that is stated in the same way.
func (p Pattern) For(topic intent.Topic) *Pattern {
	p.Topic = topic
	return &p
}

// The values of [Evidence.Shows] for a pattern's own words.
const (
	OtherSubject = "about something else"
	Doubtful     = "doubtful"
)

// Objection returns the words that keep the value at a span from stating a pattern's rule, if any do.
func (page Page) Objection(pattern *Pattern, span intent.Span) (Evidence, bool) {
	frame := page.At(span)
	switch {
	case frame.Mention != Asserted && !slices.Contains(pattern.Mentions, frame.Mention):
		return Because(frame, frame.Mention)
	case frame.Time != Now:
		return Because(frame, frame.Time)
	case frame.Audience == ProductUsers:
		return Because(frame, frame.Audience)
	case (frame.Force == Forbids || frame.Force == Permits) && !slices.Contains(pattern.Forces, frame.Force):
		return Because(frame, frame.Force)
	}
	// "When you write Python:" sets a scene, so only a condition of the clause itself counts.
	if condition, ok := Because(frame, Conditional); ok && condition.Reach == InClause && !pattern.Provisos {
		return condition, true
	}
	return page.ownWords(pattern, page.Markup.PassageAt(span.Start))
}

func (page Page) ownWords(pattern *Pattern, p *markup.Passage) (Evidence, bool) {
	if p == nil {
		return Evidence{}, false
	}
	f := framer{page: page}
	if pattern.Doubts != nil && f.finds(Doubtful, pattern.Doubts, WithoutCode(p.Tokens())) {
		return f.Why[0], true
	}
	f.reach = InLead
	for around := range p.Context() {
		if pattern.Rivals != nil && f.finds(OtherSubject, pattern.Rivals, WithoutCode(around.Tokens())) {
			return f.Why[0], true
		}
	}
	return Evidence{}, false
}
