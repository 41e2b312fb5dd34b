package sentences

import (
	"cmp"
	"hash/fnv"
	"iter"
	"slices"
)

const (
	// shortest is the fewest letters that a sentence needs for a near copy to be no accident.
	shortest = 28
	// anchor is how many letters at a sentence's start or end must be untouched by the edit.
	anchor = 12
	// widestEdit is the most letters that one edit changes.
	widestEdit = 40
	// crowded is the most sentences with its opening or ending that one is compared with, which keeps the work linear.
	crowded = 16
)

// A pair is two sketches that differ in one short stretch.
type pair struct{ a, b *sketch }

// nearPairs sorts the sentences by their openings, and then by their endings, as one edit leaves one of the two alone.
func nearPairs(texts []*text) []pair {
	var long []filed
	for _, t := range texts {
		for i := range t.sketches {
			if len(t.sketches[i].letters) >= shortest {
				long = append(long, filed{order: len(long), sketch: &t.sketches[i]})
			}
		}
	}
	var pairs []pair
	for group := range sharing(long, opening) {
		pairs = append(pairs, pairsIn(group)...)
	}
	for group := range sharing(long, ending) {
		pairs = append(pairs, slices.DeleteFunc(pairsIn(group), func(p pair) bool { return opening(p.a) == opening(p.b) })...)
	}
	return pairs
}

func opening(s *sketch) string { return s.letters[:anchor] }
func ending(s *sketch) string  { return s.letters[len(s.letters)-anchor:] }

// A filed sketch carries a hash of its anchor, by which it sorts faster than by the letters.
type filed struct {
	*sketch

	key   uint32
	order int
}

// sharing yields the groups of two or more sketches that have the same anchor.
func sharing(all []filed, anchorOf func(*sketch) string) iter.Seq[[]filed] {
	for i := range all {
		all[i].key = hash(anchorOf(all[i].sketch))
	}
	slices.SortFunc(all, func(a, b filed) int { return cmp.Or(cmp.Compare(a.key, b.key), a.order-b.order) })
	return func(yield func([]filed) bool) {
		for start, end := 0, 0; start < len(all); start = end {
			for end < len(all) && all[end].key == all[start].key {
				end++
			}
			if end-start > 1 && !yield(all[start:end]) {
				return
			}
		}
	}
}

func hash(letters string) uint32 {
	sum := fnv.New32a()
	sum.Write([]byte(letters))
	return sum.Sum32()
}

func pairsIn(group []filed) []pair {
	var pairs []pair
	for i, a := range group {
		for _, b := range group[i+1 : min(len(group), i+1+crowded)] {
			if a.letters != b.letters && near(a.letters, b.letters) {
				pairs = append(pairs, pair{a.sketch, b.sketch})
			}
		}
	}
	return pairs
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
