package hooks

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func FuzzAGlobWithoutWildcardsFitsItself(f *testing.F) {
	for _, glob := range []string{"src/a+b.(c)", "a,b}", "{a,[!b", "**/*.{ts,tsx}"} {
		f.Add(glob)
	}
	f.Fuzz(func(t *testing.T, glob string) {
		answer := fitsOne([]string{glob}, false)(glob)
		if !strings.ContainsAny(glob, "[{\n") {
			assert.NotEqual(t, no, answer)
		}
	})
}
