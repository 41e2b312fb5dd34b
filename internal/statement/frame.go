// Package statement says whether, when and for whom a place in prose holds, in the same way for every topic.
package statement

import (
	"fmt"
	"slices"

	"twins/intent"
)

// A Frame is what surrounds a value in prose. Each field comes from the nearest words that speak of it: those
// of the value's own clause, else of its lead-in, else of its headings, else from the kind of page.
type Frame struct {
	Force    Force
	Time     Time
	Mention  Mention
	Audience Audience
	// Proviso is set where the value holds in some cases only: after "if" or "except", or before "when".
	Proviso bool
	// HasException is set where the value holds, and "except" or "unless" follows it.
	HasException bool
	// Why holds the words that set the fields, nearest first.
	Why []Evidence
}

// Force says how firmly a clause asks for its value.
type Force string

// The forces. A bare order, as in "Use tabs", has no word of force and so Describes.
const (
	Describes Force = ""
	Aims      Force = "recommended"
	Requires  Force = "required"
	Forbids   Force = "forbidden"
	Permits   Force = "optional"
)

// Time says when a clause holds.
type Time string

// The times.
const (
	Now     Time = ""
	Past    Time = "past"
	Planned Time = "planned"
)

// Mention says whether the author stands behind a clause.
type Mention string

// The ways to mention a value.
const (
	Asserted       Mention = ""
	Example        Mention = "example"
	Counterexample Mention = "counterexample"
	Question       Mention = "question"
	Struck         Mention = "struck through"
	Commented      Mention = "commented out"
)

// Audience says whom a clause speaks to.
type Audience string

// The audiences. Everyone reads a README, until a heading says who is meant.
const (
	Everyone     Audience = ""
	Contributors Audience = "for contributors"
	Agent        Audience = "for agents"
	ProductUsers Audience = "for the product's users"
)

// Conditional is the [Evidence.Shows] of a proviso.
const Conditional = "conditional"

// Reach says how far from a value a word stands.
type Reach uint8

// The reaches, nearest first.
const (
	InClause Reach = iota
	InLead
	InHeading
)

// Evidence is the words that set one field of a frame.
type Evidence struct {
	// Shows is the field's value, such as "past".
	Shows string
	Words string
	Span  intent.Span
	Reach Reach
}

func (e Evidence) String() string {
	if e.Words == "" {
		return e.Shows
	}
	return fmt.Sprintf("%s (%q)", e.Shows, e.Words)
}

// Current reports whether the text is there to be read, and speaks of this project as it is today.
// It may still be an example, a ban or a special case.
func (f Frame) Current() bool {
	return f.Time == Now && f.Audience != ProductUsers && (f.Mention == Asserted || f.Mention == Example)
}

// InForce reports whether the author asserts the clause, of this project as it is today.
func (f Frame) InForce() bool { return f.Current() && f.Mention == Asserted }

// Because returns the evidence for a value of one of the frame's fields, such as [Past] or [Conditional].
func Because[V ~string](f Frame, value V) (Evidence, bool) {
	at := slices.IndexFunc(f.Why, func(e Evidence) bool { return e.Shows == string(value) })
	if at < 0 {
		return Evidence{}, false
	}
	return f.Why[at], true
}
