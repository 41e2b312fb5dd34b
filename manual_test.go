package twins_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"twins/internal/support/testenv"
)

// TestManualShowsTheExamples leaves out the lines that make the folder.
func TestManualShowsTheExamples(t *testing.T) {
	source, err := os.ReadFile("example_test.go")
	require.NoError(t, err)
	examples := regexp.MustCompile(`(?ms)^func (Example\w+)\(\) \{\n(?:\tdir := .*?\n\n)?\t(.*?)^\}`).FindAllStringSubmatch(string(source), -1)
	require.NotEmpty(t, examples)
	for _, example := range examples {
		testenv.Generated(t, "docs/library.md", example[1], "```go\n"+strings.ReplaceAll(example[2], "\n\t", "\n")+"```\n")
	}
}
