package fix

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"twins/corpus"
	"twins/intent"
	"twins/internal/source"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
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

// Obstacles returns each of the reasons why the finding is left.
func (s Step) Obstacles() []error {
	if joined, ok := s.Obstacle.(interface{ Unwrap() []error }); ok {
		return xslices.Distinct(joined.Unwrap(), error.Error)
	}
	return []error{s.Obstacle}
}

// A Result lists the findings that were mended, in the order of the steps, and those that are left.
type Result struct {
	Mended, Left []Step
	// Copies are the lines that still have a version which was replaced elsewhere.
	Copies []Copy
	// Changes holds all that happened to each file, sorted by path.
	Changes []Change
}

// Run mends in rounds, until no plan is left that holds up. So a second run changes nothing.
// When the context ends, it stops between two steps.
func Run(ctx context.Context, job Job) (Result, error) {
	state, err := job.Check(job.Snapshot)
	if err != nil {
		return Result{}, err
	}
	r := &runner{Job: job, state: state, drafts: map[string]corpus.Draft{}, changes: map[string]Change{}, unwritable: map[string]error{}}
	for again := true; again; {
		r.Left = nil
		if again, err = r.round(ctx); err != nil {
			return Result{}, err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.changes)) {
		r.Changes = append(r.Changes, r.changes[name])
	}
	err = r.listCopies()
	return r.Result, err
}

type runner struct {
	Job
	Result
	state   State
	drafts  map[string]corpus.Draft
	changes map[string]Change
	// unwritable holds the reason by the ID of each finding whose files could not be written.
	unwritable map[string]error
}

// round tries all plans at once, so that the number of checks does not grow with the findings. It reports whether it wrote.
func (r *runner) round(ctx context.Context) (bool, error) {
	proven, err := r.provenSteps(r.plannedSteps())
	if err != nil || len(proven.steps) == 0 {
		return false, cmp.Or(context.Cause(ctx), err)
	}
	complete := true
	for _, together := range sharingFiles(proven.steps) {
		if ctx.Err() != nil {
			return false, fmt.Errorf("stopped after mending %s: %w", phrase.Count(len(r.Mended), "findings"), context.Cause(ctx))
		}
		if err := r.keep(together, proven.changes); err != nil {
			complete = false
			for _, step := range together {
				r.unwritable[step.Finding.ID()] = err
			}
		}
	}
	if r.state = proven.state; !complete {
		r.state, err = r.Check(r.Snapshot.With(maps.Clone(r.drafts)))
	}
	return true, err
}

// plannedSteps returns a step for each finding that has a plan.
func (r *runner) plannedSteps() []Step {
	var steps []Step
	copies := memoizedCopies(r.state.Files)
	for _, finding := range r.due() {
		plan, err := r.Plan(r.state.Files, finding)
		if err == nil {
			err = cmp.Or(r.unwritable[finding.ID()], describesAnotherFile(plan, copies))
		}
		if err == nil {
			steps = append(steps, Step{Finding: finding, Plan: plan})
		} else {
			r.Left = append(r.Left, Step{Finding: finding, Plan: plan, Obstacle: err})
		}
	}
	return steps
}

// due returns the findings to mend. All that differs from a named file about one rule becomes one finding,
// notes included, so that it moves together or not at all.
func (r *runner) due() []intent.Finding {
	type rule struct {
		topic intent.Topic
		facet intent.Facet
		path  string
	}
	var findings []intent.Finding
	joined := map[rule]int{}
	for _, finding := range r.state.Findings {
		named := slices.IndexFunc(finding.Places, func(c intent.Citation) bool { return c.Compared() && slices.Contains(r.From, c.Place.Path) })
		if r.Wanted != nil && !r.Wanted(finding) || named < 0 && finding.Severity == intent.Note && len(r.From) > 0 {
			continue
		}
		if named >= 0 {
			key := rule{finding.Topic, finding.Places[named].Facet, finding.Places[named].Place.Path}
			if at, ok := joined[key]; ok {
				findings[at].Places, findings[at].Keys = slices.Concat(findings[at].Places, finding.Places), slices.Concat(findings[at].Keys, finding.Keys)
				continue
			}
			joined[key] = len(findings)
		}
		findings = append(findings, finding)
	}
	return findings
}

// describesAnotherFile refuses to change prose whose version a config still has: the prose may be true of that one.
func describesAnotherFile(plan Plan, copies func(Version) []Copy) error {
	if plan.Truth == nil || plan.Truth.told() {
		return nil
	}
	for _, version := range plan.Outdated {
		for _, found := range copies(version) {
			if !markup.IsProse(found.Place.Path) {
				return fmt.Errorf("%s has %s %s too, and the text may be about that", found.Place, found.Subject, found.Number)
			}
		}
	}
	return nil
}

func drafted(drafts map[string]corpus.Draft, changes []Change) map[string]corpus.Draft {
	for _, change := range changes {
		drafts[change.Path] = corpus.Draft{Text: change.After, Executable: change.RunBit || drafts[change.Path].Executable}
	}
	return drafts
}

// sharingFiles groups the steps that have to be written together.
func sharingFiles(steps []Step) [][]Step {
	leader := map[string]string{}
	find := func(name string) string {
		for leader[name] != "" {
			name = leader[name]
		}
		return name
	}
	for _, step := range steps {
		for _, edit := range step.Plan.Edits {
			if a, b := find(step.Plan.Edits[0].Path), find(edit.Path); a != b {
				leader[b] = a
			}
		}
	}
	return xslices.GroupBy(steps, func(step Step) string { return find(step.Plan.Edits[0].Path) })
}

// keep writes steps, all or none.
func (r *runner) keep(steps []Step, byPath map[string]Change) error {
	var paths []string
	for _, step := range steps {
		paths = append(paths, step.Plan.Paths()...)
	}
	changes := xslices.Map(xslices.Set(paths), func(name string) Change { return byPath[name] })
	if !r.DryRun {
		if err := write(r.Snapshot, changes); err != nil {
			return err
		}
	}
	r.Mended = append(r.Mended, steps...)
	drafted(r.drafts, changes)
	for _, change := range changes {
		if earlier, ok := r.changes[change.Path]; ok {
			change.Before, change.RunBit = earlier.Before, earlier.RunBit || change.RunBit
		}
		r.changes[change.Path] = change
	}
	return nil
}
