package rawfs

import (
	"encoding/binary"
	"io"
	"io/fs"
	"strings"
	"sync"
	"unsafe"

	"golang.org/x/sys/unix"
)

var listings = sync.Pool{New: func() any { return new([8 << 10]byte) }}

// List returns the entries of a folder in any order. With an error it returns those that could be read.
func List(dir string) ([]Entry, error) {
	folder, err := open(dir, unix.O_DIRECTORY)
	if err != nil {
		return nil, err
	}
	defer folder.Close()
	buffer := listings.Get().(*[8 << 10]byte)
	defer listings.Put(buffer)
	var entries []Entry
	for {
		n, err := folder.fill(unix.SYS_GETDENTS64, buffer[:])
		if n == 0 {
			return entries, err
		}
		var typed bool
		if entries, typed = appendEntries(entries, buffer[:n]); !typed {
			return listPortably(dir)
		}
	}
}

// appendEntries decodes what getdents64 gave. Some file systems leave the entries' types out.
func appendEntries(entries []Entry, listing []byte) (_ []Entry, typed bool) {
	var layout unix.Dirent
	text := string(listing)
	for at := 0; at < len(listing); at += int(binary.NativeEndian.Uint16(listing[at+int(unsafe.Offsetof(layout.Reclen)):])) {
		name, _, _ := strings.Cut(text[at+int(unsafe.Offsetof(layout.Name)):], "\x00")
		if name == "." || name == ".." {
			continue
		}
		entry := Entry{Name: name}
		switch listing[at+int(unsafe.Offsetof(layout.Type))] {
		case unix.DT_UNKNOWN:
			return nil, false
		case unix.DT_DIR:
			entry.Type = fs.ModeDir
		case unix.DT_LNK:
			entry.Type = fs.ModeSymlink
		}
		entries = append(entries, entry)
	}
	return entries, true
}

// Open opens a file for reading, and does not wait for the other end of a pipe.
func Open(path string) (io.ReadCloser, error) { return open(path, unix.O_NONBLOCK) }

// A descriptor's system calls are raw ones, since Go's scheduler would hand the core to another thread during many of them.
type descriptor uintptr

func open(path string, flags uintptr) (descriptor, error) {
	name, err := unix.BytePtrFromString(path)
	if err != nil {
		return 0, err
	}
	here := unix.AT_FDCWD
	for {
		fd, _, errno := unix.RawSyscall(unix.SYS_OPENAT, uintptr(here), uintptr(unsafe.Pointer(name)), flags|unix.O_CLOEXEC|unix.O_LARGEFILE) //nolint:gosec // the system call's own types
		if errno != unix.EINTR {
			return descriptor(fd), failure(errno)
		}
	}
}

func (d descriptor) Read(buffer []byte) (int, error) {
	n, err := d.fill(unix.SYS_READ, buffer)
	if n == 0 && err == nil && len(buffer) > 0 {
		return 0, io.EOF
	}
	return n, err
}

func (d descriptor) fill(call uintptr, buffer []byte) (int, error) {
	for {
		n, _, errno := unix.RawSyscall(call, uintptr(d), uintptr(unsafe.Pointer(unsafe.SliceData(buffer))), uintptr(len(buffer))) //nolint:gosec // as above
		if errno == 0 {
			return int(n), nil //nolint:gosec // at most the buffer's length
		}
		if errno != unix.EINTR {
			return 0, errno
		}
	}
}

func (d descriptor) Close() error {
	_, _, errno := unix.RawSyscall(unix.SYS_CLOSE, uintptr(d), 0, 0)
	return failure(errno)
}

func failure(errno unix.Errno) error {
	if errno == 0 {
		return nil
	}
	return errno
}
