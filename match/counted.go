package match

import (
	"path"
	"slices"

	"twins/intent"
	"twins/internal/topics"
	"twins/normalize"
)

// Counted returns the records as they are compared: without those that an excuse silences, and with the versions
// that one loosens. [Findings] and [Audit] do this by themselves.
func Counted(records []intent.Record) []intent.Record {
	weighed := weigh(records)
	counted := weighed.records[:0]
	for i, record := range weighed.records {
		if excuse := weighed.excuses[i]; excuse == nil || excuse.Effect != Silences {
			counted = append(counted, record)
		}
	}
	return counted
}

// A weighing is records with the excuses that silence or loosen them.
type weighing struct {
	records []intent.Record
	excuses []*Excuse
	// byFolder holds the indexes of each rule's records.
	byFolder map[folderRule][]int
}

type folderRule struct {
	topic intent.Topic
	facet intent.Facet
	dir   string
}

// weigh tries the excuses in order, so each sees the records as the earlier ones have left them.
func weigh(records []intent.Record) *weighing {
	w := &weighing{records: slices.Clone(records), excuses: make([]*Excuse, len(records)), byFolder: map[folderRule][]int{}}
	var valued []int
	for i := range records {
		if r := &records[i]; r.Value != nil && r.Topic != topics.Command.Name {
			at := folderRule{r.Topic, r.Facet, r.Scope.Dir}
			valued, w.byFolder[at] = append(valued, i), append(w.byFolder[at], i)
		}
	}
	for e := range Excuses {
		excuse := &Excuses[e]
		if excuse.Effect == Notes {
			continue
		}
		var excused []int
		for _, i := range valued {
			if w.isOpenTo(excuse, i) && excuse.covers(&w.records[i], w) {
				excused = append(excused, i)
			}
		}
		for _, i := range excused {
			w.apply(excuse, i)
		}
	}
	return w
}

// isOpenTo reports whether an excuse would change anything about a record.
func (w *weighing) isOpenTo(excuse *Excuse, i int) bool {
	return w.excuses[i] == nil || w.excuses[i].Effect == Loosens && excuse.Effect == Silences
}

func (w *weighing) apply(excuse *Excuse, i int) {
	record := &w.records[i]
	if versions, ok := record.Value.(normalize.Versions); ok && excuse.Effect == Loosens {
		record.Value = versions.Loosened()
	}
	if w.excuses[i] = excuse; record.Excuse == excuse.Name {
		record.Excuse = "" // it has had its effect
	}
}

// around reports whether some other statement of a record's rule passes a test. It has to be made in
// the record's folder or above it, and still hold there.
func (w *weighing) around(record *intent.Record, test func(other *intent.Record) bool) bool {
	for dir := record.Scope.Dir; ; dir = path.Dir(dir) {
		if dir == "." || dir == "/" {
			dir = ""
		}
		for _, i := range w.byFolder[folderRule{record.Topic, record.Facet, dir}] {
			if other := &w.records[i]; other != record && test(other) && other.Scope.Overlaps(record.Scope) {
				return true
			}
		}
		if dir == "" {
			return false
		}
	}
}

// setting is like around, and leaves prose out.
func (w *weighing) setting(record *intent.Record, test func(other *intent.Record) bool) bool {
	return w.around(record, func(other *intent.Record) bool { return other.Layer != intent.Prose && test(other) })
}
