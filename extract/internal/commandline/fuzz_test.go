package commandline

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/internal/facts"
)

func FuzzCommandLine(f *testing.F) {
	for _, line := range []string{
		"pnpm -C web --filter a run test -- -u", "yarn workspace a build", "make -j 4 -f b.mk a V=1", "tox -e py,lint",
		"env A=1 uv run --with b python -m c", "bash -ec d", "npx -y e@1 .",
	} {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, line string) {
		call := &facts.Invocation{}
		for word := range strings.SplitSeq(line, " ") {
			text := facts.NewText(word, func(int, int) intent.Place { return intent.Place{} })
			call.Words = append(call.Words, facts.Word{Text: text, Known: !strings.Contains(word, "…")})
		}
		call.Program = ProgramOf(call.Words[0])
		StartOf(call)
		Launched(call)
		request, _ := RequestOf(call)
		for _, word := range request.Words {
			require.Contains(t, line, word.Value)
		}
	})
}
