package rubric_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/internal/chat"
	"twins/internal/chat/rubric"
)

func TestPromptsHoldNoAnswerToCopy(t *testing.T) {
	for _, question := range []chat.Question{
		rubric.Functions{}.ForGenerator(""), rubric.Functions{}.ForCritic(""), rubric.ForStack("", "", true, 1), rubric.ForClaim("", ""),
	} {
		instructions, _ := question.Prompt()
		assert.Contains(t, instructions, question.Schema[0].Name)
		assert.NotRegexp(t, `[{<]`, instructions)
	}
}
