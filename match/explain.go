package match

import (
	"cmp"
	"slices"

	"twins/intent"
	"twins/normalize"
)

// An Explanation is one statement with all that it is set against.
type Explanation struct {
	intent.Record
	// Excused is the excuse that silences or loosens the statement, if any.
	Excused *Excuse
	Twins   []Twin
}

// A Twin is another statement of the same rule, for some of the same files.
type Twin struct {
	intent.Record
	Differs bool
	// Excused is what keeps the difference from being a warning or an error, if anything does.
	Excused *Excuse
}

// Explain returns the statements on one line of a file, each with its twins.
func Explain(records []intent.Record, path string, line int) []Explanation {
	w, findings := weigh(records), divergences(Counted(records))
	var all []Explanation
	for i, record := range records {
		if record.Value == nil || record.Place.Path != path || line < record.Place.Line || line > record.Place.EndLine {
			continue
		}
		explanation := Explanation{Record: record, Excused: w.excuses[i]}
		for j, other := range records {
			isTwin := j != i && other.Topic == record.Topic && other.Facet == record.Facet && other.Scope.Overlaps(record.Scope)
			if !isTwin || !record.Compared() || !other.Compared() {
				continue
			}
			twin := Twin{Record: other, Differs: !normalize.Agree(record.Value, other.Value)}
			if twin.Differs {
				twin.Excused = cmp.Or(w.between(i, j), noteOn(findings, record.Place, other.Place))
			}
			explanation.Twins = append(explanation.Twins, twin)
		}
		slices.SortStableFunc(explanation.Twins, func(a, b Twin) int { return comparePlaces(a.Place, b.Place) })
		all = append(all, explanation)
	}
	return all
}

// between returns the excuse by which two records that differ as they are written do not differ as they are counted.
func (w *weighing) between(i, j int) *Excuse {
	for _, excuse := range [...]*Excuse{w.excuses[i], w.excuses[j]} {
		if excuse != nil && excuse.Effect == Silences {
			return excuse
		}
	}
	if normalize.Agree(w.records[i].Value, w.records[j].Value) {
		return cmp.Or(w.excuses[i], w.excuses[j])
	}
	return nil
}

// noteOn returns the excuse of the finding that cites two places.
func noteOn(findings []intent.Finding, a, b intent.Place) *Excuse {
	for _, finding := range findings {
		cites := func(place intent.Place) bool {
			return slices.ContainsFunc(finding.Places, func(cited intent.Citation) bool { return cited.Place == place })
		}
		if excuse := ExcuseNamed(finding.Excuse); excuse != nil && cites(a) && cites(b) {
			return excuse
		}
	}
	return nil
}
