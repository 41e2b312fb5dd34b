package rubric_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/intent"
	"twins/internal/chat/rubric"
)

func TestPromptsHoldNoAnswerToCopy(t *testing.T) {
	for _, layer := range []intent.Layer{intent.Prose, intent.Code} {
		pair := rubric.Pair{A: rubric.Passage{Layer: layer}, B: rubric.Passage{Layer: layer}}
		proposal, _ := pair.ForGenerator("proposer").Prompt()
		critique, _ := pair.ForCritic("critic", 0).Prompt()
		assert.Contains(t, proposal, `"quote_a"`)
		assert.NotRegexp(t, `[{<]`, proposal+critique)
	}
}
