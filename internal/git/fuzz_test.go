package git

import (
	"bufio"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

// FuzzHistory covers output that ends anywhere, as when git is stopped.
func FuzzHistory(f *testing.F) {
	f.Add("a1 1700000000 fix: b\x00\n:100644 000000 c2 00 D\x00d/e\x00f3 x \x00")
	f.Add("a1\x00R090\x00b\x00c\x00R100\x00d\x00")
	f.Fuzz(func(t *testing.T, out string) {
		steps, _ := readSteps(bufio.NewReader(strings.NewReader(out)), 3)
		for _, step := range steps {
			for _, change := range step.Changes {
				require.Contains(t, out, change.Before.Name)
			}
		}
		for rename, to := range readRenames(out) {
			require.Contains(t, out, rename.From+"\x00"+to)
		}
	})
}
