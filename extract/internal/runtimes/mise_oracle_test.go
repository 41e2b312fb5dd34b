package runtimes_test

import (
	"encoding/json"
	"fmt"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/extract/internal/reader"
	"twins/extract/internal/runtimes"
	"twins/internal/facts"
	"twins/internal/source/sourcetest"
	"twins/internal/support/testenv"
)

const miseWorld = `
-- repo/.config/mise/conf.d/a.toml --
[tools]
node = "20.1.0"
python = "3.11.1"
go = "1.22.1"
-- repo/.config/mise/conf.d/b.toml --
[tools]
node = "22.1.0"
-- repo/mise.toml --
[tools]
python = "3.13.1"
`

func TestMiseOracle(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, miseWorld).Commit()
	command := world.Command(testenv.Need(t, "mise"), "ls", "--current", "--json")
	command.Env = append(command.Env, "MISE_OFFLINE=1", "MISE_TRUSTED_CONFIG_PATHS="+world.Repo)
	output, err := command.Output()
	require.NoError(t, err)
	var listed map[string][]struct{ Version string }
	require.NoError(t, json.Unmarshal(output, &listed))
	var want, got []string
	for name, versions := range listed {
		want = append(want, "runtime."+name+" "+versions[0].Version)
	}
	require.Len(t, want, 3)

	for _, claim := range facts.All[*facts.Claim](reader.RunAll(sourcetest.Of(t, world), runtimes.Readers())) {
		got = append(got, fmt.Sprint(claim.Topic, " ", claim.Value))
	}
	assert.ElementsMatch(t, want, got)
}
