package versions

import (
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/topics"
	"twins/normalize"
)

// sideProjects are the folders of projects that a guide at the top is hardly ever about.
var sideProjects = []string{"docs", "doc", "documentation", "website", "site", "www", "scripts", "tools", "hack", "benchmark", "benchmarks", "e2e", "test", "tests"}

// placeProse finds the project that a sentence is about, and the kindest reading of it.
// It returns false where the sentence is best left alone.
func (r *rule) placeProse(claim *facts.Claim) bool {
	dir := claim.Scope.Dir
	home := r.projects.around(r.ecosystem, dir)
	if isAboutDocs(claim.Place.Path) && (home == nil || !slices.Contains(sideProjects, path.Base(home.Dir))) {
		return false // What builds the manual need not be what builds the product.
	}
	if claim.InReadme && dir != "" {
		// The README of a mere part is a generator's, or is written for those who use the part.
		isProject := home != nil && home.Dir == dir
		if !isProject || isChoice(claim) && home.workspace != nil {
			return false
		}
	}
	if home != nil && len(r.governing(dir)) > 0 {
		r.readKindly(claim)
		if claim.Qualified {
			claim.Weaken()
		}
		// A guide at the top also speaks of the projects below, often without saying which.
		if other, ok := r.echo(claim); ok && r.disputed(claim, dir) && !r.locksWith(claim, dir) {
			claim.Scope.Dir = other
		}
		return true
	}

	candidates := slices.DeleteFunc(slices.Clone(r.dirs), func(below string) bool {
		return !isBelow(below, dir) || r.project(below) == nil || len(r.settled[below]) == 0
	})
	for _, candidate := range candidates {
		trial := *claim
		trial.Scope.Dir = candidate
		if r.readKindly(&trial); !r.disputed(&trial, candidate) {
			*claim = trial
			return true
		}
	}
	// Each project has its own tools, and the sentence may be about one that does not pin this one.
	unsure := claim.Topic == topics.ToolVersion.Name && slices.ContainsFunc(r.dirs, func(below string) bool {
		return isBelow(below, dir) && r.project(below) != nil && len(r.governing(below)) == 0
	})
	for _, candidate := range candidates {
		if !unsure && !slices.Contains(sideProjects, path.Base(candidate)) {
			claim.Scope.Dir = candidate
			r.readKindly(claim)
			return true
		}
	}
	if claim.Qualified {
		claim.Weaken()
	}
	return home != nil || !isChoice(claim)
}

// isAboutDocs reports whether a guide's name says that it is for those who write the manual.
func isAboutDocs(name string) bool {
	stem := strings.ToLower(strings.TrimSuffix(path.Base(name), path.Ext(name)))
	last := stem[strings.LastIndexAny(stem, "-_.")+1:]
	return slices.Contains([]string{"docs", "documentation", "website"}, last) && strings.Contains(strings.ToLower(name), "contribut")
}

// echo returns a project below a claim's folder whose own files say the same.
func (r *rule) echo(claim *facts.Claim) (string, bool) {
	for _, dir := range r.dirs {
		// Whoever works on a member of a workspace needs what the workspace does.
		p := r.project(dir)
		if p != nil && (p.workspace == nil || claim.InReadme) && isBelow(dir, claim.Scope.Dir) && !slices.Contains(sideProjects, path.Base(dir)) &&
			slices.ContainsFunc(r.settled[dir], func(own *facts.Claim) bool {
				return own.Source != facts.FromUse && !differ(own, claim) && (isChoice(claim) || startAlike(own, claim))
			}) {
			return dir, true
		}
	}
	return "", false
}

// locksWith reports whether a folder's own manifest or one of its lock files names a claim's package manager.
func (r *rule) locksWith(claim *facts.Claim, dir string) bool {
	return isChoice(claim) && slices.ContainsFunc(r.settled[dir], func(own *facts.Claim) bool {
		return own.Source == facts.FromManifest && !differ(own, claim)
	})
}

// readKindly weakens a claim that has a true reading beside its literal one.
func (r *rule) readKindly(claim *facts.Claim) {
	governing := r.governing(claim.Scope.Dir)
	matches := func(roles ...normalize.Role) bool {
		return slices.ContainsFunc(governing, func(settled *facts.Claim) bool {
			return startAlike(claim, settled) && slices.ContainsFunc(roles, func(role normalize.Role) bool { return hasRole(settled, role) })
		})
	}
	tooLow := slices.ContainsFunc(governing, func(settled *facts.Claim) bool {
		versions, _ := claim.Value.(normalize.Versions)
		return hasRole(settled, normalize.Supported) && len(versions.Beyond(settled.Value)) > 0
	})
	home := r.projects.around(r.ecosystem, claim.Scope.Dir)
	switch {
	case hasRole(claim, normalize.Pinned) && matches(normalize.Supported, normalize.Needed):
		// "Needs Node 20" is how many people write a minimum.
		claim.Weaken()
	case hasRole(claim, normalize.Pinned) && slices.ContainsFunc(governing, func(settled *facts.Claim) bool { return floats(settled, claim) }):
		// A list of the stack does not follow each update of a dependency.
		claim.Weaken()
	case hasRole(claim, normalize.Supported) && slices.ContainsFunc(governing, func(settled *facts.Claim) bool { return roundsDown(claim, settled) }):
		// "1.24.0 or later" names a release, and does not follow its patches.
		claim.Weaken()
	case hasRole(claim, normalize.Supported) && !tooLow && !matches(normalize.Supported) && r.developsOn(claim, governing):
		// Working on a library can take more than using it.
		claim.Weaken()
	case hasRole(claim, normalize.Supported) && !tooLow && !matches(normalize.Supported) && home != nil && home.workspace != nil &&
		!isBelow(claim.Place.Path, home.Dir):
		// The whole workspace can need more than one of its members does.
		claim.Weaken()
	case hasRole(claim, normalize.Supported) && home != nil && home.workspace != nil && !r.supports(home.Dir):
		// A package's README speaks to its users, and the workspace's range to its developers.
		claim.Weaken()
	}
}

// developsOn reports whether a minimum is the version that the project is developed with.
func (r *rule) developsOn(claim *facts.Claim, governing []*facts.Claim) bool {
	return slices.ContainsFunc(governing, func(settled *facts.Claim) bool {
		return startAlike(claim, settled) && (settled.Source != facts.FromUse || hasRole(settled, normalize.Pinned))
	})
}

func (r *rule) supports(dir string) bool {
	return slices.ContainsFunc(r.settled[dir], func(own *facts.Claim) bool { return hasRole(own, normalize.Supported) })
}

// roundsDown reports whether a claim starts at the first release of the minor version of which a later patch is required.
func roundsDown(claim, required *facts.Claim) bool {
	named, _ := claim.Value.(normalize.Versions)
	limit, _ := required.Value.(normalize.Versions)
	minor, isFirst := strings.CutSuffix(named.Lowest(), ".0")
	return isFirst && strings.Contains(minor, ".") && hasRole(required, normalize.Supported) &&
		!named.StartsWith(limit) && strings.HasPrefix(limit.Lowest(), minor+".")
}

// floats reports whether a dependency follows the major version that a claim names.
func floats(dependency, claim *facts.Claim) bool {
	major, _, _ := strings.Cut(claim.Value.String(), ".")
	return hasRole(dependency, normalize.Needed) && dependency.Strength != intent.Blocks && strings.HasPrefix(dependency.Value.String(), "^"+major+".")
}
