package check

import (
	"errors"
	"io/fs"

	"twins/corpus"
	"twins/internal/config"
	"twins/internal/config/baseline"
	"twins/internal/config/policy"
	"twins/internal/source"
)

// terms are what a project has decided about its findings.
type terms struct {
	settings *config.Config
	recorded baseline.Known
	// heeded returns the ignore comments that count.
	heeded func(*source.Files) policy.Ignores
}

// termsOf returns a state's own terms.
func termsOf(snapshot *corpus.Snapshot) (terms, error) {
	settings, err := config.Load(snapshot)
	if err != nil {
		return terms{}, err
	}
	recorded, _, err := Baseline(snapshot)
	return terms{settings, recorded, policy.IgnoresOf}, err
}

// Baseline returns the differences that a snapshot's baseline records, and the file's text, which is empty without one.
func Baseline(snapshot *corpus.Snapshot) (baseline.Known, string, error) {
	text, err := snapshot.Read(baseline.Path)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, "", err
	}
	known, err := baseline.Parse(text)
	return known, text, err
}
