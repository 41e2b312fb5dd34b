package config_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"twins/corpus"
	"twins/internal/config"
	"twins/internal/source/sourcetest"
)

func FuzzExtends(f *testing.F) {
	snapshot := sourcetest.Files(f, "-- repo/node_modules/@a/b/twins.yaml --\nextends: ../../../c.yaml\n").Snapshot
	f.Add("extends: ['@a/b', ./c.yaml]", "severity: {drift: error}")
	f.Add("extends: c.yaml", "extends: [.twins.yaml, ../d, e-f/g]")
	f.Fuzz(func(t *testing.T, own, base string) {
		if _, err := config.Load(snapshot.With(map[string]corpus.Draft{config.Path: {Text: own}, "c.yaml": {Text: base}})); err != nil {
			require.Regexp(t, `^\S+\.yaml:[1-9]`, err.Error())
		}
	})
}
