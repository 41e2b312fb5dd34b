package versions

import (
	"slices"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/topics"
	"twins/normalize"
)

// excuseOldestInCI takes a job on the lowest supported version for a test of that promise, and not
// for the version to work with. Like a matrix, it frees the project's other jobs too.
// No such promise is made about the tools that a project is built with.
func (r *rule) excuseOldestInCI() {
	inCI := slices.DeleteFunc(slices.Clone(r.claims), func(claim *facts.Claim) bool {
		return claim.Layer != intent.CI || claim.Topic == topics.ToolVersion.Name || !hasRole(claim, normalize.Pinned)
	})
	proving := map[string]bool{}
	for _, pin := range inCI {
		proving[pin.Scope.Dir] = proving[pin.Scope.Dir] || slices.ContainsFunc(r.governing(pin.Scope.Dir), func(settled *facts.Claim) bool {
			return hasRole(settled, normalize.Supported) && startAlike(pin, settled)
		})
	}
	for _, pin := range inCI {
		if proving[pin.Scope.Dir] {
			pin.Weaken()
		}
	}
}

// excuseSideJobs lets a job that builds the manual or only formats have a version of its own, unless the project has declared one.
func (r *rule) excuseSideJobs() {
	for _, claim := range r.claims {
		if claim.Layer == intent.CI && claim.Qualified && !slices.ContainsFunc(r.governing(claim.Scope.Dir), func(settled *facts.Claim) bool {
			return settled.Source != facts.FromUse && hasRole(settled, normalize.Pinned)
		}) {
			claim.Weaken()
		}
	}
}

// excuseKnownDifferences takes a minimum for a deliberate one, wherever it is stated, once a text
// names it together with the lower one of the manifest.
func (r *rule) excuseKnownDifferences() {
	for _, knowing := range r.claims {
		if !hasRole(knowing, normalize.Supported) || !slices.ContainsFunc(r.governing(knowing.Scope.Dir), func(settled *facts.Claim) bool {
			lower, _ := settled.Value.(normalize.Versions)
			return hasRole(settled, normalize.Supported) && len(lower.Beyond(knowing.Value)) > 0 && slices.Contains(knowing.Beside, lower.Lowest())
		}) {
			continue
		}
		for _, claim := range r.claims {
			if claim.Source == facts.FromProse && hasRole(claim, normalize.Supported) && startAlike(claim, knowing) {
				claim.Weaken()
			}
		}
	}
}

// triesMoreThanPromised reports whether a job tries a version below a minimum that only prose states.
// Such a minimum may be for those who develop, and the job for those who use.
func (r *rule) triesMoreThanPromised(claim *facts.Claim) bool {
	isRange := func(other *facts.Claim) bool { return hasRole(other, normalize.Supported) }
	return claim.Layer == intent.CI && hasRole(claim, normalize.Tested) && !slices.ContainsFunc(r.governing(claim.Scope.Dir), isRange) &&
		slices.ContainsFunc(r.claims, func(other *facts.Claim) bool {
			return other.Source == facts.FromProse && isRange(other) && differ(claim, other)
		})
}

// isSlip reports whether a text says "npm run" just once where another manager is in use.
// That works, and is how many people say "run the script".
func (r *rule) isSlip(claim *facts.Claim) bool {
	if claim.Script == "" || claim.Source != facts.FromProse || claim.Value != normalize.Choice("npm") || r.isLockedWith(claim, "npm") {
		return false
	}
	return r.disputed(claim, claim.Scope.Dir) && !slices.ContainsFunc(r.claims, func(other *facts.Claim) bool {
		return other != claim && other.Place.Path == claim.Place.Path && !differ(other, claim)
	})
}

// isOffered reports whether a command stands for any of several managers, of which the project's is one.
func (r *rule) isOffered(claim *facts.Claim) bool {
	return isChoice(claim) && !r.isLockedWith(claim, claim.Value.String()) &&
		slices.ContainsFunc(claim.Beside, func(manager string) bool { return r.isLockedWith(claim, manager) })
}

// isLockedWith reports whether a manifest or a lock file names a manager where a claim is made.
func (r *rule) isLockedWith(claim *facts.Claim, manager string) bool {
	return slices.ContainsFunc(r.governing(claim.Scope.Dir), func(settled *facts.Claim) bool {
		return settled.Source == facts.FromManifest && settled.Value == normalize.Choice(manager)
	})
}
