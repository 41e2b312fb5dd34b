// Package modelscore measures a model on labelled pairs of rules.
package modelscore

import (
	_ "embed"
	"fmt"

	"go.yaml.in/yaml/v4"

	"twins/intent"
	"twins/internal/support/xslices"
	"twins/llm"
)

//go:embed pairs.yaml
var ownPairs []byte

// A Set holds labelled pairs, each as a stack of two files.
type Set struct {
	Contradictions, Compatible []llm.Stack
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
	return Set{xslices.Map(lists.Contradictions, entry.stack), xslices.Map(lists.Compatible, entry.stack)}, nil
}

func (e entry) stack() llm.Stack {
	second := llm.Document{Path: "CONTRIBUTING.md", Layer: intent.Prose, Text: e.B}
	if e.File != "" {
		second.Path, second.Layer = e.File, intent.Config
	}
	return llm.Stack{Documents: []llm.Document{{Path: "AGENTS.md", Layer: intent.Prose, Text: e.A}, second}}
}
