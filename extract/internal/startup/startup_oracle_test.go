package startup

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/facts"
	"twins/internal/source/sourcetest"
	"twins/internal/support/testenv"
)

func TestRealShellsRunTheWinner(t *testing.T) {
	for _, home := range homes {
		t.Run(home.name, func(t *testing.T) {
			world := testenv.NewWorld(t, home.archive)
			out, err := world.Command(testenv.Need(t, string(home.shell)), "-i", "-c", "x").Output()
			require.NoError(t, err)
			assert.Contains(t, string(out), "won\n")

			found := read(sourcetest.Of(t, world))
			assert.True(t, slices.ContainsFunc(facts.All[*facts.Alias](found), func(alias *facts.Alias) bool {
				return alias.Shell == home.shell && alias.Name == "x"
			}))
			for _, record := range found.Records {
				file, _ := sourcetest.Of(t, world).Open(record.Place.Path)
				assert.Contains(t, file.Text[record.Place.Start:record.Place.End], "lost")
			}
		})
	}
}
