package install

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"
)

func FuzzAgentSettings(f *testing.F) {
	f.Add("{\n\t\"hooks\": {\"Stop\": [{\"hooks\": []}], \"a\": null}\n}\n")
	f.Add(`{"hooks": {}}`)
	f.Fuzz(func(t *testing.T, text string) {
		added, err := stopHook.add(text)
		if err != nil {
			return
		}
		require.Contains(t, added, GateCommand)
		require.True(t, json.Valid([]byte(added)), added)
		require.True(t, json.Valid([]byte(stopHook.remove(added))), added)
	})
}
