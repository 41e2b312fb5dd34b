package audit

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestMarkTakesWholeWordsOnly(t *testing.T) {
	assert.Equal(t, []Piece{{Text: "prefix, fixup, "}, {"Fix", true}, {Text: "."}}, mark("prefix, fixup, Fix.", []string{"fix"}))
}

func FuzzMarkKeepsTheLine(f *testing.F) {
	f.Add("types: `wip`, 修正", "wip 修")
	f.Add("\xff80", "80 \xff")
	f.Fuzz(func(t *testing.T, line, words string) {
		var joined strings.Builder
		for _, piece := range mark(line, strings.Fields(words)) {
			joined.WriteString(piece.Text)
		}
		assert.Equal(t, line, joined.String())
	})
}
