// Package reader says what the reader of a format looks like.
package reader

import (
	"twins/internal/facts"
	"twins/internal/source"
)

// A Reader turns the files of one format into records and facts. It sets Read or ReadAll.
type Reader struct {
	// Name is what the manual calls the format, such as "commitlint".
	Name string
	// Files holds the patterns of [source.Files.Select].
	Files []string

	// Read is called for each selected file, on all cores.
	Read func(file *source.File, out *facts.Set)
	// ReadAll is called once, even where no file was selected. It suits a tool that looks at
	// several files to find its config, and files of which only the name counts.
	ReadAll func(files *source.Files, selected []string, out *facts.Set)
}

// Run applies the reader to a snapshot.
func (r Reader) Run(files *source.Files, out *facts.Set) {
	selected := files.Select(r.Files...)
	if r.ReadAll == nil {
		files.ReadEach(selected, out, r.Read)
		return
	}
	files.Guard(r.Name, func() { r.ReadAll(files, selected, out) })
}

// RunAll reads the files of each format by themselves, before anything is resolved.
func RunAll(files *source.Files, readers []Reader) *facts.Set {
	found := &facts.Set{}
	source.Gather(len(readers), found, func(i int, out *facts.Set) { readers[i].Run(files, out) })
	found.Records = files.Bounded(found.Records)
	return found
}
