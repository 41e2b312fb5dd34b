package match

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/support/xslices"
	"twins/internal/topics"
	"twins/normalize"
)

func versionsOf(r *intent.Record) normalize.Versions {
	versions, _ := r.Value.(normalize.Versions)
	return versions
}

func hasRole(r *intent.Record, role normalize.Role) bool {
	versions, ok := r.Value.(normalize.Versions)
	return ok && versions.Role == role
}

func isSupportedRange(r *intent.Record) bool { return hasRole(r, normalize.Supported) }

func startAlike(a, b *intent.Record) bool { return versionsOf(a).StartsWith(versionsOf(b)) }

// isWritten reports whether a record is the project's prose, and names versions in a role.
func isWritten(r *intent.Record, role normalize.Role) bool {
	return r.Layer == intent.Prose && r.Owner != intent.User && hasRole(r, role)
}

// isDeclared tells a manifest or a version file from what merely uses a version.
func isDeclared(r *intent.Record) bool { return r.Layer == intent.Config && !topics.OnlyImages(*r) }

// testsOldest holds for all jobs of a project once one pins the lowest supported version, as a matrix would.
// No such promise is made about the tools that a project is built with.
func testsOldest(r *intent.Record, w *weighing) bool {
	isJob := func(job *intent.Record) bool {
		return job.Layer == intent.CI && hasRole(job, normalize.Pinned) && job.Scope.Dir == r.Scope.Dir
	}
	return isJob(r) && r.Topic != topics.ToolVersion.Name && w.setting(r, func(supported *intent.Record) bool {
		isOldest := func(job *intent.Record) bool { return isJob(job) && startAlike(job, supported) }
		return isSupportedRange(supported) && (isOldest(r) || w.around(r, isOldest))
	})
}

func repeatsMinimum(r *intent.Record, w *weighing) bool {
	return isWritten(r, normalize.Pinned) && w.setting(r, func(other *intent.Record) bool {
		return versionsOf(other).IsRange() && startAlike(r, other)
	})
}

func namesFloatingDependency(r *intent.Record, w *weighing) bool {
	return isWritten(r, normalize.Pinned) && w.setting(r, func(dependency *intent.Record) bool {
		major, _, _ := strings.Cut(r.Value.String(), ".")
		floats := hasRole(dependency, normalize.Needed) && dependency.Strength != intent.Blocks
		return floats && strings.HasPrefix(dependency.Value.String(), "^"+major+".")
	})
}

func namesFirstRelease(r *intent.Record, w *weighing) bool {
	if !isWritten(r, normalize.Supported) {
		return false
	}
	minor, isFirst := strings.CutSuffix(versionsOf(r).Lowest(), ".0")
	return isFirst && strings.Contains(minor, ".") && w.setting(r, func(required *intent.Record) bool {
		return isSupportedRange(required) && !startAlike(r, required) && strings.HasPrefix(versionsOf(required).Lowest(), minor+".")
	})
}

// asksForMore reports whether prose gives a minimum that is neither the manifest's nor below it.
func asksForMore(r *intent.Record, w *weighing) bool {
	return isWritten(r, normalize.Supported) && !w.setting(r, func(other *intent.Record) bool {
		return isSupportedRange(other) && (startAlike(r, other) || len(versionsOf(r).Beyond(other.Value)) > 0)
	})
}

func namesWorkingVersion(r *intent.Record, w *weighing) bool {
	return asksForMore(r, w) && w.setting(r, func(other *intent.Record) bool {
		return startAlike(r, other) && (isDeclared(other) || hasRole(other, normalize.Pinned))
	})
}

func speaksOfWorkspace(r *intent.Record, w *weighing) bool {
	return r.Excuse == topics.WholeWorkspace && asksForMore(r, w)
}

// isKnownToBeHigher holds for a minimum, wherever it is written, once one text names it together with the manifest's lower one.
func isKnownToBeHigher(r *intent.Record, w *weighing) bool {
	knows := func(text *intent.Record) bool {
		return len(text.Beside) > 0 && isSupportedRange(text) && startAlike(text, r) && w.setting(text, func(lower *intent.Record) bool {
			return isSupportedRange(lower) && len(versionsOf(lower).Beyond(text.Value)) > 0 && slices.Contains(text.Beside, versionsOf(lower).Lowest())
		})
	}
	return isWritten(r, normalize.Supported) && (knows(r) || w.around(r, knows))
}

