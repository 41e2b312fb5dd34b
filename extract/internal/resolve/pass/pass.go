// Package pass says what one step of resolving looks like.
package pass

import (
	"twins/internal/facts"
	"twins/internal/source"
)

// A Pass answers one question across files, by changing and adding records and facts.
type Pass struct {
	Name string
	Run  func(files *source.Files, found *facts.Set, options Options)
}

// Options say which costly or local answers are wanted.
type Options struct {
	// Notes asks for the work that only notes need, such as reading the log.
	Notes bool
	// Install asks for the faults of this clone and this machine, whose topic is "install".
	Install bool
	// Names asks for the identifiers that are gone, which takes a search of the code.
	Names bool
}
