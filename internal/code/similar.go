package code

import (
	"cmp"
	"slices"

	"twins/internal/code/structure"
)

// similarForm is the similarity from which a pair is worth a second opinion.
const similarForm = 0.7

// A Pair is two functions that look alike, and that neither running nor their form could decide on.
type Pair struct {
	A, B Excerpt
	// Similarity is the share of their operations, callees and constants that they have in common.
	Similarity float64
}

// Similar returns at most limit such pairs, the most similar first. Each function is paired with its nearest.
func (r Result) Similar(limit int) []Pair {
	functions := slices.SortedStableFunc(slices.Values(r.undecided), func(f, g *function) int {
		return cmp.Compare(len(f.profile), len(g.profile))
	})
	var pairs []Pair
	for i, f := range functions {
		var best Pair
		for _, g := range functions[i+1:] {
			if float64(len(f.profile)) < similarForm*float64(len(g.profile)) {
				break
			}
			if f.hash == g.hash || !anyChanged(f, g) || delegates(f, g) || f.SSA.Signature.Results().Len() != g.SSA.Signature.Results().Len() {
				continue
			}
			if similarity := structure.Similarity(f.profile, g.profile); similarity > best.Similarity {
				best = Pair{f.Excerpt, g.Excerpt, similarity}
			}
		}
		if best.Similarity >= similarForm {
			pairs = append(pairs, best)
		}
	}
	slices.SortStableFunc(pairs, func(x, y Pair) int { return cmp.Compare(y.Similarity, x.Similarity) })
	return pairs[:min(len(pairs), limit)]
}
