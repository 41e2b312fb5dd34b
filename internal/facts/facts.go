// Package facts holds what the readers learn from files: records, and the wiring around them
// (documents, hooks, tasks) from which resolve works out what is live.
// Each type of fact has a file of its own.
package facts

import "twins/intent"

// A Fact is a piece of wiring. It states no rule, and says how rules take effect.
// Facts are pointers, so that resolve can complete them.
type Fact interface {
	isFact()
}

// A Set is everything known about one snapshot. It is not safe for concurrent use.
type Set struct {
	Records []intent.Record
	facts   []Fact
}

// State adds records.
func (s *Set) State(records ...intent.Record) {
	s.Records = append(s.Records, records...)
}

// Report adds a fault that belongs to no record with a value.
func (s *Set) Report(fault intent.Fault) {
	first := fault.Reasons[0]
	s.State(intent.Record{Topic: fault.Topic, Place: first.Place, Layer: first.Layer, Faults: []intent.Fault{fault}})
}

// Add adds a fact.
func (s *Set) Add(fact Fact) {
	s.facts = append(s.facts, fact)
}

// Merge appends all that other holds.
func (s *Set) Merge(other *Set) {
	s.State(other.Records...)
	s.facts = append(s.facts, other.facts...)
}

// Join returns a new set with all that the sets hold. The records are copies, but the facts are shared,
// so no goroutine may change one that another reads.
func Join(sets ...*Set) *Set {
	joined := &Set{}
	for _, set := range sets {
		joined.Merge(set)
	}
	return joined
}

// Additions lets work add to the set, and returns what it added.
func (s *Set) Additions(work func(*Set)) *Set {
	records, facts := len(s.Records), len(s.facts)
	work(s)
	return &Set{s.Records[records:], s.facts[facts:]}
}

// All returns the facts of one type, in the order in which they were added.
func All[T Fact](s *Set) []T {
	var found []T
	for _, fact := range s.facts {
		if typed, ok := fact.(T); ok {
			found = append(found, typed)
		}
	}
	return found
}
