// Package pipeline joins the stages: files → records → live records → findings.
package pipeline

import (
	"slices"

	"twins/corpus"
	"twins/extract"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/resolve"
	"twins/internal/source"
	"twins/internal/topics"
	"twins/match"
)

// Options say which findings are wanted beyond the errors and warnings of every clone.
type Options = resolve.Options

// An Outcome is all that is known about one snapshot.
type Outcome struct {
	Files    *source.Files
	Facts    *facts.Set
	Findings []intent.Finding
}

// Run reads and judges a snapshot.
func Run(snapshot *corpus.Snapshot, options Options) *Outcome {
	files := source.New(snapshot)
	found := extract.Facts(files)
	resolve.Apply(files, found, options)

	find := match.Findings
	if options.Notes {
		find = match.Audit
	}
	findings := find(found.Records)
	if !options.Install {
		findings = slices.DeleteFunc(findings, func(f intent.Finding) bool { return f.Topic == topics.Install.Name })
	}
	return &Outcome{Files: files, Facts: found, Findings: findings}
}
