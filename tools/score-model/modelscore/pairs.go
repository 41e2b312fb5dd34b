// Package modelscore measures a model on labelled pairs of rules.
package modelscore

import (
	"cmp"
	_ "embed"
	"fmt"

	"go.yaml.in/yaml/v4"

	"twins/intent"
	"twins/llm"
)

//go:embed pairs.yaml
var ownPairs []byte

// A Set holds labelled pairs. Each passage is all of a file of its own.
type Set struct {
	Contradictions, Compatible []llm.Pair
}

// Own returns the pairs that come with the project.
func Own() (Set, error) { return Parse(ownPairs) }

type entry struct {
	A, B, File string
}

// Parse reads a set in the format of pairs.yaml.
func Parse(text []byte) (Set, error) {
	var lists struct{ Contradictions, Compatible []entry }
	if err := yaml.Unmarshal(text, &lists); err != nil {
		return Set{}, fmt.Errorf("reading the pairs: %w", err)
	}
	return Set{pairsOf("contradictions", lists.Contradictions), pairsOf("compatible", lists.Compatible)}, nil
}

func pairsOf(label string, entries []entry) []llm.Pair {
	pairs := make([]llm.Pair, len(entries))
	for i, e := range entries {
		prose := func(name, text string) llm.Passage {
			place := intent.Place{Path: fmt.Sprintf("%s/%d/%s", label, i+1, name), Line: 1, EndLine: 1}
			return llm.Passage{Place: place, Layer: intent.Prose, Text: text}
		}
		pairs[i] = llm.Pair{A: prose("AGENTS.md", e.A), B: prose(cmp.Or(e.File, "CONTRIBUTING.md"), e.B)}
		if e.File != "" {
			pairs[i].B.Layer, pairs[i].B.Context = intent.Config, e.File
		}
	}
	return pairs
}
