package main

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.yaml.in/yaml/v4"
)

func TestPythonVersion(t *testing.T) {
	for version, want := range map[string]string{
		"1.2.3": "1.2.3", "1.2.3-rc.1": "1.2.3rc1", "1.2.3-beta2": "1.2.3b2",
		"0.0.0-SNAPSHOT-0a1b2c3": "0.0.0.dev0+0a1b2c3", "1.0.0-alpha.1-SNAPSHOT-0a1b2c3": "1.0.0a1.dev0+0a1b2c3",
	} {
		got, err := pythonVersion(version)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	_, err := pythonVersion("1.2.3-nightly")
	assert.ErrorContains(t, err, "use a tag such as")
}

func TestEveryTargetHasAPlatform(t *testing.T) {
	data, err := os.ReadFile("../../.goreleaser.yaml")
	require.NoError(t, err)
	var settings struct{ Builds []struct{ Targets []string } }
	require.NoError(t, yaml.Unmarshal(data, &settings))
	assert.Len(t, platforms, len(settings.Builds[0].Targets))
	for _, target := range settings.Builds[0].Targets {
		assert.Contains(t, platforms, target)
	}
}
