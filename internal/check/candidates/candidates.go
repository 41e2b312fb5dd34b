// Package candidates gathers what the model pass asks about: a repository's rule stack, or pairs of Go functions.
package candidates

import (
	"slices"
	"strings"

	"twins/corpus"
	"twins/intent"
	"twins/internal/check"
	"twins/internal/config/policy"
	"twins/internal/support/xslices"
	"twins/internal/topics"
	"twins/llm"
)

// longestFunction is a size in bytes at which two functions still fit a context of 8,192 tokens.
const longestFunction = 8000

// Functions returns the pairs that are worth a model's time, the likeliest first. What is ignored is not among them.
// Under --staged and --since, each pair has a function that is new.
func Functions(o *check.Outcome) ([]llm.Pair, error) {
	defer o.Files.Close() // reading on starts git again
	earlier, err := earlierTexts(o)
	if err != nil {
		return nil, err
	}
	functionAt := func(place intent.Place) llm.Function {
		function := llm.Function{Place: place}
		if file, ok := o.Files.Open(place.Path); ok && place.End <= len(file.Text) {
			function.Text = strings.TrimSpace(file.Text[place.Start:place.End])
		}
		return function
	}
	var pairs []llm.Pair
	for _, places := range o.SimilarFunctions() {
		pairs = append(pairs, llm.Pair{A: functionAt(places[0]), B: functionAt(places[1])})
	}
	ignores := policy.IgnoresOf(o.Files)
	isOld := func(f llm.Function) bool { return strings.Contains(earlier(f.Place.Path), f.Text) }
	return slices.DeleteFunc(pairs, func(pair llm.Pair) bool {
		return max(len(pair.A.Text), len(pair.B.Text)) > longestFunction || isOld(pair.A) && isOld(pair.B) ||
			isIgnored(ignores, pair.A.Place) || isIgnored(ignores, pair.B.Place)
	}), nil
}

// isIgnored reports whether a comment keeps a place from the model.
func isIgnored(ignores policy.Ignores, place intent.Place) bool {
	finding := intent.Finding{Topic: topics.Model.Name, Places: []intent.Citation{{Record: intent.Record{Place: place}}}}
	return len(ignores.Filter([]intent.Finding{finding})) == 0
}

// earlierTexts returns a function that joins what a file held in each of the earlier states.
func earlierTexts(o *check.Outcome) (func(name string) string, error) {
	var states []*corpus.Snapshot
	for _, parent := range o.Parents {
		state, err := o.Files.Commit(parent)
		if err != nil {
			return nil, err
		}
		states = append(states, state)
	}
	return func(name string) string {
		return strings.Join(xslices.Map(states, func(state *corpus.Snapshot) string {
			text, _ := state.Read(name) // a file that cannot be read is new
			return text
		}), "\n")
	}, nil
}
