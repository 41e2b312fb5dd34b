package rawfs

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestListAgreesWithPackageOS(t *testing.T) {
	dir := t.TempDir()
	names := []string{"a", "..b", "with space", "規則.md", strings.Repeat("long", 60)}
	for i := range 1000 { // more than one system call returns
		names = append(names, fmt.Sprint("file", i))
	}
	for _, name := range names {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), nil, 0o600))
	}
	require.NoError(t, os.Mkdir(filepath.Join(dir, "folder"), 0o700))
	require.NoError(t, os.Symlink("folder", filepath.Join(dir, "link")))

	got, err := List(dir)
	require.NoError(t, err)
	want, err := listPortably(dir)
	require.NoError(t, err)
	assert.ElementsMatch(t, want, got)
	assert.Contains(t, got, Entry{"folder", fs.ModeDir})
	assert.Contains(t, got, Entry{"link", fs.ModeSymlink})
}

func TestOpenReadsToTheEnd(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), "file"), strings.Repeat("rule\n", 5000)
	require.NoError(t, os.WriteFile(path, []byte(text), 0o600))

	file, err := Open(path)
	require.NoError(t, err)
	read, err := io.ReadAll(file)
	require.NoError(t, err)
	assert.Equal(t, text, string(read))
	assert.NoError(t, file.Close())
}

func TestAbsentPathsAreErrors(t *testing.T) {
	absent := filepath.Join(t.TempDir(), "absent")
	_, err := List(absent)
	require.ErrorIs(t, err, fs.ErrNotExist)
	_, err = Open(absent)
	require.ErrorIs(t, err, fs.ErrNotExist)
	_, err = Open("nul\x00byte")
	require.Error(t, err)
}
