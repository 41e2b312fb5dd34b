package llm

import (
	"cmp"
	"math"
	"slices"

	"twins/intent"
	"twins/internal/support/xslices"
	"twins/llm/internal/terms"
)

const (
	// commonest is the most passages that are compared with one for sharing a term with it.
	// It keeps the work linear in the number of passages.
	commonest = 64
	// partners is the most candidates that one passage proposes.
	partners = 4
	// A shared term counts this much more where two rules pull in different directions on it.
	opposedWord, opposedSubject = 2, 8
	// acrossLayers makes up for the few words that a hook or a setting shares with any prose.
	acrossLayers = 2
	// crowding is what a pair loses for each better one that met over the same term, or has one of its passages.
	crowding = 0.25
)

// Candidates returns at most limit pairs that may contradict each other, the likeliest first.
// In each pair the scopes overlap and at least one passage is prose. No model is asked.
func Candidates(passages []Passage, limit int) []Pair {
	index := newIndex(distinct(passages))
	var links []link
	for i := range index.passages {
		links = append(links, index.linksOf(i)...)
	}
	slices.SortFunc(links, compareLinks)
	links = slices.DeleteFunc(slices.Compact(links), func(l link) bool { return l.score == 0 })
	spread(links)

	var pairs []Pair
	taken := map[[2]string]bool{} // two rules may meet in several scopes
	for _, l := range links {
		pair := Pair{index.passages[l.first], index.passages[l.second]}
		if texts := pair.texts(); !taken[texts] && len(pairs) < limit {
			taken[texts], pairs = true, append(pairs, pair)
		}
	}
	return pairs
}

// spread reorders sorted links, so that fifty rules on commits leave room for the two on time zones.
func spread(links []link) {
	byTerm, byPassage := map[string]int{}, map[int]int{}
	for i, l := range links {
		links[i].score /= 1 + crowding*float64(byTerm[l.term]+byPassage[l.first]+byPassage[l.second])
		byTerm[l.term]++
		byPassage[l.first]++
		byPassage[l.second]++
	}
	slices.SortFunc(links, compareLinks)
}

// distinct drops the repeats of a text in one scope, which would only repeat their findings.
func distinct(passages []Passage) []Passage {
	return xslices.Distinct(slices.Clone(passages), func(p Passage) [2]string {
		return [2]string{squeeze(p.Text), p.Scope.String()}
	})
}

// A link joins two passages, by their numbers in rising order.
type link struct {
	first, second int
	score         float64
	// term is what adds most to the score.
	term string
}

func compareLinks(a, b link) int {
	return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.first, b.first), cmp.Compare(a.second, b.second))
}

// An index finds the passages that share rare terms.
type index struct {
	passages []Passage
	profiles []terms.Profile
	holders  map[string][]int
	// weights holds the square of each term's inverse document frequency.
	weights map[string]float64
	// lengths are those of the passages' vectors of weights.
	lengths []float64
}

func newIndex(passages []Passage) *index {
	x := &index{passages: passages, holders: map[string][]int{}, weights: map[string]float64{}}
	for i, passage := range passages {
		x.profiles = append(x.profiles, terms.Of(passage.Text, passage.Context))
		for _, term := range x.profiles[i].Terms {
			x.holders[term] = append(x.holders[term], i)
		}
	}
	for term, holders := range x.holders {
		rarity := math.Log(1 + float64(len(passages))/float64(len(holders)))
		x.weights[term] = rarity * rarity
		// The rules that say least besides a term are those most about it.
		slices.SortStableFunc(holders, func(a, b int) int { return len(x.profiles[a].Terms) - len(x.profiles[b].Terms) })
	}
	for _, profile := range x.profiles {
		sum := 0.0
		for _, term := range profile.Terms {
			sum += x.weights[term]
		}
		x.lengths = append(x.lengths, math.Sqrt(sum))
	}
	return x
}

// linksOf returns the best links of one passage.
func (x *index) linksOf(from int) []link {
	met := map[int]bool{from: true}
	var links []link
	for _, term := range x.profiles[from].Terms {
		holders := x.holders[term]
		for _, to := range holders[:min(len(holders), commonest)] {
			if !met[to] && mayMeet(x.passages[from], x.passages[to]) {
				links = append(links, x.link(min(from, to), max(from, to)))
			}
			met[to] = true
		}
	}
	slices.SortFunc(links, compareLinks)
	return links[:min(len(links), partners)]
}

// link scores two passages by the cosine of their vectors, in which the terms that they disagree on count more.
func (x *index) link(first, second int) link {
	a, b := x.profiles[first], x.profiles[second]
	l, heaviest, opposed := link{first: first, second: second}, 0.0, false
	for term := range a.Shared(b) {
		weight := x.weights[term]
		if a.Opposes(b, term) {
			weight, opposed = weight*opposition(term), true
		}
		if l.score += weight; weight > heaviest {
			l.term, heaviest = term, weight
		}
	}
	if !opposed && slices.Equal(a.Terms, b.Terms) && slices.Equal(a.Specifics, b.Specifics) {
		l.score = 0 // one rule, said twice
	}
	if x.passages[first].Layer != x.passages[second].Layer {
		l.score *= acrossLayers
	}
	l.score /= x.lengths[first] * x.lengths[second]
	return l
}

func opposition(term string) float64 {
	if terms.IsSubject(term) {
		return opposedSubject
	}
	return opposedWord
}

func mayMeet(a, b Passage) bool {
	return (a.Layer == intent.Prose || b.Layer == intent.Prose) && !adjacent(a.Place, b.Place) && a.Scope.Overlaps(b.Scope)
}

// adjacent reports whether two places touch. Their author saw both, so one is the other's exception or reason.
func adjacent(a, b intent.Place) bool {
	return a.Path == b.Path && a.Line <= b.EndLine+1 && b.Line <= a.EndLine+1
}
