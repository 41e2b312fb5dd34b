package fix

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"twins/corpus"
	"twins/intent"
	"twins/internal/source"
	"twins/internal/topics"
	"twins/normalize"
)

// A State is what a check makes of a snapshot.
type State struct {
	Files    *source.Files
	Records  []intent.Record
	Findings []intent.Finding
}

// A Job is one run over a repository.
type Job struct {
	Options

	Snapshot *corpus.Snapshot
	Check    func(*corpus.Snapshot) (State, error)
	// Wanted selects the findings to mend. Nil takes all.
	Wanted func(intent.Finding) bool
	// DryRun writes nothing.
	DryRun bool
}

// A Step is a finding and what became of it.
type Step struct {
	Finding intent.Finding
	Plan    Plan
	// Obstacle is why the finding is left, or nil where it is mended.
	Obstacle error
}

// A Result lists the findings that were mended, in the order of the steps, and those that are left.
type Result struct {
	Mended, Left []Step
	// Changes holds all that happened to each file, sorted by path.
	Changes []Change
}

// Run mends one finding at a time, until no plan is left that holds up. So a second run changes nothing.
func Run(job Job) (Result, error) {
	state, err := job.Check(job.Snapshot)
	if err != nil {
		return Result{}, err
	}
	r := &runner{Job: job, state: state, drafts: map[string]corpus.Draft{}, changes: map[string]Change{}}
	var result Result
	for progress := true; progress; {
		progress, result.Left = false, nil
		for _, finding := range r.state.Findings {
			// An earlier step may have moved or mended it.
			at := slices.IndexFunc(r.state.Findings, func(f intent.Finding) bool { return f.ID() == finding.ID() })
			if at < 0 || job.Wanted != nil && !job.Wanted(finding) {
				continue
			}
			step := Step{Finding: r.state.Findings[at]}
			if step.Plan, step.Obstacle = r.mend(step.Finding); step.Obstacle != nil {
				result.Left = append(result.Left, step)
			} else {
				progress, result.Mended = true, append(result.Mended, step)
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.changes)) {
		result.Changes = append(result.Changes, r.changes[name])
	}
	return result, nil
}

type runner struct {
	Job

	state   State
	drafts  map[string]corpus.Draft
	changes map[string]Change
}

func (r *runner) mend(finding intent.Finding) (Plan, error) {
	plan, err := r.Plan(r.state.Files, finding)
	if err != nil {
		return Plan{}, err
	}
	changes, err := plan.changes(r.state.Files)
	if err != nil {
		return Plan{}, err
	}
	drafts := maps.Clone(r.drafts)
	for _, change := range changes {
		drafts[change.Path] = corpus.Draft{Text: change.After, Executable: change.RunBit || drafts[change.Path].Executable}
	}
	next, err := r.Check(r.Snapshot.With(drafts))
	if err == nil {
		err = verify(finding, r.state, next)
	}
	if err != nil {
		return Plan{}, fmt.Errorf("the change was tried and dropped: %w", err)
	}
	if !r.DryRun {
		if err := write(r.Snapshot, changes); err != nil {
			return Plan{}, err
		}
	}
	r.state, r.drafts = next, drafts
	for _, change := range changes {
		if earlier, ok := r.changes[change.Path]; ok {
			change.Before, change.RunBit = earlier.Before, earlier.RunBit || change.RunBit
		}
		r.changes[change.Path] = change
	}
	return plan, nil
}

// verify accepts a step that ends its finding and starts none, and not because something can no longer be read.
func verify(mended intent.Finding, before, after State) error {
	if skip, ok := newlyBroken(before.Files.Skipped(), after.Files.Skipped()); ok {
		return errors.New("it would break " + skip.String())
	}
	known := map[intent.Key]bool{}
	for _, finding := range before.Findings {
		if finding.ID() != mended.ID() {
			for _, key := range finding.Keys {
				known[key] = true
			}
		}
	}
	for _, finding := range after.Findings {
		if slices.ContainsFunc(finding.Keys, func(key intent.Key) bool { return !known[key] }) {
			return fmt.Errorf("afterwards, %s (%s)", finding.Title, finding.Places[0].Place)
		}
	}
	if len(after.Findings) >= len(before.Findings) {
		return errors.New("the finding stays")
	}
	if mended.Topic == topics.Prose.Name {
		return nil // Sentences only have records while they differ.
	}
	for _, cited := range mended.Places {
		if cited.Value != nil && len(cited.Tokens) > 0 && !normalize.GivesExamples(cited.Value) && !after.states(cited.Record) {
			return errors.New(cited.Place.Path + " would no longer be understood")
		}
	}
	return nil
}

func newlyBroken(before, after []intent.Skip) (intent.Skip, bool) {
	for _, skip := range after {
		if skip.Broken && !slices.ContainsFunc(before, func(old intent.Skip) bool { return old.Broken && old.Path == skip.Path }) {
			return skip, true
		}
	}
	return intent.Skip{}, false
}

// states reports whether a record's file still says something about its rule.
func (s State) states(old intent.Record) bool {
	return slices.ContainsFunc(s.Records, func(r intent.Record) bool {
		return r.Value != nil && r.Topic == old.Topic && r.Place.Path == old.Place.Path
	})
}
