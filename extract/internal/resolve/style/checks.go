package style

import (
	"slices"

	"twins/intent"
	"twins/internal/facts"
)

// noteChecks adds the runs in which a formatter fails a hook or a pipeline.
func (u *usage) noteChecks(found *facts.Set) {
	for _, r := range u.runs {
		if u.strength != intent.Rewrites || r.Optional || !u.onlyChecks(r) {
			continue
		}
		for _, hook := range r.Hooks {
			found.Add(&facts.FormatCheck{Tool: u.name, Dir: r.Dir, Layer: hook.Stage.Layer()})
		}
		if slices.ContainsFunc(r.Jobs, r.canFail) {
			found.Add(&facts.FormatCheck{Tool: u.name, Dir: r.Dir, Layer: intent.CI})
		}
	}
}

func (t *tool) onlyChecks(r run) bool {
	switch {
	case r.Has("--write", "-w", "--fix", "--apply", "--apply-unsafe"):
		return false
	case t.name == facts.Biome: // it writes only when it is told to
		return true
	case t.name == facts.Prettier && r.Has("-l"), t.name == facts.RuffFormat && r.Has("--diff"):
		return true
	}
	return r.Has("--check", "--check-only", "--list-different") || r.Has("-c") && !slices.Contains(t.tuning, "-c")
}

// canFail reports whether a job that leads to the run minds its failure.
func (r run) canFail(job *facts.Job) bool {
	return !job.Optional && !slices.ContainsFunc(job.Steps, func(step *facts.Step) bool {
		return step.Optional && step.Place.Path == r.Place.Path && step.Place.Start <= r.Place.Start && r.Place.Start < step.Place.End
	})
}
