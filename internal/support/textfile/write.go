package textfile

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
)

// ErrChanged says that a file no longer holds the text that an edit was made for.
var ErrChanged = errors.New("the file has changed since it was read")

// Replace puts the text after into the file at path, which must still read as before.
// It keeps the file's encoding, byte-order mark, line ends and mode, and writes through a link.
// A reader sees the old file or the new one, never a part, unless a new file would lose its hard links or its owner.
func Replace(path, before, after string) error {
	target, err := filepath.EvalSymlinks(path)
	if err != nil {
		return Cause(err)
	}
	info, err := os.Stat(target)
	if err != nil {
		return Cause(err)
	}
	if info.Mode().Perm()&0o200 == 0 {
		return errors.New("the file is read-only")
	}
	original, err := ReadBytes(target, MaxSize)
	if err != nil {
		return err
	}
	switch text, err := Decode(original); {
	case err == nil && text == after:
		return nil // as through another hard link
	case err != nil || text != before:
		return ErrChanged
	}
	data, err := Encode(after, original)
	if err != nil {
		return err
	}
	if isShared(info) {
		return Cause(os.WriteFile(target, data, info.Mode().Perm()))
	}
	return swapIn(target, data, info.Mode().Perm(), func() error {
		if now, err := ReadBytes(target, MaxSize); err != nil || !bytes.Equal(now, original) {
			return ErrChanged
		}
		return nil
	})
}

// Create writes a new UTF-8 file, and the folders above it. It refuses to replace anything.
func Create(path, text string, mode fs.FileMode) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return Cause(err)
	}
	return swapIn(path, []byte(text), mode, func() error {
		if _, err := os.Lstat(path); err == nil {
			return fs.ErrExist
		}
		return nil
	})
}

// swapIn writes data beside path, and renames it to path unless lastCheck objects.
func swapIn(path string, data []byte, mode fs.FileMode, lastCheck func() error) error {
	draft, err := os.CreateTemp(filepath.Dir(path), ".twins-*")
	if err != nil {
		return Cause(err)
	}
	defer os.Remove(draft.Name())
	_, err = draft.Write(data)
	if err := errors.Join(err, draft.Chmod(mode), draft.Sync(), draft.Close()); err != nil {
		return Cause(err)
	}
	if err := lastCheck(); err != nil {
		return err
	}
	return os.Rename(draft.Name(), path)
}

// UsualLineEnd returns "\r\n" where most lines of a stored text end so, and else "\n".
func UsualLineEnd(stored string) string {
	if 2*strings.Count(stored, "\r\n") > strings.Count(stored, "\n") {
		return "\r\n"
	}
	return "\n"
}

// restoreLineEnds gives each line that stored has too its old end, and every other line the more common end.
func restoreLineEnds(text, stored string) string {
	if !strings.Contains(stored, "\r") {
		return text
	}
	if !strings.Contains(stored, "\n") {
		return strings.ReplaceAll(text, "\n", "\r")
	}
	usual := UsualLineEnd(stored)
	spellings := map[string][]string{}
	for line := range strings.Lines(stored) {
		plain := strings.Replace(line, "\r\n", "\n", 1)
		spellings[plain] = append(spellings[plain], line)
	}
	var out strings.Builder
	for line := range strings.Lines(text) {
		if known := spellings[line]; len(known) > 0 {
			out.WriteString(known[0])
			spellings[line] = known[1:]
		} else {
			out.WriteString(strings.Replace(line, "\n", usual, 1))
		}
	}
	return out.String()
}
