package baseline

import (
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
)

func TestCovers(t *testing.T) {
	known := Known{"width 100 in prose against 72 in config": true, "python 3.9 in ci against 3.12 in config": true}
	for key, want := range map[intent.Key]bool{
		"width 100 in prose against 72 in config":  true,
		"width 80 in prose against 72 in config":   true,
		"width 100 in prose against 80 in config":  true,
		"width 120 in prose against 72 in config":  false,
		"width 100 in prose against 50 in config":  false,
		"width 72 in prose against 100 in config":  false,
		"width 80 in ci against 72 in config":      false,
		"python 3.10 in ci against 3.12 in config": true,
		"python 3.8 in ci against 3.12 in config":  false,
		"against": false,
	} {
		assert.Equal(t, want, known.Covers(key), key)
	}
}

func TestParse(t *testing.T) {
	known, err := Parse("version 1\nb x\n\n# why\na y\nversion 1\nb x\n")
	require.NoError(t, err)
	assert.Equal(t, Known{"a y": true, "b x": true}, known)

	for text, want := range map[string]string{
		"version 2\n":               `:1: this twins reads baselines that start with "version 1"`,
		"version 1\n<<<<<<< HEAD\n": ":2: a merge conflict",
		"version 1\n\"open\n":       ":2: the quoted entry is malformed",
	} {
		_, err := Parse(text)
		assert.ErrorContains(t, err, Path+want)
	}
}

func FuzzRoundTrip(f *testing.F) {
	for _, seed := range []string{"wip in prose", "two\nlines ", "\x1b[0m", "\xff"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, part string) {
		_, _ = Parse(part)
		known := Known{intent.NewKey("topic", part): true}
		again, err := Parse(known.String())
		require.NoError(t, err)
		require.True(t, utf8.ValidString(known.String()))
		require.Equal(t, known, again)
	})
}
