package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"syscall"
	"unsafe"

	"twins/internal/rawfs"
)

// MaxSize is the size in bytes of the largest text that is read. Real rule files stay under a tenth of it.
const MaxSize = 4 << 20

// ErrTooLarge says that a file is past the limit for its kind.
var ErrTooLarge = errors.New("file is too large")

// TooLarge returns the error for a file that is past limit.
func TooLarge(size, limit int64) error {
	return fmt.Errorf("%w: %d bytes, and the limit is %d MiB", ErrTooLarge, size, limit>>20)
}

// Read returns the decoded text of the file at an operating-system path.
func Read(path string) (string, error) {
	info, err := os.Stat(path)
	if err != nil {
		return "", Cause(err)
	}
	return ReadKnown(path, info)
}

// ReadKnown is [Read] for a caller that has just looked at the file.
func ReadKnown(path string, info fs.FileInfo) (string, error) {
	data, err := readRegular(path, info, MaxSize)
	if raw := adopt(data); err != nil || isDecoded(raw) {
		return raw, err
	}
	return Decode(data)
}

// ReadRaw is [ReadBytes] for those who need a string. It spares them the copy.
func ReadRaw(path string, limit int64) (string, error) {
	data, err := ReadBytes(path, limit)
	return adopt(data), err
}

func adopt(data []byte) string {
	return unsafe.String(unsafe.SliceData(data), len(data)) //nolint:gosec // nothing changes the bytes
}

// ReadBytes returns the bytes of a regular file of at most limit bytes. It never blocks on a pipe or opens a device.
// Its errors leave the path out, since callers name files in their own way.
func ReadBytes(path string, limit int64) ([]byte, error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, Cause(err)
	}
	return readRegular(path, info, limit)
}

func readRegular(path string, info fs.FileInfo, limit int64) ([]byte, error) {
	if err := regular(info.Mode()); err != nil {
		return nil, err
	}
	if info.Size() > limit {
		return nil, TooLarge(info.Size(), limit)
	}
	// The file may have become a pipe since it was looked at.
	file, err := rawfs.Open(path)
	if err != nil {
		return nil, Cause(err)
	}
	defer file.Close()
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	size, err := data.ReadFrom(io.LimitReader(file, limit+1))
	if err != nil {
		return nil, Cause(err)
	}
	if size > limit {
		return nil, TooLarge(size, limit)
	}
	return data.Bytes(), nil
}

// ErrFolder says that a folder stands where a file was expected.
var ErrFolder = errors.New("is a folder, not a file")

func regular(mode fs.FileMode) error {
	switch {
	case mode.IsDir():
		return ErrFolder
	case mode&fs.ModeNamedPipe != 0:
		return errors.New("is a named pipe, not a file")
	case mode&(fs.ModeDevice|fs.ModeSocket) != 0:
		return errors.New("is a device or a socket, not a file")
	}
	return nil
}

// Cause strips the operation and the path from an error of package os. A path below a file counts as absent.
func Cause(err error) error {
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) {
		return fs.ErrNotExist
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
