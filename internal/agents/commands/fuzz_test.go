package commands

import (
	"testing"

	"github.com/stretchr/testify/require"

	"twins/intent"
)

func FuzzPrefix(f *testing.F) {
	f.Add("git", "push", `a && bash -lc '/usr/bin/git push -f' | b > "$c"`)
	f.Fuzz(func(t *testing.T, program, word, line string) {
		prefix := Prefix{Words: [][]string{{program}, {word, "rm"}}, Verdict: intent.Refuse}
		prefix.Rule()
		require.Contains(t, []intent.Verdict{intent.Unknown, intent.Pass, intent.Refuse}, prefix.Judge(line))
	})
}
