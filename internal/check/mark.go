package check

import (
	"slices"

	"twins/corpus"
	"twins/intent"
	"twins/internal/config"
	"twins/internal/config/baseline"
	"twins/internal/config/policy"
	"twins/internal/source"
)

// A Mark is what was accepted at one moment. Later states are judged on its terms, so whoever changes
// the files cannot change the terms too: a new setting, ignore comment or baseline entry hides nothing.
type Mark struct {
	// Config is the text of the configuration.
	Config string `json:"config"`
	// Extended holds the files that it extends.
	Extended []config.Source `json:"extended,omitempty"`
	// Ignores holds the wording of each ignore comment.
	Ignores []string     `json:"ignores"`
	Known   []intent.Key `json:"known"`
	// Broken holds the paths of the files that were bad input already.
	Broken []string `json:"broken"`
}

// MarkOf judges a snapshot on its own terms, and accepts all that it finds.
func MarkOf(snapshot *corpus.Snapshot) (Mark, *Outcome, error) {
	outcome, err := Run(snapshot, Options{})
	if err != nil {
		return Mark{}, nil, err
	}
	mark := Mark{Ignores: policy.IgnoresOf(outcome.Files).Wordings(), Known: baseline.Of(outcome.Findings).Without(nil)}
	if sources := outcome.Files.Config.Sources; len(sources) > 0 {
		mark.Extended, mark.Config = sources[:len(sources)-1], sources[len(sources)-1].Text
	}
	for _, skip := range outcome.Files.Skipped() {
		if skip.Broken {
			mark.Broken = append(mark.Broken, skip.Path)
		}
	}
	return mark, outcome, nil
}

// A Progress is a later state as seen from a [Mark].
type Progress struct {
	*Outcome

	// New holds the findings that have started or widened.
	New []intent.Finding
	// Broken holds the files that have become bad input, and so may hide findings.
	Broken []intent.Skip
	// Unheeded counts the ignore comments that have been added.
	Unheeded int
}

// Compare judges the state after. The state before, which was marked, only tells which files have moved.
func (m Mark) Compare(before, after *corpus.Snapshot) (Progress, error) {
	settings, err := config.Merge(append(slices.Clip(m.Extended), config.Source{Path: config.Path, Text: m.Config})...)
	if err != nil {
		return Progress{}, err
	}
	var progress Progress
	progress.Outcome = run(terms{settings: settings, heeded: func(files *source.Files) policy.Ignores {
		all := policy.IgnoresOf(files)
		heeded := all.Among(m.Ignores)
		progress.Unheeded = len(all) - len(heeded)
		return heeded
	}}, after, Options{})

	known := baseline.Known{}
	for _, key := range m.Known {
		known.Add(key)
	}
	progress.New = baseline.New(progress.Findings, knownFrom(known, before, progress.Outcome))
	for _, skip := range progress.Files.Skipped() {
		if skip.Broken && !slices.Contains(m.Broken, skip.Path) {
			progress.Broken = append(progress.Broken, skip)
		}
	}
	return progress, nil
}
