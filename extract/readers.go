package extract

import (
	"slices"

	"twins/extract/internal/prose"
	"twins/extract/internal/reader"
)

// readers lists every format, one package a line. The slowest come first, so that the others
// run beside them.
func readers() []reader.Reader {
	return slices.Concat(
		prose.Readers(),
	)
}
