package versions

import (
	"slices"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/topics"
	"twins/normalize"
)

// excuseSideJobs lets a job that builds the manual or only formats have a version of its own, unless the project has declared one.
func (r *rule) excuseSideJobs() {
	for _, claim := range r.claims {
		if claim.Layer == intent.CI && claim.Qualified && !slices.ContainsFunc(r.governing(claim.Scope.Dir), func(settled *facts.Claim) bool {
			return settled.Source != facts.FromUse && hasRole(settled, normalize.Pinned)
		}) {
			claim.ExcuseAs(topics.SideJob)
		}
	}
}

// excuseScripts marks the "npm run" of a text that installs nothing with npm.
func (r *rule) excuseScripts() {
	installs := map[string]bool{}
	for _, claim := range r.claims {
		if claim.Value == normalize.Choice("npm") && claim.Script == "" {
			installs[claim.Place.Path] = true
		}
	}
	for _, claim := range r.claims {
		if claim.Source == facts.FromProse && claim.Script != "" && claim.Value == normalize.Choice("npm") && !installs[claim.Place.Path] {
			claim.ExcuseAs(topics.ScriptsOnly)
		}
	}
}

// excuseInWorkspace marks a minimum that is written about a member of a workspace.
func (r *rule) excuseInWorkspace(claim *facts.Claim) {
	home := r.projects.around(r.ecosystem, claim.Scope.Dir)
	if home == nil || home.workspace == nil || !hasRole(claim, normalize.Supported) {
		return
	}
	if !slices.ContainsFunc(r.settled[home.Dir], func(own *facts.Claim) bool { return hasRole(own, normalize.Supported) }) {
		claim.ExcuseAs(topics.PackageUsers)
	} else if !normalize.Below(claim.Place.Path, home.Dir) {
		claim.ExcuseAs(topics.WholeWorkspace)
	}
}
