// Package facts holds what the readers learn from files: records, and the wiring around them
// (documents, hooks, tasks) from which resolve works out what is live.
// Each type of fact has a file of its own.
package facts

import (
	"slices"

	"twins/intent"
)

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

// Fork returns a copy that another goroutine may add to, and a function that brings those additions back.
// The facts are shared, so neither side may change one that the other reads.
func (s *Set) Fork() (fork *Set, join func()) {
	fork = &Set{slices.Clone(s.Records), slices.Clone(s.facts)}
	records, facts := len(s.Records), len(s.facts)
	return fork, func() { s.Merge(&Set{fork.Records[records:], fork.facts[facts:]}) }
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
