package extract

import (
	"slices"

	"twins/extract/internal/agentsettings"
	"twins/extract/internal/ci"
	"twins/extract/internal/commit"
	"twins/extract/internal/configs"
	"twins/extract/internal/coverage"
	"twins/extract/internal/githooks"
	"twins/extract/internal/prose"
	"twins/extract/internal/reader"
	"twins/extract/internal/runtimes"
	"twins/extract/internal/startup"
	"twins/extract/internal/style"
	"twins/extract/internal/tasks"
	"twins/internal/sealed"
	"twins/internal/source"
)

// A Format is a kind of file that rules are read from.
type Format struct {
	box

	// Name is what the manual calls the format, such as "commitlint".
	Name string
}

type box = sealed.Box[source.Reader]

// Formats lists the formats that [Records] reads.
func Formats() []Format {
	all := readers()
	formats := make([]Format, len(all))
	for i := range all {
		formats[i] = Format{sealed.New(source.Reader{Run: all[i].Run, Prose: all[i].Prose}), all[i].Name}
	}
	return formats
}

// readers lists every format, one package a line. The slowest come first, so that the others
// run beside them.
func readers() []reader.Reader {
	return slices.Concat(
		prose.Readers(),
		ci.Readers(),
		tasks.Readers(),
		githooks.Readers(),
		runtimes.Readers(),
		commit.Readers(),
		startup.Readers(),
		agentsettings.Readers(),
		style.Readers(),
		coverage.Readers(),
		configs.Readers(),
	)
}
