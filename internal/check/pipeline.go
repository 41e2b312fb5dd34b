// Package check joins the stages: files → records → live records → findings.
package check

import (
	"slices"

	"twins/corpus"
	"twins/extract"
	"twins/intent"
	"twins/internal/config"
	"twins/internal/config/policy"
	"twins/internal/facts"
	"twins/internal/fix"
	"twins/internal/source"
	"twins/internal/topics"
	"twins/match"
)

// Options say which findings are wanted beyond the errors and warnings of every clone.
type Options = extract.Options

// An Outcome is all that is known about one snapshot.
type Outcome struct {
	Files    *source.Files
	Facts    *facts.Set
	Findings []intent.Finding
	// Stated holds the records before any excuse has had its effect on those in Facts.
	Stated []intent.Record
	// Reviewed is set once a model has judged the candidates.
	Reviewed bool
	// Parents are the commits that the snapshot was compared with.
	Parents []string
	// SimilarFunctions is only set by `twins code`, which has no facts. It returns the pairs that only a model could decide on.
	SimilarFunctions func() [][2]intent.Place
}

// Run reads and judges a snapshot. It fails where the project's configuration is faulty.
func Run(snapshot *corpus.Snapshot, options Options) (*Outcome, error) {
	settings, err := config.Load(snapshot)
	if err != nil {
		return nil, err
	}
	return run(terms{settings: settings, heeded: policy.IgnoresOf}, snapshot, options), nil
}

func run(t terms, snapshot *corpus.Snapshot, options Options) *Outcome {
	settings := t.settings
	needed := options
	needed.Notes = options.Notes || settings.RaisesNotes()
	outcome := judge(settings, snapshot, needed)

	if ignores := t.heeded(outcome.Files); len(ignores) > 0 {
		unused := ignores.Unused(outcome.Findings)
		if everything := (Options{Notes: true, Install: true, Names: true}); len(unused) > 0 && needed != everything {
			// The comment may speak of a finding that this run did not look for.
			unused = unused.Unused(judge(settings, snapshot, everything).Findings)
		}
		ignores.Withdraw(outcome.Facts.Records, outcome.Findings)
		outcome.Facts.Records = append(outcome.Facts.Records, ignores.Faults(unused)...)
		outcome.Findings = ignores.Filter(find(outcome.Facts.Records, needed))
	}
	outcome.Findings = slices.DeleteFunc(policy.Rate(settings, outcome.Findings), func(f intent.Finding) bool {
		return !options.Install && f.Topic == topics.Install.Name || !options.Notes && f.Severity == intent.Note
	})
	fix.Advertise(outcome.Files, outcome.Findings)
	return outcome
}

// judge finds all that there is to find, before the project's ignores and severities.
func judge(settings *config.Config, snapshot *corpus.Snapshot, options Options) *Outcome {
	files := source.Configured(snapshot, settings)
	found := extract.Facts(files, options)
	stated := policy.Records(files, found.Records)
	found.Records = match.Counted(stated)
	return &Outcome{Files: files, Facts: found, Stated: stated, Findings: find(found.Records, options)}
}

func find(records []intent.Record, options Options) []intent.Finding {
	if options.Notes {
		return match.Audit(records)
	}
	return match.Findings(records)
}
