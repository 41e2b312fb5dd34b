// Package intent is the vocabulary that all parts of twins share.
//
// A [Record] is one statement of one rule, wherever and however it was written. A [Finding]
// says that records differ, or that one of them does not take effect.
package intent

import (
	"slices"

	"twins/internal/support/xslices"
	"twins/normalize"
)

// A Topic names what a rule is about, such as "commit.types".
type Topic string

// A Facet tells apart the rules within one topic: the tool in "tool.version", say.
// Records are only compared within one facet.
type Facet string

// A Tool names the program that gives a record its effect, such as "commitlint".
type Tool string

// An Excuse names a reason to keep a true difference quiet. Package match lists them.
type Excuse string

// A Record is one statement of one rule.
type Record struct {
	Topic Topic
	Facet Facet
	// Value is nil in a record that only carries faults or a gate. It need not be of a type of package normalize.
	Value normalize.Value
	Scope normalize.Scope
	Place Place
	// Tokens say where the parts of Value are written. An inherited value has none.
	Tokens []Token
	// Origin names the preset or default that supplies an inherited value.
	Origin string

	Layer    Layer
	Tool     Tool
	Strength Strength
	Owner    Owner
	// Truth marks a record of the file that the project has named as the source of truth.
	Truth bool
	// RunsAt lists the hooks and pipelines that start Tool.
	RunsAt []Layer

	// Faults are the reasons why the record does not do what it says.
	Faults []Fault
	// Beside holds the other values that the statement shows it knows of, as "70 (the hook allows 100)" does.
	Beside []string
	// Tied is set where a comment says that the value has to be the same as another.
	Tied bool
	// Excuse is set where the statement may differ from its twins, for a reason that lies in its surroundings.
	// Value stays as it is written: package match gives the excuse its effect.
	Excuse Excuse
	// Past is nil where no history is known.
	Past Past
	// Gate, where it is not nil, answers for inputs that Value does not describe.
	Gate Gate
}

// A Token is one part of a value, at the bytes that spell it.
type Token struct {
	// Part is the element of the value's Parts that the bytes stand for.
	Part string
	Span
}

// Live reports whether the record takes effect.
func (r Record) Live() bool {
	return !r.Has(Dead) && !r.Has(Shadowed)
}

// Has reports whether the record has a fault of the given kind.
func (r Record) Has(kind Kind) bool {
	return slices.ContainsFunc(r.Faults, func(fault Fault) bool { return fault.Kind == kind })
}

// Compared reports whether the record is set against its twins.
func (r Record) Compared() bool {
	_, ok := r.Value.(normalize.Comparable)
	return ok && r.Layer != History && !r.Has(Shadowed)
}

// Rules groups the records that are compared by topic and facet, in order of appearance.
func Rules(records []Record) [][]*Record {
	type rule struct {
		topic Topic
		facet Facet
	}
	var compared []*Record
	for i := range records {
		if records[i].Compared() {
			compared = append(compared, &records[i])
		}
	}
	return xslices.GroupBy(compared, func(r *Record) rule { return rule{r.Topic, r.Facet} })
}
