package git

import (
	"fmt"
	"os"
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
)

// A File is one entry of the index or of a commit.
type File struct {
	Name string
	Mode Mode
	// Sparse marks a file that a sparse checkout may leave out of the work tree.
	Sparse bool

	id string
}

// ID returns the name of the object that holds the file's content.
func (f File) ID() string { return f.id }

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

// Tree returns the files of a commit.
func (r *Repo) Tree(commit string) (Files, error) {
	out, err := r.Run("ls-tree", "-r", "-z", "--full-tree", "--end-of-options", commit)
	var files Files
	for line := range strings.SplitSeq(out, "\x00") {
		if head, name, ok := strings.Cut(line, "\t"); ok {
			files = append(files, fileOf(name, head[:len("100644")], head[strings.LastIndexByte(head, ' ')+1:]))
		}
	}
	return files, err
}

func fileOf(name, octalMode, id string) File {
	mode, _ := strconv.ParseUint(octalMode, 8, 32) // git printed it
	return File{Name: name, Mode: Mode(mode), id: id}
}

// Staged returns the files of the commit that is being made. For `git commit -a` or a commit of named paths,
// git shows these to a hook in an index of their own.
func (r *Repo) Staged() (Files, error) { return r.stagedAgainst(r.emptyTree) }

// StagedChanges returns the files in which [Repo.Staged] differs from HEAD. A file that goes has no mode.
// It fails before the first commit.
func (r *Repo) StagedChanges() (Files, error) { return r.stagedAgainst("HEAD") }

// stagedAgainst asks diff-index, since ls-files does not tell what `git add -N` has only announced.
func (r *Repo) stagedAgainst(tree string) (Files, error) {
	out, err := r.runOn(os.Getenv("GIT_INDEX_FILE"), runTimeout, "diff-index", "--cached", "--raw", "-z", "--no-renames",
		"--no-abbrev", "--ignore-submodules=dirty", "--ita-invisible-in-index", tree, "--")
	var files Files
	for fields := strings.Split(out, "\x00"); len(fields) > 2; fields = fields[2:] {
		if strings.HasSuffix(fields[0], "U") {
			return nil, fmt.Errorf("%s has a merge conflict; resolve it and stage the file", fields[1])
		}
		files = append(files, changedFile(fields[0], fields[1]))
	}
	return files, err
}

// changedFile reads the later side of a line of a raw diff: ":MODE MODE ID ID STATUS".
func changedFile(head, name string) File {
	columns := strings.Fields(head)
	return fileOf(name, columns[1], columns[3])
}

// FilesWith returns the tracked text files that hold a string on the disk.
func (r *Repo) FilesWith(text string) []string {
	out, _ := r.Run("grep", "-l", "-z", "-I", "-F", "--no-textconv", "--no-color", "-e", text) // It fails where there are none.
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}
