package llm_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"twins/intent"
	"twins/internal/chat"
	"twins/internal/support/xslices"
	"twins/llm"
)

// filled returns pages that have no word in common.
func filled(n int) []llm.Document {
	pages := make([]llm.Document, n)
	for i := range pages {
		pages[i] = page(fmt.Sprintf("p%d.md", i), strings.Repeat(fmt.Sprintf("word%d\n", i), 40))
	}
	return pages
}

func pathsOf(part llm.Part) []string {
	return xslices.Map(part.Places(), func(place intent.Place) string { return place.Path })
}

func TestPartsShowEveryLineAndFitTheContext(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var stack llm.Stack
		for i, lengths := range rapid.SliceOfN(rapid.SliceOf(rapid.IntRange(0, 900)), 0, 8).Draw(t, "files") {
			lines := xslices.Map(lengths, func(n int) string { return strings.Repeat("x", n) })
			stack.Documents = append(stack.Documents, page(fmt.Sprint(i), strings.Join(lines, "\n")))
		}
		size := rapid.IntRange(llm.LeastContext, 3*llm.LeastContext).Draw(t, "context")
		var shown []intent.Place
		for _, part := range stack.Split(size) {
			instructions, data := part.Prompt()
			require.Less(t, chat.EstimateTokens(len(instructions)+len(data)), size*5/6)
			shown = append(shown, part.Places()...)
		}
		for _, document := range stack.Documents {
			for i, line := range strings.Split(document.Text, "\n") {
				isShown := slices.ContainsFunc(shown, func(p intent.Place) bool { return p.Path == document.Path && p.Line <= i+1 && i < p.EndLine })
				require.True(t, isShown || line == "", "%s:%d", document.Path, i+1)
			}
		}
	})
}

func TestRelatedFilesStayTogetherAndTheChiefComeFirst(t *testing.T) {
	stack := llm.Stack{Documents: slices.Concat(
		[]llm.Document{page("deploy.md", "See ship.yml."), page("time.md", "Store timestamps in UTC.")},
		filled(60),
		[]llm.Document{page("ci/ship.yml", strings.Repeat("on: push\n", 40)), page("db.md", strings.Repeat("local timestamps\n", 20))},
	)}
	for i := range stack.Documents {
		stack.Documents[i].Rank = 1
	}
	stack.Documents = append(stack.Documents, page("AGENTS.md", "Be brief."))

	parts := stack.Split(4096)
	require.Greater(t, len(parts), 2)
	assert.Subset(t, pathsOf(parts[0]), []string{"deploy.md", "ci/ship.yml", "time.md", "db.md"})
	for _, part := range parts {
		assert.Equal(t, "AGENTS.md", pathsOf(part)[0])
	}
}

func TestAChangeTakesOnePartWithWhatIsRelated(t *testing.T) {
	stack := llm.Stack{OnlyChanged: true, Documents: append(filled(60), page("a.md", "Be brief.\nNever word59."))}
	assert.Empty(t, stack.Split(llm.LeastContext))

	stack.Documents[60].Changed = []int{2}
	parts := stack.Split(llm.LeastContext)
	require.Len(t, parts, 1)
	assert.Subset(t, pathsOf(parts[0]), []string{"a.md", "p59.md"})
}
