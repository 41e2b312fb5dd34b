package mentions

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
)

// FuzzRead holds each mention to its span, since `twins fix` writes there.
func FuzzRead(f *testing.F) {
	f.Add("- `src/a.ts:12` has `withScope()`; see [it](../b%20c.md#top) and /review.\n\nNode.js 20, 22 or 24+; port: 3000; 12 tests in `tests/*.ts`.")
	f.Add("```sh\n$ cd web && npm run build 2>log # all\npython tools/a.py \\\n  --x\n```\nhttps://github.com/a/b/blob/main/c.md")
	f.Add("src/\n├── a/   # b\n│   └── c.go\n└── d.go\n\n```\nlib/\n  e/\n    f.py\n```\n| `a/b` | c |")
	f.Add("See “Naming” in `a.md`, § Tests.\n\n```\ngit clone -b x git@host:a/b.git\ncd ./b/c && make\n```")
	f.Fuzz(func(t *testing.T, text string) {
		doc := &facts.Document{Path: "AGENTS.md", Role: facts.AgentRules, Markup: markup.New(text, markup.Markdown)}
		page := Read(&source.File{Path: doc.Path, Text: text}, doc)
		for _, word := range slices.Concat(page.Slashed, page.Names,
			xslices.Map(page.Paths, func(p Path) Word { return p.Word }),
			xslices.Map(page.Values, func(v Value) Word { return v.Word }),
			xslices.Map(page.Counts, func(c Count) Word { return c.Word }),
			xslices.Map(page.Parts, func(p Part) Word { return p.Word }),
			xslices.Map(page.Clones, func(c Clone) Word { return c.Made }),
			xslices.Map(page.Clones, func(c Clone) Word { return c.Entered }),
		) {
			require.Equal(t, word.Text, text[word.Start:word.End])
		}
	})
}
