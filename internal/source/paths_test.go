package source

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestJoinKnowsDrives(t *testing.T) {
	t.Parallel()
	for reference, want := range map[string]string{
		"C:/Users/me/rules.md": "C:/Users/me/rules.md",
		"/etc/rules.md":        "/etc/rules.md",
		"c:rules.md":           "docs/c:rules.md",
		"../rules.md":          "rules.md",
	} {
		assert.Equal(t, want, Join("docs", reference))
	}
}
