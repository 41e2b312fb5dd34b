package textfile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
)

// MaxSize is the size in bytes of the largest text that is read. Real rule files stay under a tenth of it.
const MaxSize = 4 << 20

// ErrFolder says that a folder stands where a file was expected.
var ErrFolder = errors.New("is a folder, not a file")

// TooLarge returns the error for a file that is past limit.
func TooLarge(size, limit int64) error {
	return fmt.Errorf("file is too large: %d bytes, and the limit is %d MiB", size, limit>>20)
}

// Read returns the decoded text of the file at an operating-system path.
func Read(path string) (string, error) {
	data, err := ReadBytes(path, MaxSize)
	if err != nil {
		return "", err
	}
	return Decode(data)
}

// ReadBytes returns the bytes of a regular file of at most limit bytes. It opens no pipe or device, which could block.
// Its errors leave the path out, since callers name files in their own way.
func ReadBytes(path string, limit int64) ([]byte, error) {
	switch info, err := os.Stat(path); {
	case err != nil:
		return nil, Cause(err)
	case info.IsDir():
		return nil, ErrFolder
	case info.Mode()&fs.ModeNamedPipe != 0:
		return nil, errors.New("is a named pipe, not a file")
	case info.Mode()&(fs.ModeDevice|fs.ModeSocket) != 0:
		return nil, errors.New("is a device or a socket, not a file")
	case info.Size() > limit:
		return nil, TooLarge(info.Size(), limit)
	case info.Size() == 0:
		return nil, nil // a file of /proc has this size too, and may never end
	}
	data, err := os.ReadFile(path)
	return data, Cause(err)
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
