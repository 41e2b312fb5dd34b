package tree

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// show writes a tree on one line, with "?" for what is unknown and "…" where children may be missing.
func show(n *Node) string {
	var parts []string
	for _, child := range n.Children {
		if n.Kind == Object {
			parts = append(parts, child.Key+":"+show(child))
		} else {
			parts = append(parts, show(child))
		}
	}
	if n.Open {
		parts = append(parts, "…")
	}
	switch n.Kind {
	case Unknown:
		return strings.TrimSuffix("?"+n.Module+"#"+n.Member, "#")
	case Null:
		return "null"
	case String:
		return strconv.Quote(n.Text)
	case Regexp:
		return "/" + n.Text + "/" + n.Flags
	case List:
		return "[" + strings.Join(parts, " ") + "]"
	case Object:
		return "{" + strings.Join(parts, " ") + "}"
	}
	return n.Text
}

func mustParse(t *testing.T, format Format, text string) *Node {
	t.Helper()
	root, err := Parse(format, text)
	require.NoError(t, err, text)
	return root
}

var valueCases = []struct {
	format     Format
	text, want string
}{
	{JSON, "", "null"},
	{JSON, `{"a": [1, 2.50, true, null,], /* [ */ "a": "x\ny"} // end`, `{a:[1 2.50 true null] a:"x\ny"}`},
	{YAML, "# nothing\n", "null"},
	{YAML, "on: [push]\npython: 3.10\nempty:\nq: '1'\n---\nb: 1", `{on:["push"] python:3.10 empty:null q:"1"}`},
	{YAML, "a: 1\na: 2", `{a:1 a:2}`},
	{YAML, "a: &a {x: 1, y: 2}\nb: &b {x: 3, z: 4}\nc:\n  y: 5\n  <<: [*a, *b]", `{a:{x:1 y:2} b:{x:3 z:4} c:{x:1 z:4 y:5}}`},
	{TOML, "a.b = 1_000\n[t.u]\nx = [[1], {y = 'z'}]\n[t]\nd = 2024-01-02", `{a:{b:1_000} t:{u:{x:[[1] {y:"z"}]} d:"2024-01-02"}}`},
	{TOML, "[[r]]\na = true\n[[r.h]]\nid = 1\n[[r]]\na = false", `{r:[{a:true h:[{id:1}]} {a:false}]}`},
	{INI, "[flake8]\nMax-Line-Length: 88\nignore =\n  E1,\n# why\n  E2\nbare", `{flake8:{max-line-length:"88" ignore:"\nE1,\nE2" bare:null}}`},
	{EditorConfig, "root = true\n[*.[ch]]\na = 1\n  b = 2\n[*.[ch]]", `{root:"true" *.[ch]:{a:"1" b:"2"} *.[ch]:{}}`},
}

func TestValues(t *testing.T) {
	for _, c := range valueCases {
		assert.Equal(t, c.want, show(mustParse(t, c.format, c.text)), c.text)
	}
}

func TestSpans(t *testing.T) {
	for _, c := range []struct {
		format                          Format
		before, statement, after, value string
	}{
		{JSON, `{"é": 0, `, `"k": [1, 2]`, ` }`, `[1, 2]`},
		{YAML, "{é: 0, ", `k: "a\"b"`, "}", `"a\"b"`},
		{YAML, "", "k: 'it''s'", " # c\n", "'it''s'"},
		{YAML, "", "k: one\n  two", " # c\nz: 1", "one\n  two"},
		{YAML, "", "k: | # c\n  a\n  # b", "\n\nz: 1", "| # c\n  a\n  # b"},
		{YAML, "", "k: [a, [], # c\n  ]", "\nz: 1", "[a, [], # c\n  ]"},
		{YAML, "", "k:\n  - a\n  - b: c", "\n# c\nz: 1", "- a\n  - b: c"},
		{YAML, "a: &x [1]\n", "k: *x", "\n", "&x [1]"},
		{YAML, "", "k:", "\nz: 1", ""},
		{TOML, "", "k = [ # c\n [true], 'a', # ]\n]", " # c", "[ # c\n [true], 'a', # ]\n]"},
		{TOML, "", `"k" = {a = "\n", b = {}}`, "\n", `{a = "\n", b = {}}`},
		{TOML, "a = 1\n", "[k]\nb = 2", "\n\n[z]", "[k]\nb = 2"},
		{INI, "", "k = a\n  b", "\n\n[z]", "a\n  b"},
	} {
		text := c.before + c.statement + c.after
		n := mustParse(t, c.format, text).Get("k")
		assert.Equal(t, c.statement, text[n.Statement.Start:n.Statement.End])
		assert.Equal(t, c.value, text[n.Span.Start:n.Span.End])
	}
}

