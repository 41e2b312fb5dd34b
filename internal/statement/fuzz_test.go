package statement_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/internal/statement"
	"twins/internal/syntax/markup"
)

func FuzzFrame(f *testing.F) {
	f.Add("## Legacy\n\nRemoved:\n\n- ❌ Never run `a` (formerly ~~b~~), but c?", uint16(38), uint8(3))
	f.Add("| Old | New |\n|-|-|\n| `a` | b |\n\n```\n# Bad\nc # deprecated\n```", uint16(22), uint8(3))
	f.Fuzz(func(t *testing.T, text string, start uint16, length uint8) {
		span := intent.Span{Start: int(start), End: int(start) + 1 + int(length)}
		if span.End > len(text) {
			return
		}
		page := statement.Page{Markup: markup.New(text, markup.Markdown)}
		first := page.At(span)
		require.Equal(t, first, page.At(span), "a section is parsed on first use")
	})
}
