package configs

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzNeonKeys(f *testing.F) {
	f.Add("parameters:\n\tlevel: 8 # most\n\tpaths:\n\t\t- %rootDir%/src\n  phpVersion: '80200'\n")
	f.Fuzz(func(t *testing.T, text string) {
		for nodes := neonKeys(text).Children; len(nodes) > 0; nodes = append(nodes[1:], nodes[0].Children...) {
			require.Less(t, nodes[0].Statement.Start, nodes[0].Statement.End)
			require.LessOrEqual(t, nodes[0].Statement.End, len(text))
		}
	})
}
