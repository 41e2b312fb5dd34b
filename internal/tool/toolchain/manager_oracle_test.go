package toolchain_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/support/testenv"
	"twins/internal/tool/toolchain"
)

func TestOnlyANewEnoughPnpmInstallsFromItsLockFile(t *testing.T) {
	t.Parallel()
	format := toolchain.LockFormats[0]
	older, first := testenv.Need(t, "pnpm8"), testenv.Need(t, format.Manager+format.Since)
	world := testenv.NewWorld(t, "-- repo/package.json --\n"+`{"dependencies": {"part": "file:part"}}`+"\n-- repo/part/package.json --\n"+`{"name": "part"}`+"\n")
	install := func(program, flag string) error { return world.Command(program, "install", "--offline", flag).Run() }

	require.NoError(t, install(first, "--lockfile-only"))
	assert.Contains(t, world.Sh("head -n 1 "+format.File), format.Opening)
	require.Error(t, install(older, "--frozen-lockfile"))
	require.NoError(t, install(first, "--frozen-lockfile"))
}
