//go:build !linux

package rawfs

import (
	"io"
	"os"
	"syscall"
)

// List returns the entries of a folder in any order. With an error it returns those that could be read.
func List(dir string) ([]Entry, error) { return listPortably(dir) }

// Open opens a file for reading, and does not wait for the other end of a pipe.
func Open(path string) (io.ReadCloser, error) {
	return os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
}
