// Package audittest audits scratch worlds, for the tests of the audit's packages.
package audittest

import (
	_ "embed"
	"testing"

	"github.com/stretchr/testify/require"

	"twins/corpus"
	"twins/internal/audit"
	"twins/internal/support/testenv"
)

// Stack is the archive of a world with rules in every layer.
//
//go:embed stack.txtar
var Stack string

// Run audits a world's repository and home directory, as far as the request says.
func Run(t testing.TB, world *testenv.World, request audit.Request) *audit.Audit {
	t.Helper()
	world.Enter()
	request.Options = corpus.Options{Dir: world.Repo, Home: world.Home}
	outcome, err := request.Judge()
	require.NoError(t, err)
	defer outcome.Files.Close()
	result, err := request.Audit(t.Context(), outcome)
	require.NoError(t, err)
	return result
}

// Quietly is a progress that shows nothing.
func Quietly(string, string, int, int) {}
