package fix

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"twins/intent"
	"twins/internal/support/xslices"
)

// A trial is steps that hold together, with what they do to the files and what a check then finds.
type trial struct {
	steps   []Step
	changes map[string]Change
	state   State
}

// provenSteps checks the repository with all steps made, and drops those that fail until the rest hold.
func (r *runner) provenSteps(steps []Step) (trial, error) {
	for len(steps) > 0 {
		steps = r.apart(steps)
		changes, err := changesOf(steps, r.state.Files)
		if err != nil {
			return trial{}, err
		}
		next, err := r.Check(r.Snapshot.With(drafted(maps.Clone(r.drafts), slices.Collect(maps.Values(changes)))))
		failures := slices.Repeat([]error{err}, len(steps))
		if err == nil {
			failures = verify(steps, r.state, next)
		}
		if errors.Join(failures...) == nil {
			return trial{steps, changes, next}, nil
		}
		var holding []Step
		for i, step := range steps {
			if failures[i] != nil {
				step = r.widened(step, failures[i])
			}
			if step.Obstacle == nil {
				holding = append(holding, step)
			} else {
				r.Left = append(r.Left, step)
			}
		}
		steps = holding
	}
	return trial{}, nil
}

// widened plans a failed step again with the twins that only its trial has brought out: those that agreed with
// a follower, and so have to move with it. Any other failure becomes the step's obstacle.
func (r *runner) widened(step Step, failure error) Step {
	started, _ := errors.AsType[startedError](failure)
	further := xslices.Without(started.Places, func(c intent.Citation) bool { return cites(step.Finding, c.Place.Path) })
	if len(further) == 0 || started.Topic != step.Finding.Topic || step.Plan.Truth == nil || !step.Plan.Truth.told() {
		step.Obstacle = fmt.Errorf("the change was tried and dropped: %w", failure)
		return step
	}
	step.Finding.Places = slices.Concat(step.Finding.Places, further)
	step.Plan, step.Obstacle = r.Plan(r.state.Files, step.Finding)
	return step
}

// apart returns the steps that do not get in each other's way. The others wait for the next round.
func (r *runner) apart(steps []Step) []Step {
	taken := map[string][]Edit{}
	return slices.DeleteFunc(steps, func(step Step) bool {
		if slices.ContainsFunc(step.Plan.Edits, func(e Edit) bool { return slices.ContainsFunc(taken[e.Path], e.meets) }) {
			r.Left = append(r.Left, Step{Finding: step.Finding, Obstacle: errors.New("it shares its text with another finding")})
			return true
		}
		for _, edit := range step.Plan.Edits {
			taken[edit.Path] = append(taken[edit.Path], edit)
		}
		return false
	})
}
