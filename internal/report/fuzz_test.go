package report

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzEditsBetween holds that no new line lies outside the edits, and no edit outside the file.
func FuzzEditsBetween(f *testing.F) {
	f.Add("a\n@@ -1 +7 @@\n+b\n\\ c", "--- a\n+b\nd\n")
	f.Fuzz(func(t *testing.T, before, after string) {
		edits, old, lines := editsBetween(before, after), slices.Collect(strings.Lines(before)), slices.Collect(strings.Lines(after))
		for _, e := range edits {
			require.True(t, 1 <= e.first && e.first <= e.last && e.last <= len(lines), e)
		}
		for i, line := range lines {
			covers := func(e edit) bool { return e.adds && e.first <= i+1 && i+1 <= e.last }
			require.True(t, slices.Contains(old, line) || slices.ContainsFunc(edits, covers), line)
		}
	})
}
