package source

import (
	"fmt"
	"slices"

	"twins/intent"
)

// maxRecords bounds what one file states on one topic, since twins are compared in pairs.
const maxRecords = 2000

// Bounded drops all that a file states on a topic if that is past the limit, and records why.
// Keeping the first ones would keep the allowances of a list and lose the bans that follow them.
func (f *Files) Bounded(records []intent.Record) []intent.Record {
	if len(records) <= maxRecords {
		return records
	}
	type origin struct {
		path  string
		topic intent.Topic
	}
	counts := map[origin]int{}
	for i := range records {
		from := origin{records[i].Place.Path, records[i].Topic}
		if counts[from]++; counts[from] == maxRecords+1 {
			f.Fail(from.path, fmt.Errorf("more than %d statements on the topic %s; they are not compared", maxRecords, from.topic))
		}
	}
	return slices.DeleteFunc(records, func(r intent.Record) bool { return counts[origin{r.Place.Path, r.Topic}] > maxRecords })
}
