//go:build unix

package textfile

import (
	"io/fs"
	"os"
	"syscall"
)

// isShared reports whether a file has other hard links, or an owner that a new file would not have.
func isShared(info fs.FileInfo) bool {
	stat, ok := info.Sys().(*syscall.Stat_t)
	return ok && (stat.Nlink > 1 || int(stat.Uid) != os.Geteuid() || int(stat.Gid) != os.Getegid())
}
