package twins_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// dependencies returns all that the packages of a pattern link, apart from themselves.
func dependencies(t *testing.T, pattern string) []string {
	t.Helper()
	out, err := exec.CommandContext(t.Context(), "go", "list", "-f", `{{join .Deps "\n"}}`, pattern).Output()
	require.NoError(t, err)
	return slices.Compact(slices.Sorted(strings.FieldsSeq(string(out))))
}

func TestNoStageImportsALaterOne(t *testing.T) {
	t.Parallel()
	for pattern, later := range map[string][]string{
		"./corpus":                       {"twins/internal/source", "twins/internal/facts"},
		"./extract/internal/prose":       {"twins/extract/internal/resolve/pass"},
		"./extract/internal/resolve/...": {"twins/extract/internal/prose"},
		"./extract/...":                  {"twins/match", "twins/internal/fix", "twins/internal/report", "twins/llm"},
		"./internal/check":               {"twins/internal/report"},
	} {
		for _, name := range later {
			assert.NotContains(t, dependencies(t, pattern), name, pattern)
		}
	}
}

func TestMatchKnowsNothingOfFiles(t *testing.T) {
	t.Parallel()
	own := slices.DeleteFunc(dependencies(t, "./match"), func(name string) bool { return !strings.HasPrefix(name, "twins/") })
	assert.Subset(t, []string{
		"twins/intent", "twins/normalize", "twins/internal/topics", "twins/internal/agents", "twins/internal/agents/commands",
		"twins/internal/support/phrase", "twins/internal/support/xslices",
	}, own)
}

func TestTheLibraryLinksNoCompilerAndNoModelClient(t *testing.T) {
	t.Parallel()
	linked := dependencies(t, ".")
	assert.Contains(t, linked, "twins/match")
	assert.NotContains(t, linked, "golang.org/x/tools/go/ssa")
	assert.NotContains(t, linked, "github.com/sashabaranov/go-openai")
}
