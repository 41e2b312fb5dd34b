package configs

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/source/sourcetest"
	"twins/internal/syntax/tree"
	"twins/internal/tool"
)

func TestADescriptorGivesTheFormatThatANameDoesNotTell(t *testing.T) {
	t.Parallel()
	yapf := &tool.Tool{Config: tool.Search{Format: tree.INI, Order: []string{".style.yapf#style", "pyproject.toml#tool.yapf"}}}
	for name, text := range map[string]string{".style.yapf": "[style]\ncolumn_limit = 90\n", "pyproject.toml": "[tool.yapf]\ncolumn_limit = 90\n"} {
		config, ok := In(sourcetest.Files(t, "-- repo/"+name+" --\n"+text), yapf, "")
		require.True(t, ok, name)
		assert.Equal(t, "90", config.Root.Get("column_limit").Text, name)
	}
}
