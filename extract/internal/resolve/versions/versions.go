// Package versions works out which project each claim about a version or a package manager is
// about, and states it as a record. Separate projects of one repository may differ.
package versions

import (
	"slices"
	"strings"

	"twins/extract/internal/resolve/pass"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/normalize"
)

// Pass turns the claims into records, with scopes of their own.
var Pass = pass.Pass{Name: "versions and package managers", Needs: pass.Calls | pass.Scopes, Gives: pass.VersionRules, Run: run}

func run(files *source.Files, found *facts.Set, _ pass.Options) {
	projects := newProjects(found)
	claims := slices.Concat(facts.All[*facts.Claim](found), automationClaims(found, projects))
	claims = slices.DeleteFunc(claims, func(claim *facts.Claim) bool { return !projects.fits(claim) })
	claims = append(claims, lockFloors(files, claims, projects)...)
	markTies(files, facts.All[*facts.Document](found), claims)

	for _, same := range xslices.GroupBy(claims, ruleOf) {
		found.State(newRule(files, same, projects).records()...)
	}
}

func ruleOf(claim *facts.Claim) string { return string(claim.Topic) + " " + string(claim.Facet) }

func differ(a, b *facts.Claim) bool { return !normalize.Agree(likelyValue(a), likelyValue(b)) }

// likelyValue returns a claim's value as it will be counted if its excuse stands.
func likelyValue(claim *facts.Claim) normalize.Value {
	if versions, ok := claim.Value.(normalize.Versions); ok && claim.Excuse != "" {
		return versions.Loosened()
	}
	return claim.Value
}

func hasRole(claim *facts.Claim, role normalize.Role) bool {
	versions, ok := likelyValue(claim).(normalize.Versions)
	return ok && versions.Role == role
}

func isChoice(claim *facts.Claim) bool {
	_, ok := claim.Value.(normalize.Choice)
	return ok
}

// startAlike reports whether two claims name versions that start at the same one.
func startAlike(a, b *facts.Claim) bool {
	x, isVersion := a.Value.(normalize.Versions)
	y, _ := b.Value.(normalize.Versions)
	return isVersion && x.StartsWith(y)
}

func isPersonal(claim *facts.Claim) bool { return claim.Owner == intent.User }

// isBenchmark reports whether a folder measures the product, which is often done under several tools.
func isBenchmark(dir string) bool {
	return strings.HasPrefix(dir, "bench") || strings.Contains(dir, "/bench")
}
