package markup

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// describe gives each passage as "kind text < context < context".
func describe(d *Document) []string {
	var out []string
	for p := range d.Passages() {
		line := []string{fmt.Sprintf("%c %s", "SIHRCL"[p.Kind], p.Text())}
		for around := range p.Context() {
			line = append(line, around.Text())
		}
		out = append(out, strings.Join(line, " < "))
	}
	return out
}

var documents = []struct {
	name   string
	syntax Syntax
	text   string
	want   []string
}{
	{"sentences", Markdown, "---\na: b\n---\nUse tabs, e.g. in Go. Never run `a. B` on a line that is\nwrapped.\n**Scopes**: a, b\n",
		[]string{"S Use tabs, e.g. in Go.", "S Never run `a. B` on a line that is\nwrapped.", "S **Scopes**: a, b"}},
	{"lists", Markdown, "# Git\n## Commits ##\nTypes:\n\n- [ ] feat. New.\n  - big\n- fix\n",
		[]string{"H Git", "H Commits < Git", "S Types: < Commits < Git", "I feat. < Types: < Commits < Git",
			"S New. < feat. < Types: < Commits < Git", "I big < New. < feat. < Types: < Commits < Git", "I fix < Types: < Commits < Git"}},
	{"fence", Markdown, "Run\n===\n```sh\n# no heading\n\nmake\n```\n",
		[]string{"H Run", "L # no heading < Run", "L make < Run"}},
	{"table", Markdown, "Rules:\n| Do | Don't |\n|--|--|\n| a | b |\n",
		[]string{"S Rules:", "R | Do | Don't | < Rules:", "R | a | b | < | Do | Don't | < Rules:"}},
	{"comment", Markdown, "<!--\nTypes:\n- feat\n-->\n<details>\nShown\n</details>\n",
		[]string{"S Types:", "I feat < Types:", "S Shown < feat < Types:"}},
	{"japanese", Markdown, "タブを使う。空白は禁止。", []string{"S タブを使う。", "S 空白は禁止。"}},
	{"rst", ReStructuredText, "===\nGit\n===\n\nTypes\n~~~~~\n\n* ``feat``\n\n  * big\n* fix\n\nRun::\n\n  make\n\nDone.\n",
		[]string{"H Git", "H Types < Git", "I ``feat`` < Types < Git", "I big < ``feat`` < Types < Git", "I fix < Types < Git",
			"S Run:: < Types < Git", "L make < Run:: < Types < Git", "S Done. < Types < Git"}},
	{"asciidoc", ASCIIDoc, "== Git\n\n* a\n** b\n\nRun:\n[source,sh]\n----\n= make\n----\n",
		[]string{"H Git", "I a < Git", "I b < a < Git", "S Run: < Git", "L = make < Run: < Git"}},
	{"template", CommitTemplate, "# <type>: <subject>\n#\n# Type can be\n#   feat (new)\n#   fix\n# Wrap it\n# --- Scopes ---\n# - api\n",
		[]string{"I <type>: <subject>", "I Type can be", "I feat (new) < Type can be", "I fix < Type can be", "I Wrap it", "S Scopes", "I api < Scopes"}},
}

func TestPassages(t *testing.T) {
	for _, tt := range documents {
		t.Run(tt.name, func(t *testing.T) {
			assert.Equal(t, tt.want, describe(New(tt.text, tt.syntax)))
		})
	}
}

func TestTokens(t *testing.T) {
	for text, want := range map[string]string{
		"Don’t use **Node.js** v20.x, `NPM i`": "don't|use|node.js|20.x|,|npm i",
		"See [the guide](a.md) <br> <type>":    "see|the|guide|<|type|>",
		"A 72-character line &le; 3.11.":       "a|72|-|character|line|≤|3.11|.",
		"件名は50文字：❌ feat/*":                     "件|名|は|50|文|字|:|❌|feat|/|*",
		"ÄNDERUNG _ist_ Плохо":                 "änderung|ist|плохо",
	} {
		var got []string
		for _, token := range New(text, Markdown).PassageAt(0).Tokens() {
			got = append(got, token.Text)
		}
		assert.Equal(t, want, strings.Join(got, "|"))
	}
}

func TestFindParsesOnlySectionsWithACue(t *testing.T) {
	d := New("# A\nNothing.\n# B\n| Tool | Use |\n|-|-|\n| `PNPM i` | a \\| b |\n", Markdown)
	found := d.Find("pnpm", "npm")
	require.Len(t, found, 1)
	assert.False(t, d.Sections()[1].parsed)
	cells := found[0].Cells
	require.Len(t, cells, 2)
	assert.Equal(t, "Use", cells[1].Column.Text())
	assert.Equal(t, "PNPM", d.Slice(cells[0].FlatTokens()[0].Span))
}

func TestReferences(t *testing.T) {
	d := New("See @docs/a.md, `@b.md`, me@c.md and [x](d.md#e) [y](https://f)\n<!-- @g.md -->\n```\n@h.md\n```\n[z]: i.md\n", Markdown)
	targets := func(refs []Reference) (out []string) {
		for _, r := range refs {
			out = append(out, d.Slice(r.Span))
		}
		return out
	}
	assert.Equal(t, []string{"docs/a.md"}, targets(d.Imports()))
	assert.Equal(t, []string{"d.md", "i.md"}, targets(d.Links()))
}

func FuzzDocument(f *testing.F) {
	for _, tt := range documents {
		f.Add(tt.text, uint8(tt.syntax))
	}
	f.Fuzz(func(t *testing.T, text string, syntax uint8) {
		d := New(text, Syntax(syntax%4))
		d.Links()
		d.Imports()
		end := 0
		for p := range d.Passages() {
			require.LessOrEqual(t, end, p.Start, "passages are in order and apart")
			end = p.End
			for _, token := range p.FlatTokens() {
				require.True(t, p.Start <= token.Start && token.Start < token.End && token.End <= p.End)
			}
		}
	})
}
