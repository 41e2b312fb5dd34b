package modelscore_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/chat/chattest"
	"twins/llm"
	"twins/tools/score-model/modelscore"
)

func TestScoreCountsEachStep(t *testing.T) {
	set, err := modelscore.Parse([]byte(`
contradictions: [{a: rule, b: rule}, {a: rule, b: rule dismissed}]
compatible: [{a: rule, b: misquoted}, {a: rule, b: rule doubted}, {a: rule, b: rule dismissed}]
`))
	require.NoError(t, err)
	server := chattest.NewServer(t, func(r chattest.Request) chattest.Reply {
		switch {
		case strings.Contains(r.User, "dismissed"):
			return chattest.Reply{Content: `{"claims": []}`}
		case r.Model == "critic" && strings.Contains(r.User, "doubted"):
			return chattest.Reply{Content: `{"verdict": "refuted"}`}
		case r.Model == "critic":
			return chattest.Reply{Content: `{"verdict": "change a"}`}
		}
		return chattest.Reply{Content: `{"claims": [
			{"file_a": "AGENTS.md", "line_a": 1, "quote_a": "rule", "file_b": "CONTRIBUTING.md", "line_b": 1, "quote_b": "rule"}]}`}
	})
	score, err := set.Measure(t.Context(), llm.Panel{Server: llm.Server{BaseURL: server.URL}, Generator: "generator", Critic: "critic"}, llm.DefaultContext)
	require.NoError(t, err)
	assert.Equal(t, `                 found   false alarms  precision  recall
generator alone  1 of 2  2 of 3        33%        50%
quotes verified  1 of 2  1 of 3        50%        50%
with the critic  1 of 2  0 of 3        100%       50%
0 unjudged; 7 requests, 700 tokens in and 70 out (as the server counted), 0 answers from the cache
`, score.String())
}

// TestRealServer holds a server to the protocol. How well its model judges is for score-model to say.
func TestRealServer(t *testing.T) {
	if os.Getenv("TWINS_TEST_REAL_SERVER") == "" {
		t.Skip("set TWINS_TEST_REAL_SERVER=1, OPENAI_BASE_URL and TWINS_MODEL; see docs/model-pass.md")
	}
	own, err := modelscore.Own()
	require.NoError(t, err)
	set := modelscore.Set{Contradictions: own.Contradictions[:2], Compatible: own.Compatible[:2]}
	panel := modelscore.PanelOfEnvironment()
	panel.Server.CacheDir, panel.Server.Concurrency, panel.Server.Timeout = t.TempDir(), 1, 5*time.Minute

	first, err := set.Measure(t.Context(), panel, llm.LeastContext)
	require.NoError(t, err)
	t.Log("\n", first)
	assert.GreaterOrEqual(t, first.Usage.Requests, 4)
	assert.Positive(t, first.Usage.OutputTokens)
	assert.False(t, first.Usage.Estimated, "the server reports its usage")

	again, err := set.Measure(t.Context(), panel, llm.LeastContext)
	require.NoError(t, err)
	assert.Zero(t, again.Usage.Requests)
	assert.Equal(t, first.Contradictions, again.Contradictions)
	assert.Equal(t, first.Compatible, again.Compatible)
}
