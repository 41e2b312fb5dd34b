package style

import (
	"slices"

	"twins/intent"
	"twins/internal/facts"
)

// noteChecks adds the runs in which a formatter fails a hook or a pipeline.
func (u *usage) noteChecks(found *facts.Set) {
	for _, r := range u.runs {
		if u.Layout.Strength != intent.Rewrites || r.Optional || !u.onlyChecks(r) {
			continue
		}
		for _, hook := range r.Hooks {
			found.Add(&facts.FormatCheck{Tool: u.Name, Dir: r.Dir, Layer: hook.Stage.Layer()})
		}
		if slices.ContainsFunc(r.Jobs, r.canFail) {
			found.Add(&facts.FormatCheck{Tool: u.Name, Dir: r.Dir, Layer: intent.CI})
		}
	}
}

func (u *usage) onlyChecks(r run) bool {
	return !r.Has("--write", "-w", "--fix", "--apply", "--apply-unsafe") && (u.Layout.ChecksUnlessTold || r.Has(u.Layout.CheckFlags...))
}

// canFail reports whether a job that leads to the run minds its failure.
func (r run) canFail(job *facts.Job) bool {
	return !job.Optional && !slices.ContainsFunc(job.Steps, func(step *facts.Step) bool {
		return step.Optional && step.Place.Holds(r.Place)
	})
}
