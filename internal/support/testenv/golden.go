package testenv

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// updateDocs makes the tests rewrite generated text, in the stead of checking it.
const updateDocs = "TWINS_UPDATE_DOCS"

// Generated checks that a page of the manual holds want between the comments
// "<!-- generated: NAME -->" and "<!-- end -->".
func Generated(t testing.TB, page, name, want string) {
	t.Helper()
	text, err := os.ReadFile(page)
	require.NoError(t, err)
	opening, closing := "<!-- generated: "+name+" -->\n", "<!-- end -->"
	before, rest, opened := strings.Cut(string(text), opening)
	have, after, closed := strings.Cut(rest, closing)
	require.True(t, opened && closed, "%s has no generated part %q", page, name)

	if os.Getenv(updateDocs) != "" {
		require.NoError(t, os.WriteFile(page, []byte(before+opening+want+closing+after), 0o644))
		return
	}
	require.Equal(t, want, have, "%s is stale; run this test with %s=1", page, updateDocs)
}

// Golden checks that a file holds want and nothing else.
func Golden(t testing.TB, file, want string) {
	t.Helper()
	if os.Getenv(updateDocs) != "" {
		require.NoError(t, os.WriteFile(file, []byte(want), 0o644))
	}
	have, err := os.ReadFile(file)
	require.NoError(t, err)
	require.Equal(t, want, string(have), "%s is stale; run this test with %s=1", file, updateDocs)
}