func triesMoreThanPromised(r *intent.Record, w *weighing) bool {
	return r.Layer == intent.CI && hasRole(r, normalize.Tested) && !w.setting(r, isSupportedRange) &&
		w.around(r, func(text *intent.Record) bool { return isSupportedRange(text) && !normalize.Agree(r.Value, text.Value) })
}

// isLockedWith reports whether a manifest or a lock file names one of some managers where a record is stated.
func (w *weighing) isLockedWith(r *intent.Record, managers ...string) bool {
	return w.setting(r, func(other *intent.Record) bool {
		return isDeclared(other) && slices.Contains(managers, other.Value.String())
	})
}

func isOneOfAChoice(r *intent.Record, w *weighing) bool {
	return r.Topic == topics.PackageManager.Name && len(r.Beside) > 0 && !w.isLockedWith(r, r.Value.String()) && w.isLockedWith(r, r.Beside...)
}

func runsScriptsOnly(r *intent.Record, w *weighing) bool {
	return r.Excuse == topics.ScriptsOnly && !w.isLockedWith(r, r.Value.String()) &&
		w.setting(r, func(other *intent.Record) bool { return other.Value != r.Value })
}

// isBetweenSupportedPins leaves linters out, since two versions of one refuse different code.
func (d difference) isBetweenSupportedPins(rule []*stance) bool {
	isPlainPin := func(s *stance) bool { return s.pin() != "" && !s.Tied }
	if !isPlainPin(d.offers) || !isPlainPin(d.lacks) || d.offers.Topic == topics.ToolVersion.Name {
		return false
	}
	ranges := xslices.Filter(rule, func(s *stance) bool {
		return versionsOf(&s.Record).IsRange() && s.Scope.Overlaps(d.offers.Scope) && s.Scope.Overlaps(d.lacks.Scope)
	})
	isExceeded := func(s *stance) bool {
		return len(d.offers.value.Beyond(s.value))+len(d.lacks.value.Beyond(s.value)) > 0
	}
	areJobs := d.offers.Layer == intent.CI && d.lacks.Layer == intent.CI
	mayDiffer := len(ranges) > 0 || areJobs
	return mayDiffer && !slices.ContainsFunc(ranges, isExceeded) && !d.offers.hasLeft(d.lacks) && !d.lacks.hasLeft(d.offers)
}

// isRoutineUpdate reports whether two statements name one release. A tool's minor updates change what it does,
// so only a text may trail those.
func (d difference) isRoutineUpdate([]*stance) bool {
	a, b := d.offers, d.lacks
	// On a developer's machine Go fetches a later patch, which an image or a job may be set up to refuse.
	isGoPatch := b.Topic == topics.RuntimeGo.Name && (isWritten(&b.Record, normalize.Supported) || isDeclared(&a.Record) && a.pin() != "" && !a.Tied)
	mayTrail := isWritten(&a.Record, normalize.Pinned) || isWritten(&b.Record, normalize.Pinned) || isGoPatch
	// pnpm's action refuses to start where its version differs from the manifest's at all.
	isPlainPin := func(s *stance) bool { return s.pin() != "" && !s.Tied && s.Facet != "pnpm" }
	areTexts, arePlainPins := a.Layer == intent.Prose && b.Layer == intent.Prose, isPlainPin(a) && isPlainPin(b)
	if areTexts || !mayTrail && !arePlainPins {
		return false
	}
	// Most languages count their releases in the second number, and so does all that is below version 1.
	parts := 2
	if (a.Topic == topics.RuntimeNode.Name || a.Topic == topics.ToolVersion.Name && mayTrail) && !strings.HasPrefix(versionsOf(&a.Record).Lowest(), "0.") {
		parts = 1
	}
	release := func(s *stance) string { return normalize.FirstParts(versionsOf(&s.Record).Lowest(), parts) }
	// Go fetches the patch that go.mod asks for by itself.
	return release(a) == release(b) && (!d.refused() || a.Topic == topics.RuntimeGo.Name)
}

// isHigherMinimum holds where a text rules out versions that something else allows, and allows none that is ruled out.
func (d difference) isHigherMinimum([]*stance) bool {
	text, other := d.lacks, d.offers
	isStricter := isWritten(&text.Record, normalize.Supported) && other.pin() == "" && !d.Exclusive
	return isStricter && other.Layer != intent.Prose && text.lastEdit() != nil && !text.hasLeft(other) && !other.hasLeft(text)
}
