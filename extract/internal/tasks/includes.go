package tasks

import (
	"slices"

	"twins/internal/facts"
	"twins/internal/source"
)

// maxIncludes bounds the files that one manifest brings in.
const maxIncludes = 64

// includes follows the references of one manifest to other files.
type includes struct {
	files    *source.Files
	manifest *facts.TaskFile
	seen     []string
}

func newIncludes(file *source.File, manifest *facts.TaskFile) *includes {
	return &includes{files: file.Files, manifest: manifest, seen: []string{file.Path}}
}

// follow reads the files that a path or a glob names. Where one is out of reach, the manifest may have any task.
func (in *includes) follow(pattern string, read func(*source.File)) {
	names := []string{pattern}
	if !in.files.Exists(pattern) {
		names = in.files.Select(pattern)
	}
	in.manifest.Open = in.manifest.Open || len(names) == 0
	for _, name := range names {
		if slices.Contains(in.seen, name) {
			in.manifest.Patterns = append(in.manifest.Patterns, "*:*") // Task gives a file's tasks a second namespace
			continue
		}
		in.seen = append(in.seen, name)
		if file, ok := in.files.Open(name); ok && len(in.seen) <= maxIncludes {
			read(file)
		} else {
			in.manifest.Open = true
		}
	}
}
