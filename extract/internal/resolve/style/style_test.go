package style_test

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/extract"
	"twins/internal/source/sourcetest"
	"twins/internal/topics"
	"twins/normalize"
)

// widths returns each record on line length as "place value files" or "place value excuse".
func widths(t *testing.T, files ...string) []string {
	t.Helper()
	var archive strings.Builder
	for pair := range slices.Chunk(files, 2) {
		archive.WriteString("-- repo/" + pair[0] + " --\n" + pair[1] + "\n")
	}
	var lines []string
	for _, r := range extract.Facts(sourcetest.Files(t, archive.String()), extract.Options{}).Records {
		if r.Topic == topics.FormatLineLength.Name {
			code := slices.DeleteFunc(r.Scope.Samples, func(name string) bool { return !normalize.LanguageOf(name).IsCode() })
			lines = append(lines, fmt.Sprint(r.Place, " ", r.Value, " ", cmp.Or(string(r.Excuse), strings.Join(code, " "))))
		}
	}
	return lines
}

const ruff = "[tool.ruff]\nline-length = 100"

func TestEachFileGetsItsNearestConfig(t *testing.T) {
	t.Parallel()
	assert.ElementsMatch(t, []string{".prettierrc:1 100 a.js", "web/.prettierrc:1 80 web/b.js"},
		widths(t, "a.js", "", "web/b.js", "", ".prettierrc", `{"printWidth": 100}`, "web/.prettierrc", "{}"))
}

func TestAWidthTakenFromEditorConfigIsStatedOnce(t *testing.T) {
	t.Parallel()
	assert.Equal(t, []string{".editorconfig:2 100 a.js"}, widths(t, "a.js", "", ".editorconfig", "[*]\nmax_line_length = 100", ".prettierrc", "{}"))
}

func TestAFlagStatesAWidthForTheFilesThatItNames(t *testing.T) {
	t.Parallel()
	assert.Contains(t, widths(t, "src/a.py", "", "tools/b.py", "", "Makefile", "fmt:\n\tblack --line-length 120 src"), "Makefile:2 120 src/a.py")
}

func TestOnlyALimitAboveTheFormattersIsACeiling(t *testing.T) {
	t.Parallel()
	for limit, want := range map[string]string{"120": "linter-ceiling", "79": "a.py"} {
		got := widths(t, "a.py", "", "pyproject.toml", "[tool.black]\nline-length = 88", ".flake8", "[flake8]\nmax-line-length = "+limit)
		assert.Contains(t, got, ".flake8:2 "+limit+" "+want)
	}
}

func TestASentenceMeansTheFilesWhoseSettingAgrees(t *testing.T) {
	t.Parallel()
	for width, want := range map[string]string{"100": "a.py", "80": "b.js", "90": "a.py b.js"} {
		got := widths(t, "a.py", "", "b.js", "", "pyproject.toml", ruff, ".prettierrc", "{}", "AGENTS.md", "Keep lines under "+width+" characters.")
		assert.Contains(t, got, "AGENTS.md:1 "+width+" "+want)
	}
}
