package edit

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzEvent(f *testing.F) {
	f.Add(`{"cwd": "a", "tool_input": {"command": "*** Begin Patch\n*** Update File: b.md\n@@\n-c\n*** Add File: d\r\n"}}`)
	f.Fuzz(func(t *testing.T, input string) {
		e, err := readEvent(strings.NewReader(input))
		if err != nil {
			return
		}
		require.NotEmpty(t, e.Folder)
		for _, file := range e.files() {
			require.Contains(t, e.Input.File+e.Input.Patch, file)
		}
	})
}
