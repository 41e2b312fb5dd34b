package git

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/support/testenv"
)

func TestConfigErrorsNameTheLine(t *testing.T) {
	for text, want := range map[string]string{
		"[a]\nb = \"open\n": "f:2: the quote is not closed",
		"\n[a\n":            "f:2: the section header is malformed",
		"[a]\nb = \\q":      `f:2: \q is no escape that git knows`,
		"[a]\n= b":          "f:2: expected a section header or `key = value`",
	} {
		_, err := ParseConfig("f", text)
		assert.EqualError(t, err, want)
	}
}

func TestAConfigurationThatGitRefusesIsAnError(t *testing.T) {
	w := testenv.NewWorld(t, "-- home/.gitconfig --\n[include]\n"+strings.Repeat("path = .gitconfig\n", 9))
	_, err := Open(w.Repo, w.Home)
	require.ErrorContains(t, err, "exceeded maximum include depth")

	w.Write("home/.gitconfig", "[broken\n")
	_, err = Open(w.Repo, w.Home)
	assert.ErrorContains(t, err, "bad config line 1 in file "+w.Home)
}

func TestPatternsDoNotBacktrackForEver(t *testing.T) {
	assert.False(t, ParsePatterns(strings.Repeat("**/*a*a*a*a/", 50)+"b").Match(strings.Repeat("aaaaaaaaaaaa/", 100)+"c"))
}

func FuzzParseConfig(f *testing.F) {
	f.Add(awkwardConfig)
	f.Fuzz(func(t *testing.T, text string) {
		config, _ := ParseConfig("f", text)
		for _, s := range config {
			require.True(t, s.Start < s.End && s.End <= len(text))
			require.Equal(t, 1+strings.Count(text[:s.Start], "\n"), s.Line)
		}
	})
}

func FuzzPatterns(f *testing.F) {
	f.Add("/a/**/[!b-]*\n!\\#\n[[:digit:]]/", "a/b/c")
	f.Fuzz(func(t *testing.T, text, name string) {
		if ParsePatterns(text).Match(name) {
			require.True(t, ParsePatterns(text).Match(name+"/below") || strings.Contains(text, "!"))
		}
	})
}
