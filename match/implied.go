package match

import (
	"slices"

	"twins/intent"
	"twins/internal/support/xslices"
	"twins/normalize"
)

// implied returns the keys of differences between two parties of which one already differs from the truth in that point.
func (d dispute) implied(truth *stance) []intent.Key {
	type point struct {
		party *stance
		item  string
	}
	pointOf := func(party *stance, single difference) point {
		if _, isList := party.value.(normalize.Set); isList {
			return point{party, single.Item}
		}
		return point{party: party}
	}
	astray := map[point]bool{}
	for _, single := range d.differences {
		if single.offers == truth || single.lacks == truth {
			astray[pointOf(single.other(truth), single)] = true
		}
	}
	var implied []intent.Key
	essential := map[intent.Key]bool{}
	for _, single := range d.differences {
		if single.offers != truth && single.lacks != truth &&
			(astray[pointOf(single.offers, single)] || astray[pointOf(single.lacks, single)]) {
			implied = append(implied, single.key())
		} else {
			essential[single.key()] = true
		}
	}
	return slices.DeleteFunc(xslices.Set(implied), func(key intent.Key) bool { return essential[key] })
}
