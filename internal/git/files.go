package git

import (
	"encoding/hex"
	"slices"
	"strconv"
	"strings"
)

// A Mode is the kind of a tracked entry, as git stores it.
type Mode uint32

// The modes.
const (
	Ordinary   Mode = 0o100644
	Executable Mode = 0o100755
	Link       Mode = 0o120000
	Submodule  Mode = 0o160000
	sparseDir  Mode = 0o040000
)

// A File is one entry of the index or of a commit.
type File struct {
	Name string
	Mode Mode
	// Sparse marks a file that a sparse checkout may leave out of the work tree.
	Sparse bool

	planned bool   // announced by `git add -N`: tracked, and yet no part of the next commit
	object  string // the raw bytes of the ID
}

// ID returns the name of the object that holds the file's content.
func (f File) ID() string { return hex.EncodeToString([]byte(f.object)) }

// Files is a list of entries, sorted by name.
type Files []File

func (files Files) search(name string) (int, bool) {
	return slices.BinarySearchFunc(files, name, func(f File, name string) int { return strings.Compare(f.Name, name) })
}

// Find returns the entry with a name.
func (files Files) Find(name string) (File, bool) {
	if i, ok := files.search(name); ok {
		return files[i], true
	}
	return File{}, false
}

// Below returns the entries in a folder, at any depth.
func (files Files) Below(dir string) Files {
	if dir == "." {
		return files
	}
	start, _ := files.search(dir + "/")
	end, _ := files.search(dir + string('/'+1))
	return files[start:end]
}

// Tree returns the files of a commit. It starts git.
func (r *Repo) Tree(commit string) (Files, error) {
	out, err := r.Run("ls-tree", "-r", "-z", "--full-tree", "--end-of-options", commit)
	return parseListing(out, 2), err
}

// parseListing reads the lines of ls-tree or ls-files, which start with the mode and differ in the column of the ID.
func parseListing(out string, idColumn int) Files {
	files := make(Files, 0, strings.Count(out, "\x00"))
	for line := range strings.SplitSeq(out, "\x00") {
		head, name, _ := strings.Cut(line, "\t")
		columns := strings.Fields(head)
		sparse := strings.HasPrefix(head, "S ")
		if len(columns) == 4 {
			columns = columns[1:] // the status that ls-files -t puts first
		}
		if len(columns) != 3 {
			continue
		}
		object, _ := hex.DecodeString(columns[idColumn])
		files = append(files, File{Name: name, Mode: parseMode(columns[0]), Sparse: sparse, object: string(object)})
	}
	return files.normalized()
}

func parseMode(octal string) Mode {
	mode, _ := strconv.ParseUint(octal, 8, 32) // git printed it
	return Mode(mode)
}

// normalized keeps one entry for each name: a file in conflict has up to three.
func (files Files) normalized() Files {
	byName := func(a, b File) int { return strings.Compare(a.Name, b.Name) }
	if !slices.IsSortedFunc(files, byName) {
		slices.SortStableFunc(files, byName)
	}
	return slices.CompactFunc(files, func(a, b File) bool { return a.Name == b.Name })
}
