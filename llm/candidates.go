package llm

import (
	"cmp"
	"math"
	"slices"

	"twins/intent"
	"twins/llm/internal/terms"
)

const (
	// commonest is the most passages that may share a term for it to bring them together.
	// It keeps the work linear in the number of passages.
	commonest = 64
	// partners is the most candidates that one passage proposes.
	partners = 3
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

	var pairs []Pair
	taken := map[[2]int]bool{}
	for _, l := range links {
		if ends := [2]int{min(l.from, l.to), max(l.from, l.to)}; !taken[ends] && len(pairs) < limit {
			taken[ends] = true
			pairs = append(pairs, Pair{index.passages[ends[0]], index.passages[ends[1]]})
		}
	}
	return pairs
}

// distinct drops the repeats of a text in one scope, which would only repeat their findings.
func distinct(passages []Passage) []Passage {
	seen := map[[2]string]bool{}
	return slices.DeleteFunc(slices.Clone(passages), func(p Passage) bool {
		key := [2]string{squeeze(p.Text), p.Scope.String()}
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}

type link struct {
	from, to int
	score    float64
}

func compareLinks(a, b link) int {
	return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(a.from, b.from), cmp.Compare(a.to, b.to))
}

// An index finds the passages that share rare terms.
type index struct {
	passages []Passage
	profiles []terms.Profile
	holders  map[string][]int
	// lengths are those of the passages' vectors of weights.
	lengths []float64
}

func newIndex(passages []Passage) *index {
	x := &index{passages: passages, holders: map[string][]int{}}
	for i, passage := range passages {
		x.profiles = append(x.profiles, terms.Of(passage.Text))
		for _, term := range x.profiles[i].Terms {
			x.holders[term] = append(x.holders[term], i)
		}
	}
	for _, profile := range x.profiles {
		sum := 0.0
		for _, term := range profile.Terms {
			sum += x.weight(term)
		}
		x.lengths = append(x.lengths, math.Sqrt(sum))
	}
	return x
}

// weight is the square of the term's inverse document frequency.
func (x *index) weight(term string) float64 {
	rarity := math.Log(1 + float64(len(x.passages))/float64(len(x.holders[term])))
	return rarity * rarity
}

func (x *index) linksOf(from int) []link {
	met := map[int]bool{from: true}
	var links []link
	for _, term := range x.profiles[from].Terms {
		if len(x.holders[term]) > commonest {
			continue
		}
		for _, to := range x.holders[term] {
			if !met[to] && mayMeet(x.passages[from], x.passages[to]) {
				links = append(links, link{from, to, x.likeness(from, to) * tension(x.profiles[from], x.profiles[to])})
			}
			met[to] = true
		}
	}
	slices.SortFunc(links, compareLinks)
	links = links[:min(len(links), partners)]
	// A passage's best partner goes before the third best of a passage with many.
	for rank := range links {
		links[rank].score /= 1 + float64(rank)/2
	}
	return links
}

// likeness is the cosine of two passages' vectors.
func (x *index) likeness(a, b int) float64 {
	shared := 0.0
	for _, term := range x.profiles[a].Terms {
		if _, found := slices.BinarySearch(x.profiles[b].Terms, term); found {
			shared += x.weight(term)
		}
	}
	return shared / (x.lengths[a] * x.lengths[b])
}

// tension is greater for rules that pull in different directions, and small for one rule said twice.
func tension(a, b terms.Profile) float64 {
	differ := len(a.Specifics) > 0 && len(b.Specifics) > 0 && !slices.Equal(a.Specifics, b.Specifics)
	switch {
	case a.Negated != b.Negated:
		return 1.4
	case slices.Equal(a.Terms, b.Terms) && !differ:
		return 0.2
	case a.Binding && b.Binding:
		return 1.2
	default:
		return 1
	}
}

func mayMeet(a, b Passage) bool {
	return (a.Layer == intent.Prose || b.Layer == intent.Prose) && !adjacent(a.Place, b.Place) && a.Scope.Overlaps(b.Scope)
}

// adjacent reports whether two places touch. Their author saw both, so one is the other's exception or reason.
func adjacent(a, b intent.Place) bool {
	return a.Path == b.Path && a.Line <= b.EndLine+1 && b.Line <= a.EndLine+1
}
