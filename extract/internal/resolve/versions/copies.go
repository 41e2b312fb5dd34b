package versions

import (
	"slices"

	"twins/internal/facts"
	"twins/internal/support/xslices"
	"twins/internal/topics"
	"twins/normalize"
)

// takeCopies takes the claims that only repeat a version out of the rule.
func (r *rule) takeCopies() []*facts.Claim {
	copies := xslices.Filter(r.claims, func(claim *facts.Claim) bool { return claim.Copy && !isBenchmark(claim.Scope.Dir) })
	r.claims = xslices.Without(r.claims, func(claim *facts.Claim) bool { return claim.Copy })
	return copies
}

// citeCopies puts back each copy that is wrong in the same way as some claim, so that one pass mends them all.
// A config's copy that is wrong by itself is a note.
func (r *rule) citeCopies(copies []*facts.Claim) {
	if len(copies) == 0 {
		return
	}
	wrong := xslices.Filter(r.claims, r.isTooLow)
	for _, claim := range copies {
		switch {
		case !r.isTooLow(claim):
		case slices.ContainsFunc(wrong, func(other *facts.Claim) bool { return other.Scope.Dir == claim.Scope.Dir && startAlike(other, claim) }):
			r.claims = append(r.claims, claim)
		case claim.Source != facts.FromProse:
			claim.Excuse = topics.OlderTarget
			r.claims = append(r.claims, claim)
		}
	}
}

// isTooLow reports whether a claim allows a version that its project does not support.
func (r *rule) isTooLow(claim *facts.Claim) bool {
	versions, _ := likelyValue(claim).(normalize.Versions)
	return slices.ContainsFunc(r.governing(claim.Scope.Dir), func(settled *facts.Claim) bool {
		return hasRole(settled, normalize.Supported) && len(versions.Beyond(settled.Value)) > 0
	})
}
