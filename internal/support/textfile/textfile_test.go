package textfile

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// Each spelling holds "aé\nb\n", and then the same with "c" for "b".
var spellings = map[string][2]string{
	"UTF-8":           {"aé\nb\n", "aé\nc\n"},
	"BOM and CRLF":    {"\xef\xbb\xbfaé\r\nb\r\n", "\xef\xbb\xbfaé\r\nc\r\n"},
	"mixed line ends": {"aé\r\nb\n", "aé\r\nc\n"},
	"CR":              {"aé\rb\r", "aé\rc\r"},
	"UTF-16LE":        {"\xff\xfea\x00\xe9\x00\r\x00\n\x00b\x00\r\x00\n\x00", "\xff\xfea\x00\xe9\x00\r\x00\n\x00c\x00\r\x00\n\x00"},
	"UTF-16BE":        {"\xfe\xff\x00a\x00\xe9\x00\n\x00b\x00\n", "\xfe\xff\x00a\x00\xe9\x00\n\x00c\x00\n"},
}

func scratch(t *testing.T, data string, mode fs.FileMode) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file")
	require.NoError(t, os.WriteFile(path, []byte(data), mode))
	return path
}

func bytesOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

func TestEverySpellingReadsAlikeAndIsKept(t *testing.T) {
	for name, spelling := range spellings {
		t.Run(name, func(t *testing.T) {
			path := scratch(t, spelling[0], 0o644)
			text, err := Read(path)
			require.NoError(t, err)
			assert.Equal(t, "aé\nb\n", text)
			require.NoError(t, Replace(path, text, "aé\nc\n"))
			assert.Equal(t, spelling[1], bytesOf(t, path))
		})
	}
}

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{"caf\xe9\n": "caf\ufffd\n", "äö \xff": "äö \ufffd", "": ""} {
		text, err := Decode([]byte(data))
		require.NoError(t, err)
		assert.Equal(t, want, text)
	}
	_, err := Decode([]byte("\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00"))
	assert.ErrorIs(t, err, ErrBinary)
}

func TestReplaceRefusesAndLosesNothing(t *testing.T) {
	for cause, c := range map[string]struct {
		data, before, after string
		mode                fs.FileMode
	}{
		"has changed":      {"new\n", "old\n", "x\n", 0o644},
		"save it as UTF-8": {"äö\xff\n", "äö\ufffd\n", "x\n", 0o644},
		"is read-only":     {"a\n", "a\n", "b\n", 0o444},
	} {
		path := scratch(t, c.data, c.mode)
		require.ErrorContains(t, Replace(path, c.before, c.after), cause)
		assert.Equal(t, c.data, bytesOf(t, path))
	}
}

func TestReplaceKeepsModeAndLink(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no run bits")
	}
	path := scratch(t, "a\n", 0o700)
	link := path + ".link"
	require.NoError(t, os.Symlink(path, link))
	require.NoError(t, Replace(link, "a\n", "b\n"))

	assert.Equal(t, "b\n", bytesOf(t, path))
	info, err := os.Stat(path)
	require.NoError(t, err)
	assert.Equal(t, fs.FileMode(0o700), info.Mode())
	entries, err := os.ReadDir(filepath.Dir(path))
	require.NoError(t, err)
	assert.Len(t, entries, 2, "no draft stays behind")
}

func TestCreateReplacesNothing(t *testing.T) {
	path := filepath.Join(t.TempDir(), "new", "file")
	require.NoError(t, Create(path, "a\n", 0o644))
	require.ErrorIs(t, Create(path, "b\n", 0o644), fs.ErrExist)
	assert.Equal(t, "a\n", bytesOf(t, path))
}

func FuzzRoundTrip(f *testing.F) {
	for _, spelling := range spellings {
		f.Add([]byte(spelling[0]))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		text, err := Decode(data)
		if err != nil {
			return
		}
		require.True(t, utf8.ValidString(text))
		if again, err := Encode(text, data); err == nil {
			require.Equal(t, string(data), string(again))
		}
	})
}
