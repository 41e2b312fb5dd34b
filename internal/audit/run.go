package audit

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"twins/corpus"
	"twins/internal/audit/history"
	"twins/internal/audit/hooks"
	"twins/internal/audit/measure"
	"twins/internal/check"
)

// A Request says what to audit, and how far.
type Request struct {
	corpus.Options

	// Install asks for the faults of this clone.
	Install bool
	// Files stand in for the staged change.
	Files []string
	// History, where it is set, has the log read and is told of the progress.
	History history.Progress
	// Measure, where it is set, has the hooks run. Its Change is filled in.
	Measure *measure.Options
}

// Judge reads and judges a repository, a home directory or both. The caller closes the outcome's files.
func (r Request) Judge() (*check.Outcome, error) {
	r.HomeOnly = isSameFolder(r.Dir, r.Home)
	if r.HomeOnly && (r.Measure != nil || len(r.Files) > 0) {
		return nil, errors.New("--measure and --files are about a repository's hooks, and only a home directory was named")
	}
	snapshot, err := corpus.Open(r.Options)
	if err != nil {
		return nil, err
	}
	return check.Run(snapshot, r.Wanted())
}

// Wanted returns the options with which [Request.Judge] runs the pipeline.
func (r Request) Wanted() check.Options {
	return check.Options{Notes: true, Names: true, Install: r.Install && !isSameFolder(r.Dir, r.Home)}
}

// Audit draws up the audit of what [Request.Judge] gave. Unless it is to measure, it runs none of the repository's programs.
func (r Request) Audit(ctx context.Context, outcome *check.Outcome) (*Audit, error) {
	change, err := r.change(outcome)
	if err != nil {
		return nil, err
	}
	a := newAudit(outcome, change)
	a.Name = filepath.Base(outcome.Files.Root())
	if r.History != nil {
		if a.History, err = r.history(outcome); err != nil {
			return nil, err
		}
	}
	if r.Measure != nil {
		options := *r.Measure
		options.Change = change
		if a.Bill.Time, err = measure.Hooks(ctx, outcome.Files, outcome.Facts, options); err != nil {
			return nil, err
		}
	}
	return a, nil
}

func isSameFolder(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

func (r Request) change(outcome *check.Outcome) (hooks.Change, error) {
	switch repo := outcome.Files.Git(); {
	case len(r.Files) > 0:
		return hooks.Named(repo, r.Files)
	case len(hooks.Listed(outcome.Facts)) > 0:
		return hooks.Staged(repo), nil
	}
	return hooks.Change{}, nil
}

// history leaves the home directory out of the old states, since only today's is known.
func (r Request) history(outcome *check.Outcome) (*history.History, error) {
	work, err := corpus.Open(corpus.Options{Dir: r.Dir, ConfigFile: r.ConfigFile})
	if err != nil {
		return nil, err
	}
	defer work.Close()
	return history.Read(work, outcome.Files.Snapshot, outcome.Findings, r.History)
}
