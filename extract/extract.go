// Package extract turns the files of a snapshot into records.
package extract

import (
	"twins/corpus"
	"twins/intent"
	"twins/internal/policy"
	"twins/internal/resolve"
	"twins/internal/source"
)

// Records returns every rule that the snapshot states, each with the reasons why it is not live,
// and all that could not be worked out. It runs nothing from the snapshot and writes nothing.
//
// It heeds what the project's configuration excludes and declares. Ignore comments, severities and the
// baseline are about findings, and only package twins applies them.
func Records(snapshot *corpus.Snapshot) ([]intent.Record, []intent.Skip) {
	files := source.New(snapshot)
	found := resolve.Facts(files, Formats(), resolve.Options{})
	return policy.Records(files, found.Records), files.Skipped()
}
