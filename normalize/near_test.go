package normalize

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNearMissesNoOverlap(t *testing.T) {
	t.Parallel()
	scopes := []Scope{
		{}, {Dir: "a"}, {Dir: "a/b"}, {Dir: "ab"}, {Dir: "c"}, {Dir: "a", Except: []string{"a/b"}},
		{Dir: "a", Samples: []string{"a/x.go"}}, {Dir: "a/b", Samples: []string{"a/b/x.go", "c/x.go"}},
	}
	near := Near(scopes, func(s Scope) Scope { return s })
	for _, scope := range scopes {
		for _, other := range scopes {
			if scope.Overlaps(other) {
				assert.Contains(t, near(scope), other, scope)
			}
		}
	}
	assert.Equal(t, []Scope{{}, {Dir: "ab"}, scopes[7]}, near(Scope{Dir: "ab"}))
}
