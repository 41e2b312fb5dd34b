package report

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEditsBetween(t *testing.T) {
	const before = "a\nb\nc\nd\n"
	for after, want := range map[string][]edit{
		before:             nil,
		"a\nB\nB2\nc\nd\n": {{2, 3, true, "b\n"}},
		"b\nc\nd\n":        {{1, 1, false, "a\n"}},
		"a\nc\nd\ne":       {{1, 1, false, "b\n"}, {4, 4, true, ""}},
		"a\nb\nc\n":        {{3, 3, false, "d\n"}},
	} {
		assert.Equal(t, want, editsBetween(before, after), after)
	}
}

// The values are those that GitHub's action for uploads is tested with.
func TestLineHashesAreGitHubs(t *testing.T) {
	assert.Equal(t, []string{"c129715d7a2bc9a3:1"}, lineHashes(""))
	assert.Equal(t, []string{"271789c17abda88f:1", "54703d4cd895b18:1", "180aee12dab6264:1", "a23a3dc5e078b07b:1"}, lineHashes(" a\nb\n  \t\tc\n d"))
}
