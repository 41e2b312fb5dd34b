package llm_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"twins/llm"
)

func FuzzStack(f *testing.F) {
	f.Add("# A\n\nSquash **before**\nmerging.\n", 3, "squash before merging")
	f.Fuzz(func(t *testing.T, text string, line int, words string) {
		stack := llm.Stack{Documents: []llm.Document{{Path: "AGENTS.md", Text: text}}}
		for _, part := range stack.Split(llm.LeastContext) {
			part.Prompt()
		}
		if place, err := stack.Locate(llm.Quotation{Path: "AGENTS.md", Line: line, Words: words}); err == nil {
			require.InDelta(t, line, place.Line, 2)
			require.LessOrEqual(t, place.EndLine, 1+strings.Count(text, "\n"))
		}
	})
}
