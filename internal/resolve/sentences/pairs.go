package sentences

import "slices"

const (
	// shortest is the fewest letters that a sentence needs for a near copy to be no accident.
	shortest = 28
	// anchor is how many letters at a sentence's start or end must be untouched by the edit.
	anchor = 12
	// widestEdit is the most letters that one edit changes.
	widestEdit = 40
	// crowded is the number of variants from which an opening or ending is a formula, not a rule.
	// It also keeps the work linear.
	crowded = 8
)

// A pair is two sketches that differ in one short stretch.
type pair struct{ a, b *sketch }

// nearPairs finds its pairs through an index of openings and endings, as one edit leaves one of the two alone.
func nearPairs(texts []*text) []pair {
	type end struct {
		letters string
		last    bool
	}
	variants := map[end][]string{}
	copies := map[string][]*sketch{}
	var spellings [][2]string
	for _, t := range texts {
		for i := range t.sketches {
			s := &t.sketches[i]
			if len(s.letters) < shortest {
				continue
			}
			if copies[s.letters] = append(copies[s.letters], s); len(copies[s.letters]) > 1 {
				continue
			}
			for _, key := range []end{{s.letters[:anchor], false}, {s.letters[len(s.letters)-anchor:], true}} {
				others := variants[key]
				if len(others) == crowded {
					continue
				}
				for _, other := range others {
					foundByOpening := key.last && other[:anchor] == s.letters[:anchor]
					if !foundByOpening && near(other, s.letters) {
						spellings = append(spellings, [2]string{other, s.letters})
					}
				}
				variants[key] = append(others, s.letters)
			}
		}
	}

	var pairs []pair
	for _, spelled := range spellings {
		for _, a := range firstFew(copies[spelled[0]]) {
			for _, b := range firstFew(copies[spelled[1]]) {
				pairs = append(pairs, pair{a, b})
			}
		}
	}
	return pairs
}

func firstFew(copies []*sketch) []*sketch {
	return slices.Clip(copies[:min(len(copies), crowded)])
}

func near(a, b string) bool {
	before, after := commonEnds(len(a), len(b), func(i, j int) bool { return a[i] == b[j] })
	edit := max(len(a), len(b)) - before - after
	return edit <= widestEdit && edit < before+after
}

// commonEnds counts the elements that two sequences share at their start, and then at their end.
func commonEnds(lenA, lenB int, equal func(i, j int) bool) (before, after int) {
	shorter := min(lenA, lenB)
	for before < shorter && equal(before, before) {
		before++
	}
	for before+after < shorter && equal(lenA-1-after, lenB-1-after) {
		after++
	}
	return before, after
}
