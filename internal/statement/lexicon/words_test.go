package lexicon

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/internal/syntax/markup"
)

func TestIn(t *testing.T) {
	for _, tt := range []struct {
		words *Words
		text  string
		want  bool
	}{
		{Negation, "Don’t push", true},
		{Negation, "a notable knot", false},
		{Negation, "Keine Tabs", true},
		{Negation, "npmは使用しない", true},
		{Negation, "Запрещено", true},
		{Negation, "❌ npm", true},
		{OpenList, "feat, fix, ...", true},
		{OpenList, "(e.g. feat)", true},
		{OpenList, "z. B. feat", true},
		{OpenList, "feat, fix.", false},
		{&Words{English: "commit-*"}, "Commit-Nachrichten", true},
		{AtMost, "at the most", false},
		{AtMost, "50자 이내", true},
	} {
		assert.Equal(t, tt.want, tt.words.In(markup.Tokenize(tt.text)), tt.text)
	}
}

func TestPositions(t *testing.T) {
	tokens := markup.Tokenize("keep it <= 72 or less")
	assert.Equal(t, []Match{{2, 4}, {5, 7}}, AtMost.FindAll(tokens))
	assert.Equal(t, 2, AtMost.Before(tokens, 4))
	assert.Equal(t, 2, AtMost.At(tokens, 5))
	assert.Zero(t, AtMost.At(tokens, len(tokens)))
}
