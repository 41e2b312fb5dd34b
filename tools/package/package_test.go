package main

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"encoding/json"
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

func TestNpmPackageNamesOnlyTheFilesBesideIt(t *testing.T) {
	packages, err := npmPackages(build{version: "1.2.3", binaries: []binary{{platforms["darwin_arm64"], file{name: "twins"}}}})
	require.NoError(t, err)
	require.Len(t, packages, 2)
	assert.Equal(t, "twins-cli-darwin-arm64-1.2.3.tgz", packages[0].name)

	unpacked, err := gzip.NewReader(bytes.NewReader(packages[1].data))
	require.NoError(t, err)
	archive := tar.NewReader(unpacked)
	_, err = archive.Next()
	require.NoError(t, err)
	var top manifest
	require.NoError(t, json.NewDecoder(archive).Decode(&top))
	assert.Equal(t, map[string]string{"twins-cli-darwin-arm64": "file:" + packages[0].name}, top.Optional)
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
