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

func TestIncludeCircleEnds(t *testing.T) {
	w := testenv.NewWorld(t, "-- home/.gitconfig --\n[include]\n"+strings.Repeat("path = .gitconfig\n", 9))
	assert.ErrorContains(t, open(t, w, ".").ConfigError(), "~/.gitconfig: too many includes")
}

func TestWildmatchDoesNotBacktrackForEver(t *testing.T) {
	assert.False(t, wildmatch(strings.Repeat("**/*a*a*a*a/", 50)+"b", strings.Repeat("aaaaaaaaaaaa/", 100)+"c"))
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

func FuzzParseIndex(f *testing.F) {
	for _, version := range "\x02\x04" {
		f.Add("DIRC\x00\x00\x00" + string(version) + "\x00\x00\x00\x01" + strings.Repeat("\x00", 61) + "\x01a\x00" + strings.Repeat("\x00", 20))
	}
	f.Fuzz(func(t *testing.T, data string) {
		files, _ := parseIndex(data, sha1Size)
		for _, file := range files {
			_, found := files.Find(file.Name)
			require.True(t, found)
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
