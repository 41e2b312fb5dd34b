package git

import (
	"encoding/binary"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"twins/internal/support/textfile"
)

const maxIndexSize = 1 << 30

// The layout of an index entry, from gitformat-index(5).
const (
	sha1Size        = 20
	sha256Size      = 32
	indexHeaderSize = 12
	modeOffset      = 24
	objectOffset    = 40
	extendedFlag    = 0x4000
	sparseFlag      = 0x4000
	plannedFlag     = 0x2000
	maxNameLength   = 4096
)

// Index returns the tracked files, as they were at the first call. A plain folder has none.
// Callers must not change them.
func (r *Repo) Index() (Files, error) { return r.index() }

func (r *Repo) loadIndex() (Files, error) {
	if !r.Exists() {
		return nil, nil
	}
	return r.readIndex(filepath.Join(r.gitDir, "index"))
}

// Staged returns the files of the commit that is being made. For `git commit -a` or a commit of named paths,
// git shows these to a hook in an index of their own.
func (r *Repo) Staged() (Files, error) {
	if !r.Exists() {
		return nil, ErrNoRepository
	}
	files, err := r.readIndex(r.stagedIndex())
	return slices.DeleteFunc(files, func(f File) bool { return f.planned }), err
}

func (r *Repo) stagedIndex() string {
	if path := os.Getenv("GIT_INDEX_FILE"); path != "" {
		return joinUnlessAbs(r.Top, path)
	}
	return filepath.Join(r.gitDir, "index")
}

func (r *Repo) readIndex(path string) (Files, error) {
	data, err := textfile.ReadRaw(path, maxIndexSize)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, &fs.PathError{Op: "read", Path: r.Name(path), Err: err}
	}
	idSize := sha1Size
	if format, _ := r.Config().Get("extensions.objectFormat"); format.Value == "sha256" {
		idSize = sha256Size
	}
	if files, ok := parseIndex(data, idSize); ok {
		return files, nil
	}
	// A split or sparse index, or a damaged one: git can read the former and explain the latter.
	out, err := r.runOn(path, runTimeout, "ls-files", "--stage", "-t", "-z")
	return parseListing(out, 1), err
}

// parseIndex reads versions 2 to 4 of the format. It fails where the entries alone do not tell the whole story.
func parseIndex(data string, idSize int) (Files, bool) {
	if len(data) < indexHeaderSize+idSize || !strings.HasPrefix(data, "DIRC") {
		return nil, false
	}
	version, count := uint32At(data, 4), int64(uint32At(data, 8))
	if version < 2 || version > 4 || count > int64(len(data)/objectOffset) {
		return nil, false
	}
	p := indexParser{rest: data[indexHeaderSize : len(data)-idSize], idSize: idSize, compressed: version == 4}
	files := make(Files, count)
	for i := range files {
		if !p.entry(&files[i]) || files[i].Mode == sparseDir {
			return nil, false
		}
	}
	return files.normalized(), p.onlyOptionalExtensions()
}

type indexParser struct {
	rest       string
	idSize     int
	compressed bool
	previous   string
}

func (p *indexParser) entry(f *File) bool {
	flagsOffset := objectOffset + p.idSize
	if len(p.rest) < flagsOffset+4 {
		return false
	}
	f.Mode, f.object = Mode(uint32At(p.rest, modeOffset)), p.rest[objectOffset:flagsOffset]
	pos := flagsOffset + 2
	if flags := uint32At(p.rest, flagsOffset); flags>>16&extendedFlag != 0 {
		f.planned, f.Sparse = flags&plannedFlag != 0, flags&sparseFlag != 0
		pos += 2
	}
	shared := ""
	if p.compressed {
		dropped, size := varint(p.rest[pos:])
		if size == 0 || dropped > len(p.previous) {
			return false
		}
		shared, pos = p.previous[:len(p.previous)-dropped], pos+size
	}
	name, _, _ := strings.Cut(p.rest[pos:], "\x00")
	end := pos + len(name) + 1
	if !p.compressed {
		end = (end + 7) &^ 7
	}
	if end > len(p.rest) || len(shared)+len(name) > maxNameLength {
		return false
	}
	f.Name = shared + name
	p.previous, p.rest = f.Name, p.rest[end:]
	return true
}

// onlyOptionalExtensions reports whether all that follows the entries may be passed over, which a capital letter says.
func (p *indexParser) onlyOptionalExtensions() bool {
	for len(p.rest) >= 8 {
		size := int64(uint32At(p.rest, 4))
		if p.rest[0] < 'A' || p.rest[0] > 'Z' || size > int64(len(p.rest)-8) {
			return false
		}
		p.rest = p.rest[8+size:]
	}
	return p.rest == ""
}

func uint32At(data string, offset int) uint32 {
	return binary.BigEndian.Uint32([]byte(data[offset : offset+4]))
}

// varint reads git's own variable-length number, up to the two bytes that a name's length needs. A size of 0 is failure.
func varint(data string) (value, size int) {
	switch {
	case len(data) >= 1 && data[0] < 0x80:
		return int(data[0]), 1
	case len(data) >= 2 && data[1] < 0x80:
		return (int(data[0]&0x7f)+1)<<7 | int(data[1]), 2
	}
	return 0, 0
}
