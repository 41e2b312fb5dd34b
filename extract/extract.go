// Package extract turns the files of a snapshot into records.
package extract

import (
	"twins/corpus"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/resolve"
	"twins/internal/source"
)

// Records returns every rule that the snapshot states, each with the reasons why it is not live,
// and all that could not be worked out. It runs nothing from the snapshot and writes nothing.
func Records(snapshot *corpus.Snapshot) ([]intent.Record, []intent.Skip) {
	files := source.New(snapshot)
	found := Facts(files)
	resolve.Apply(files, found, resolve.Options{})
	return found.Records, files.Skipped()
}

// Facts reads each file by itself, before anything is resolved. It serves the twins command:
// its types are internal, so other programs cannot call it and use [Records].
func Facts(files *source.Files) *facts.Set {
	all := readers()
	found := &facts.Set{}
	source.Gather(len(all), found, func(i int, out *facts.Set) { all[i].Run(files, out) })
	return found
}
