// Package topics declares what twins knows about each topic and each kind of finding.
// Every topic has a file of its own, and nothing else lists them.
package topics

import (
	"cmp"
	"slices"

	"twins/intent"
)

// A Definition is all that twins knows about a topic, apart from how files spell it.
type Definition struct {
	Name intent.Topic
	// Title is a plural phrase that can stand before "differ", such as "commit types".
	Title string
	// FacetTitle, where it is set, replaces Title for the records of one facet.
	FacetTitle func(intent.Facet) string
	// Unit follows a number or a count of items, such as "types" or "characters".
	Unit string
	// Explanation is the text of `twins explain` and of the manual.
	Explanation string
	// Interchangeable is set where each value does the job, so that only a layer that blocks makes a conflict of two.
	Interchangeable bool
	// Portable is set where a value means the same in every repository, so that a sweep compares them with each other.
	Portable bool
	// Witness builds an input that shows the given item in use. It may be nil.
	Witness func(facet intent.Facet, item string) string
}

var declared []*Definition

func declare(definition Definition) *Definition {
	declared = append(declared, &definition)
	return &definition
}

// All returns the topics, sorted by name.
func All() []*Definition {
	return slices.SortedFunc(slices.Values(declared), func(a, b *Definition) int {
		return cmp.Compare(a.Name, b.Name)
	})
}

// Lookup returns the topic of the given name.
func Lookup(name intent.Topic) (*Definition, bool) {
	for _, definition := range declared {
		if definition.Name == name {
			return definition, true
		}
	}
	return nil, false
}

// Of is like [Lookup], and makes do with the bare name for a topic that a user brought along.
func Of(name intent.Topic) *Definition {
	if definition, ok := Lookup(name); ok {
		return definition
	}
	return &Definition{Name: name, Title: "values of " + string(name)}
}

// TitleOf returns the plural phrase for the records of one facet.
func (d *Definition) TitleOf(facet intent.Facet) string {
	switch {
	case facet == "":
		return d.Title
	case d.FacetTitle != nil:
		return d.FacetTitle(facet)
	default:
		return d.Title + " for " + string(facet)
	}
}
