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
)

func readers() []reader.Reader { return append(prose.Readers(), configReaders()...) }

// configReaders lists every format but prose, one package a line. The slowest come first, so that the others
// run beside them.
func configReaders() []reader.Reader {
	return slices.Concat(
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
