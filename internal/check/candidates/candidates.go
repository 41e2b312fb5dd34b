// Package candidates picks the pairs of passages, or of Go functions, that the model pass asks about.
package candidates

import (
	"math"
	"slices"
	"strings"

	"twins/corpus"
	"twins/intent"
	"twins/internal/check"
	"twins/internal/config/policy"
	"twins/internal/topics"
	"twins/llm"
	"twins/normalize"
)

// longestFunction is a size in bytes at which two functions still fit a context of 8,192 tokens.
const longestFunction = 8000

// Of returns the pairs that are worth a model's time, the likeliest first. What is ignored is not among them.
// Under --staged and --since, each pair has a passage that is new.
func Of(o *check.Outcome) ([]llm.Pair, error) {
	defer o.Files.Close() // reading on starts git again
	isOld, err := oldTest(o)
	if err != nil {
		return nil, err
	}
	var pairs []llm.Pair
	if o.SimilarFunctions != nil {
		for _, places := range o.SimilarFunctions() {
			a, b := passageAt(o.Files, places[0], intent.Code, normalize.Scope{}, ""), passageAt(o.Files, places[1], intent.Code, normalize.Scope{}, "")
			if max(len(a.Text), len(b.Text)) <= longestFunction {
				pairs = append(pairs, llm.Pair{A: a, B: b})
			}
		}
	} else {
		pairs = llm.Candidates(Passages(o.Files, o.Facts), math.MaxInt)
	}
	ignores := policy.IgnoresOf(o.Files)
	return slices.DeleteFunc(pairs, func(pair llm.Pair) bool {
		places := []intent.Citation{{Record: intent.Record{Place: pair.A.Place}}, {Record: intent.Record{Place: pair.B.Place}}}
		return isOld(pair.A) && isOld(pair.B) || len(ignores.Filter([]intent.Finding{{Topic: topics.Model.Name, Places: places}})) == 0
	}), nil
}

// oldTest returns a test for passages that their file had in one of the earlier states.
func oldTest(o *check.Outcome) (func(llm.Passage) bool, error) {
	var states []*corpus.Snapshot
	for _, parent := range o.Parents {
		state, err := o.Files.Commit(parent)
		if err != nil {
			return nil, err
		}
		states = append(states, state)
	}
	texts := map[string]string{}
	return func(p llm.Passage) bool {
		if _, read := texts[p.Place.Path]; !read {
			texts[p.Place.Path] = ""
			for _, state := range states {
				text, _ := state.Read(p.Place.Path) // a file that cannot be read is new
				texts[p.Place.Path] += text
			}
		}
		return strings.Contains(texts[p.Place.Path], p.Text)
	}, nil
}
