package main

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/support/testenv"
)

func TestSARIFFitsItsSchema(t *testing.T) {
	t.Parallel()
	w := testenv.NewWorld(t, reviewed+"-- home/.claude/CLAUDE.md --\nCommit types: feat, fix, oops.\n").Commit()
	schema := compileSchema(t, w.Sh(testenv.Need(t, "sarif-schema")))

	log := printed(w, "twins check --user --format sarif")
	for _, part := range []string{`"fixes"`, `"relatedLocations"`, `"HOME"`, ".prettierrc.json"} {
		assert.Contains(t, log, part)
	}
	require.NoError(t, schema.Validate(decodeJSON(t, log)))
	require.NoError(t, schema.Validate(decodeJSON(t, printed(w, "twins check ../bin --format sarif"))), "without findings")
	swept := w.Sh("mkdir ../other && echo 22 >../other/.nvmrc; twins check --format sarif . ../other ../absent 2>/dev/null || true")
	assert.Contains(t, swept, `"differs/runtime.node"`)
	require.NoError(t, schema.Validate(decodeJSON(t, swept)), "of a sweep")
	require.Error(t, schema.Validate(decodeJSON(t, strings.Replace(log, `"startLine"`, `"firstLine"`, 1))))
}

// A diagnostic is what reviewdog has understood of one finding.
type diagnostic struct {
	Severity    string
	Code        struct{ Value string }
	Location    struct{ Path string }
	Related     []struct{ Location struct{ Path string } } `json:"related_locations"`
	Suggestions []struct {
		Range struct{ Start, End struct{ Line int } }
		Text  string
	}
}

func TestReviewdogReadsFindingsAndTheirFixes(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "reviewdog")
	for _, format := range []string{"rdjson", "sarif"} {
		t.Run(format, func(t *testing.T) {
			t.Parallel()
			w := testenv.NewWorld(t, reviewed).Commit()
			var read struct{ Diagnostics []diagnostic }
			output := w.Sh("twins check --format " + format + " 2>/dev/null | reviewdog -f " + format + " -reporter rdjson -filter-mode nofilter")
			require.NoError(t, json.Unmarshal([]byte(output), &read), output)

			var got []string
			for _, d := range read.Diagnostics {
				require.Len(t, d.Related, 1, output)
				got = append(got, strings.Join([]string{d.Severity, d.Code.Value, d.Location.Path, d.Related[0].Location.Path}, " "))
			}
			require.Equal(t, []string{
				"ERROR conflict/commit.types AGENTS.md .commitlintrc.json",
				"WARNING drift/runtime.node AGENTS.md .nvmrc",
			}, got)

			for _, d := range slices.Backward(read.Diagnostics) {
				acceptSuggestion(t, w, d)
			}
			assert.Equal(t, "# Rules\n\nCommit types:\n\n- feat\n- fix\n\nUse Node.js 20.\n", w.Sh("cat AGENTS.md"))
			assert.Contains(t, w.Sh("twins check"), "No findings")
		})
	}
}

func acceptSuggestion(t *testing.T, w *testenv.World, d diagnostic) {
	t.Helper()
	require.Len(t, d.Suggestions, 1)
	text, err := os.ReadFile(filepath.Join(w.Repo, d.Location.Path))
	require.NoError(t, err)
	s := d.Suggestions[0]
	lines := slices.Replace(strings.Split(string(text), "\n"), s.Range.Start.Line-1, max(s.Range.Start.Line, s.Range.End.Line), s.Text)
	w.Write("repo/"+d.Location.Path, strings.Join(lines, "\n"))
}
