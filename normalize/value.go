// Package normalize holds the canonical values of rules and says how they compare.
//
// A table, a sentence, a regular expression and an inherited preset can all hold the same
// [Set]. Once they are values of this package, their wording no longer matters.
package normalize

// A Value is what a rule says, free of the way it was written.
type Value interface {
	// String renders the value for people.
	String() string
	// Parts lists the value's items, or the value alone where it has none.
	Parts() []string
}

// A Comparable value can be set against another value of its own type.
type Comparable interface {
	Value
	// Beyond returns what the value allows and other does not.
	// Two values agree when neither goes beyond the other.
	Beyond(other Value) []Excess
}

// An Excess is one thing that one value allows and another does not.
type Excess struct {
	// Item is a list item, a number, a choice or a version.
	Item string
	// Exclusive is set where nothing at all satisfies both values.
	Exclusive bool
}

// Agree reports whether both values can be compared, and neither goes beyond the other.
func Agree(a, b Value) bool {
	x, okX := a.(Comparable)
	y, okY := b.(Comparable)
	return okX && okY && len(x.Beyond(y)) == 0 && len(y.Beyond(x)) == 0
}

// GivesExamples reports whether a value is a list that allows more than it names.
func GivesExamples(value Value) bool {
	set, ok := value.(Set)
	return ok && set.Open
}
