package versions

import (
	"path"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/topics"
	"twins/normalize"
)

// sideProjects are the folders of projects that a guide at the top is hardly ever about.
var sideProjects = []string{"docs", "doc", "documentation", "website", "site", "www", "scripts", "tools", "hack", "benchmark", "benchmarks", "e2e", "test", "tests"}

// placeProse moves a claim to the project that its sentence is about. It returns false where that is none of them.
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
	isSettled := home != nil && len(r.governing(dir)) > 0
	if !isSettled && r.placeBelow(claim) {
		return true // In "Node 20 for the frontend", the purpose names that project and needs no excuse.
	}
	if claim.Qualified {
		claim.ExcuseAs(topics.OnePurpose)
	}
	if !isSettled {
		return home != nil || !isChoice(claim)
	}
	if r.excuseInWorkspace(claim); !r.disputed(claim, dir) || r.locksWith(claim, dir) {
		return true
	}
	// A guide at the top also speaks of the projects below, often without saying which.
	if other, ok := r.agreeingProject(claim); ok {
		claim.Scope.Dir = other
	} else if other, ok := r.installedPackage(claim); ok {
		claim.Scope.Dir = other
		r.excuseInWorkspace(claim)
	}
	return true
}

// placeBelow moves a claim from a folder that settles nothing to a project below it, and best to one that agrees.
func (r *rule) placeBelow(claim *facts.Claim) bool {
	below := xslices.Filter(r.dirsBelow(claim.Scope.Dir), func(dir string) bool { return r.project(dir) != nil })
	at := slices.IndexFunc(below, func(dir string) bool { return len(r.settled[dir]) > 0 && !r.disputed(claim, dir) })
	// Each project has its own tools, and the sentence may be about one that does not pin this one.
	unsure := claim.Topic == topics.ToolVersion.Name && slices.ContainsFunc(below, func(dir string) bool { return len(r.governing(dir)) == 0 })
	if at < 0 && !unsure {
		at = slices.IndexFunc(below, func(dir string) bool {
			return len(r.settled[dir]) > 0 && !slices.Contains(sideProjects, path.Base(dir))
		})
	}
	if at >= 0 {
		claim.Scope.Dir = below[at]
		r.excuseInWorkspace(claim)
	}
	return at >= 0
}

// installedPackage returns the project below a README that its readers are told to install.
func (r *rule) installedPackage(claim *facts.Claim) (string, bool) {
	for _, dir := range r.dirs {
		if len(claim.Installs) == 0 || r.ecosystem != facts.JavaScript || !normalize.Below(dir, claim.Scope.Dir) {
			continue
		}
		if slices.Contains(claim.Installs, r.files.Tree(source.Join(dir, "package.json")).Get("name").Str()) {
			return dir, true
		}
	}
	return "", false
}

// isAboutDocs reports whether a guide's name says that it is for those who write the manual.
func isAboutDocs(name string) bool {
	stem := strings.ToLower(source.Stem(name))
	last := stem[strings.LastIndexAny(stem, "-_.")+1:]
	return slices.Contains([]string{"docs", "documentation", "website"}, last) && strings.Contains(strings.ToLower(name), "contribut")
}

// agreeingProject returns a project below a claim's folder whose own files say the same.
func (r *rule) agreeingProject(claim *facts.Claim) (string, bool) {
	for _, dir := range r.dirsBelow(claim.Scope.Dir) {
		// Whoever works on a member of a workspace needs what the workspace does.
		p := r.project(dir)
		standsAlone := p != nil && (p.workspace == nil || claim.InReadme)
		if standsAlone && !slices.Contains(sideProjects, path.Base(dir)) &&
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
