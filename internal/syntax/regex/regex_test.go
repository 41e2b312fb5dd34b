package regex_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/syntax/regex"
)

func compile(t *testing.T, dialect regex.Dialect, pattern string) *regex.Pattern {
	t.Helper()
	re, err := regex.Compile(dialect, pattern, 0)
	require.NoError(t, err)
	return re
}

func TestDialects(t *testing.T) {
	// One letter for each of BRE, ERE, PCRE, Bash, Python, JavaScript and Go: yes, no or error.
	for _, c := range []struct{ pattern, text, want string }{
		{`a|b`, "a", "nyyyyyy"},
		{`a\|b`, "a", "ynnnnnn"},
		{`\d`, "1", "nnynyyy"},
		{`a\sb\b`, "a b", "yyyyyyy"},
		{`[\s]`, " ", "nnynyyy"},
		{`[[:space:]]`, " ", "yyyynny"},
		{`(?:a)`, "a", "nnyeyyy"},
		{`(?!b)a`, "a", "nnyeyye"},
		{`(?i)A`, "a", "nnyeyey"},
		{`(a)\1`, "aa", "eyyyyye"},
		{`a$`, "a\n", "nnynynn"},
		{`^\w$`, "é", "eeneenn"},
	} {
		var got strings.Builder
		for dialect := range regex.Go + 1 {
			re, err := regex.Compile(dialect, c.pattern, 0)
			matched := false
			if err == nil {
				matched, err = re.Match(c.text)
			}
			got.WriteString(map[bool]string{true: "e", false: map[bool]string{true: "y", false: "n"}[matched]}[err != nil])
		}
		assert.Equal(t, c.want, got.String(), c.pattern)
	}
}

func TestFlags(t *testing.T) {
	re, err := regex.Compile(regex.Python, "a b  # a comment\n (?P<rest> c )", regex.ParseFlags("ix")|regex.AtStart)
	require.NoError(t, err)
	found, err := re.Find("ABC abc", -1)
	require.NoError(t, err)
	assert.Equal(t, [][]int{{0, 3, 2, 3}}, found)
}

func TestCatastrophicBacktrackingIsUnknown(t *testing.T) {
	_, err := compile(t, regex.JavaScript, `^(?=a)(a|aa)+$`).Match(strings.Repeat("a", 80) + "!")
	assert.Error(t, err)
}

func TestLeading(t *testing.T) {
	for pattern, want := range map[string]string{
		`^(feat|fix)(\(.+\))?: .+`:              "feat fix",
		`^(revert: )?(?:docs?|f(eat|ix))!?:`:    "doc docs feat fix",
		`^((feat|fix)(\(\w+\))?: .+|Merge .*)$`: "feat fix",
		`^Merge .*|^(?<type>feat|fix): `:        "feat fix",
		`^feat:.*|^fix(\(.*\))?:`:               "feat fix",
		`^\s*([Ff]ix|ci):`:                      "Fix fix ci",
		`^[a-z]+: (a|b)`:                        "",
	} {
		list, ok := compile(t, regex.JavaScript, pattern).Leading()
		assert.Equal(t, want != "", ok, pattern)
		assert.Equal(t, want, strings.Join(list.Texts(), " "), pattern)
	}
}

func TestListsAndBoundsKnowTheirOffsets(t *testing.T) {
	const pattern = `^\(feat\|fix\)\((\(api\|ui\))\)\?: .\{1,72\}$`
	re := compile(t, regex.BRE, pattern)

	lists := re.Lists()
	require.Len(t, lists, 2)
	assert.Equal(t, []string{"(api)", "(ui)"}, lists[1].Texts())
	fix := lists[0].Words[1]
	assert.Equal(t, "fix", pattern[fix.Start:fix.End])
	bounds := re.Bounds()
	require.Len(t, bounds, 1)
	assert.Equal(t, 72, bounds[0].Max)
	assert.Equal(t, `\{1,72\}`, pattern[bounds[0].Start:bounds[0].End])
}

func FuzzCompile(f *testing.F) {
	f.Add(uint8(regex.ERE), `^(feat|fix)(\([a-z]+\))?: .{1,72}$`, "fix: a")
	f.Add(uint8(regex.BRE), `\<\(a\)\1\{2,\}[^]-a[:alpha:]]`, "aaa")
	f.Add(uint8(regex.Python), `(?x)(?P<a>\u00e9|\x41) (?<!b)\d+?\Z`, "A1")
	f.Fuzz(func(t *testing.T, dialect uint8, pattern, text string) {
		re, err := regex.Compile(regex.Dialect(dialect)%(regex.Go+1), pattern, 0)
		if err != nil {
			return
		}
		_, _ = re.Find(text, -1)
		re.Bounds()
		leading, _ := re.Leading()
		for _, list := range append(re.Lists(), leading) {
			for _, word := range list.Words {
				assert.True(t, word.Start <= word.End && word.End <= len(pattern))
			}
		}
	})
}
