//go:build !unix

package textfile

import "io/fs"

// isShared is true where links and owners cannot be seen, since writing in place keeps them.
func isShared(fs.FileInfo) bool { return true }
