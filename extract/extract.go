// Package extract turns the files of a snapshot into records.
package extract

import (
	"twins/corpus"
	"twins/extract/internal/prose"
	"twins/extract/internal/reader"
	"twins/extract/internal/resolve"
	"twins/intent"
	"twins/internal/config/policy"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/parallel"
)

// Records returns every rule that the snapshot states, each with the reasons why it is not live,
// and all that could not be worked out. It runs nothing from the snapshot and writes nothing.
//
// It heeds what the project's configuration excludes and declares. Ignore comments, severities and the
// baseline are about findings, and only package twins applies them.
func Records(snapshot *corpus.Snapshot) ([]intent.Record, []intent.Skip) {
	files := source.New(snapshot)
	found := Facts(files, Options{})
	return policy.Records(files, found.Records), files.Skipped()
}

// Options say which costly or local answers are wanted.
type Options = resolve.Options

// Read returns what each file states by itself.
func Read(files *source.Files) *facts.Set { return reader.RunAll(files, readers()) }

// Facts returns what the files state by themselves and together: readers first, then resolve.
func Facts(files *source.Files, options Options) *facts.Set {
	go files.History() // git reads it while the files are being read
	var stated, wired *facts.Set
	parallel.Do(
		func() { stated = reader.RunAll(files, prose.Readers()) },
		func() { wired = resolve.Wiring(files, reader.RunAll(files, configReaders()), options) },
	)
	return resolve.Facts(files, facts.Join(stated, wired), options)
}

// IsRecord reports whether a path names a page that states no rule of today: a changelog, a plan, a report or the like.
func IsRecord(name string) bool { return prose.IsRecord(name) }
