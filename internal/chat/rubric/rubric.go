// Package rubric words the questions of the model pass, and says what their answers look like.
// The data that it is given must be free of secrets.
package rubric

import (
	"twins/internal/chat"
	"twins/internal/support/xslices"
)

// A Verdict is what the critic makes of a claim.
type Verdict string

// The verdicts. A claim about rules stands with the side that has to change.
const (
	Refuted Verdict = "refuted"
	Stands  Verdict = "stands"
	ChangeA Verdict = "change a"
	ChangeB Verdict = "change b"
)

// A Critique is the critic's answer.
type Critique struct {
	Reason  string  `json:"reason"`
	Verdict Verdict `json:"verdict"`
}

// shortAnswer bounds an answer of two sentences and two short quotations.
const shortAnswer = 300

// forCritic asks for a [Critique]. No question to the critic holds the generator's reasoning.
func forCritic(model, instructions, data string, verdicts ...Verdict) chat.Question {
	return chat.Question{
		Model: model, Instructions: instructions, Data: data, MaxTokens: shortAnswer,
		Schema: chat.Schema{{Name: "reason"}, {Name: "verdict", OneOf: xslices.As[string](verdicts)}},
	}
}
