// Package sourcetest builds snapshots for the tests of readers and passes.
package sourcetest

import (
	"testing"

	"github.com/stretchr/testify/require"

	"twins/corpus"
	"twins/internal/source"
	"twins/internal/support/testenv"
)

// Files returns a snapshot of a txtar archive as [testenv.NewWorld] writes it, home directory included.
func Files(t testing.TB, archive string) *source.Files {
	t.Helper()
	return Of(t, testenv.NewWorld(t, archive))
}

// Of returns a snapshot of a world as it is now, home directory included.
func Of(t testing.TB, world *testenv.World) *source.Files {
	t.Helper()
	snapshot, err := corpus.Open(corpus.Options{Dir: world.Repo, Home: world.Home})
	require.NoError(t, err)
	return source.New(snapshot)
}
