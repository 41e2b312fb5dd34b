package facts

import (
	"twins/intent"
	"twins/internal/support/xslices"
	"twins/normalize"
)

// Compared reports whether a record is set against its twins.
func Compared(record *intent.Record) bool {
	_, ok := record.Value.(normalize.Comparable)
	return ok && record.Layer != intent.History && !record.Has(intent.Shadowed)
}

// Rules groups the records that are compared by topic and facet, in order of appearance.
func Rules(records []intent.Record) [][]*intent.Record {
	type rule struct {
		topic intent.Topic
		facet intent.Facet
	}
	var compared []*intent.Record
	for i := range records {
		if Compared(&records[i]) {
			compared = append(compared, &records[i])
		}
	}
	return xslices.GroupBy(compared, func(r *intent.Record) rule { return rule{r.Topic, r.Facet} })
}

// Agree reports whether both values can be compared, and neither goes beyond the other.
func Agree(a, b normalize.Value) bool {
	x, okX := a.(normalize.Comparable)
	y, okY := b.(normalize.Comparable)
	return okX && okY && len(x.Beyond(y)) == 0 && len(y.Beyond(x)) == 0
}

// GivesExamples reports whether a value is a list that allows more than it names.
func GivesExamples(value normalize.Value) bool {
	set, ok := value.(normalize.Set)
	return ok && set.Open
}
