// Package rawfs lists folders and reads files at the least cost. A check does that some hundred times in a few
// milliseconds, and package os adds much to each: sorting, the network poller, and a word with Go's scheduler.
package rawfs

import (
	"io/fs"
	"os"
)

// An Entry is one name in a folder.
type Entry struct {
	Name string
	// Type holds [fs.ModeDir], [fs.ModeSymlink] or neither.
	Type fs.FileMode
}

func listPortably(dir string) ([]Entry, error) {
	listed, err := os.ReadDir(dir)
	entries := make([]Entry, len(listed))
	for i, entry := range listed {
		entries[i] = Entry{entry.Name(), entry.Type() & (fs.ModeDir | fs.ModeSymlink)}
	}
	return entries, err
}
