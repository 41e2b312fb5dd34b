package tree

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestSpansAgreesWithSpanOf(t *testing.T) {
	t.Parallel()
	for _, text := range []string{"a: |\n  one two\n\n    three\n  one\n", "a: >\n  one\n  two\n", `a: "x\ty"`, "a: plain words"} {
		root, err := Parse(YAML, text)
		require.NoError(t, err)
		node := root.Get("a")
		spans := node.Spans()
		for start := range len(node.Text) {
			for end := start + 1; end <= len(node.Text); end++ {
				if !isSpace(node.Text[start]) && !isSpace(node.Text[end-1]) {
					assert.Equal(t, node.SpanOf(start, end), spans(start, end), "%q [%d:%d]", text, start, end)
				}
			}
		}
	}
}
