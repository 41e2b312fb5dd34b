package llm_test

import (
	"fmt"

	"twins/intent"
	"twins/llm"
)

func ExampleCandidates() {
	prose := func(path, text string) llm.Passage {
		return llm.Passage{Place: intent.Place{Path: path, Line: 1, EndLine: 1}, Layer: intent.Prose, Text: text}
	}
	for _, pair := range llm.Candidates([]llm.Passage{
		prose("CLAUDE.md", "Squash before merging."),
		prose("README.md", "Icons are drawn on a square grid."),
		prose("CONTRIBUTING.md", "Keep every commit."),
	}, 10) {
		fmt.Println(pair.A.Place, pair.B.Place)
	}
	// Output: CLAUDE.md:1 CONTRIBUTING.md:1
}
