package report

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/yuin/goldmark/v2/extension"
	"github.com/yuin/goldmark/v2/parser"
	"github.com/yuin/goldmark/v2/renderer/html"
)

func TestInline(t *testing.T) {
	t.Parallel()
	for text, want := range map[string]string{
		"a.md offers `wip: x`, at 80%.":   "a.md offers `wip: x`, at 80%.",
		"ask (@octocat), see #12 or !3":   "ask (`@octocat`), see `#12` or `!3`",
		"from @commitlint/config-angular": "from `@commitlint/config-angular`",
		"/close this":                     "`/close` this",
		"an odd ` and a|b":                "an odd `` ` `` and `a|b`",
		"two\nlines":                      "`two\\nlines`",
	} {
		assert.Equal(t, want, Inline(text))
	}
}

func TestBlockOutgrowsTheFencesInIt(t *testing.T) {
	t.Parallel()
	assert.Equal(t, "````\na\n```\n    b\\x1b\n````", Block("a\r\n```\n\tb\x1b\n"))
}

// FuzzInline holds Inline against a real Markdown renderer: all that comes out is one paragraph of text and code.
func FuzzInline(f *testing.F) {
	for _, seed := range []string{
		"<img src=x> <!-- [a](b) ![c](d)", "`a``b` @c `", "x`@a` `b`@c", "# a", "1. a", "- a", "---", "```", "> a", "**a** _b_ ~~c~~",
		"https://example.com www.example.com a@example.com", "\\`@a`", "&#64;a", "[a]: b", "` @a `` b",
	} {
		f.Add(seed)
	}
	code := regexp.MustCompile(`<code>[^<]*</code>`)
	f.Fuzz(func(t *testing.T, text string) {
		markdown := []byte(Inline(text))
		var page strings.Builder
		document := parser.New(parser.WithExtensions(extension.NewGFMParser())).Parse(markdown)
		require.NoError(t, html.New(html.WithExtensions(extension.NewGFMHTMLRenderer())).Render(&page, markdown, document))
		assert.Regexp(t, `^(<p>[^<@#]*</p>\n)?$`, code.ReplaceAllString(page.String(), ""), "%s", markdown)
	})
}