func TestOffsetsInScalars(t *testing.T) {
	for _, c := range []struct {
		format Format
		text   string
	}{
		{JSON, `{"k": "a \"\u00e9\ud83d\ude00\"\nneedle b"}`},
		{YAML, "k: |\n    a\n\n      needle b\n"},
		{YAML, "k: &x >-\n  a\n  needle\n"},
		{YAML, "k: 'it''s\n  needle'"},
		{TOML, "k = \"\"\"\na \\\n  needle\"\"\""},
		{INI, "k =\n  a\n  # no\n  needle"},
	} {
		n := mustParse(t, c.format, c.text).Get("k")
		at := strings.Index(n.Text, "needle")
		span := n.SpanOf(at, at+len("needle"))
		assert.Equal(t, "needle", c.text[span.Start:span.End], c.text)
	}
}

func TestErrors(t *testing.T) {
	bomb := []string{"a0: &a0 [x, x]"}
	for i := range 30 {
		bomb = append(bomb, fmt.Sprintf("a%d: &a%[1]d [*a%d, *a%[2]d]", i+1, i))
	}
	for _, c := range []struct {
		format Format
		text   string
		line   int
		cause  string
	}{
		{JSON, "{\n\"a\": 1\n\"b\": 2}", 3, "invalid character"},
		{JSON, "{\n", 1, "unexpected EOF"},
		{JSON, strings.Repeat("[", 1000), 1, "nested"},
		{YAML, "a: 1\nb: c: d\n", 2, "mapping values"},
		{YAML, "a: &a [*a]", 1, "contains itself"},
		{YAML, strings.Join(bomb, "\n"), 17, "aliases expand"},
		{TOML, "a = 1\nb = \n", 2, ""},
		{TOML, "a = 1\n[a.b]", 2, "not a table"},
		{INI, "\n[a\n", 2, "closing bracket"},
	} {
		_, err := Parse(c.format, c.text)
		var problem *Error
		require.ErrorAs(t, err, &problem, c.text)
		assert.Equal(t, c.line, problem.Line, c.text)
		assert.Contains(t, problem.Cause, c.cause)
	}
}

func TestStrictJSON(t *testing.T) {
	require.NoError(t, StrictJSON(`{"a": "//,]"}`))
	require.EqualError(t, StrictJSON("{\n// c\n}"), "line 2: JSON allows no comments")
	require.EqualError(t, StrictJSON("[\n1,\n]"), "line 2: JSON allows no trailing comma")
	require.EqualError(t, StrictJSON(""), "line 1: unexpected end of JSON input")
}

func TestAccessors(t *testing.T) {
	root := mustParse(t, YAML, "n: 1\nn: 0x10\ns: '072'\nlist: [a, 2, {}]\nflag: off\n")
	number, _ := root.Get("n").Int()
	assert.Equal(t, 16, number)
	number, _ = root.First("missing", "s").Int()
	assert.Equal(t, 72, number)
	assert.Equal(t, []string{"a", "2"}, root.Get("list").Strings())
	assert.True(t, root.Get("flag").False())
	assert.Equal(t, "f:4", root.Get("list").Place("f").String())

	absent := root.Get("list", "x", "y").At(0)
	assert.Nil(t, absent)
	assert.False(t, absent.False() || absent.True() || absent.Known())
	assert.Empty(t, absent.Strings())
}

func TestFormatOf(t *testing.T) {
	assert.Equal(t, JSON, FormatOf(".prettierrc", ` { "a": 1 }`))
	assert.Equal(t, YAML, FormatOf(".prettierrc", `{a: 1}`))
	assert.Equal(t, INI, FormatOf("sub/.flake8", ""))
	assert.Equal(t, JavaScript, FormatOf("x.config.mts", ""))
}

func FuzzParse(f *testing.F) {
	for _, c := range valueCases {
		f.Add(uint8(c.format), c.text)
	}
	f.Fuzz(func(t *testing.T, format uint8, text string) {
		root, err := Parse(Format(format), text)
		if err != nil {
			require.ErrorAs(t, err, new(*Error))
			return
		}
		checkSpans(t, root, text)
	})
}

func checkSpans(t *testing.T, n *Node, text string) {
	inner := n.SpanOf(len(n.Text)/2, len(n.Text))
	for _, span := range [][2]int{{n.Span.Start, n.Span.End}, {n.Statement.Start, n.Statement.End}, {inner.Start, inner.End}} {
		require.True(t, 0 <= span[0] && span[0] <= span[1] && span[1] <= len(text), "span %v of %s", span, show(n))
	}
	for _, child := range n.Children {
		checkSpans(t, child, text)
	}
}

func TestAValueOnALineOfItsOwnCountsOnce(t *testing.T) {
	t.Parallel()
	list := func(items int) string { return "[\n" + strings.Repeat("  1,\n", items) + "]\n" }
	assert.False(t, holdsTooMany(list(maxNodes-1)))
	assert.True(t, holdsTooMany(list(maxNodes)))
}
