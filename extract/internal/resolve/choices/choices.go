// Package choices sets what prose says of the project's tools, their options and its main branch
// against what the other files show. It reads a config only where prose speaks of it.
package choices

import (
	"twins/extract/internal/resolve/pass"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/topics"
	"twins/normalize"
)

// Pass needs the invocations and the documents' markup.
var Pass = pass.Pass{Name: "tools, options and branches", Needs: pass.Calls, Run: run}

func run(files *source.Files, found *facts.Set, _ pass.Options) {
	checkRivals(files, found)
	stateOptions(files, found)
	stateTrunk(found)
}

// stateTrunk states the name of the main branch where the triggers of all workflows know one name, and prose gives the other.
func stateTrunk(found *facts.Set) {
	var trunk facts.Text
	for _, job := range facts.All[*facts.Job](found) {
		for _, branch := range job.Branches {
			switch {
			case !topics.IsTrunk(branch.Value):
			case trunk.Value == "":
				trunk = branch
			case trunk.Value != branch.Value:
				return
			}
		}
	}
	var strays []intent.Record
	for _, mention := range facts.All[*facts.TrunkMention](found) {
		if trunk.Value != "" && mention.Value.String() != trunk.Value && mention.Document.FrameAt(mention.Place.Span).InForce() {
			strays = append(strays, mention.Record)
		}
	}
	if len(strays) > 0 {
		found.State(append(strays, intent.Record{
			Topic: topics.BaseBranch.Name, Facet: topics.Trunk, Value: normalize.Choice(trunk.Value), Place: trunk.Place(), Layer: intent.CI, Owner: intent.Team,
		})...)
	}
}
