package versions

import (
	"maps"
	"slices"
	"sort"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/topics"
	"twins/normalize"
)

// A rule is the claims of one topic and facet.
type rule struct {
	files     *source.Files
	claims    []*facts.Claim
	projects  projects
	ecosystem facts.Ecosystem
	// settled holds the claims that are no prose, by folder.
	settled map[string][]*facts.Claim
	// dirs holds the sorted folders that have a project or a settled claim.
	dirs []string
	// scratch is room for working out exceptions, and shared holds the last of them.
	scratch, shared []string
}

func newRule(files *source.Files, claims []*facts.Claim, all projects) *rule {
	r := &rule{files: files, claims: claims, projects: all, ecosystem: claims[0].Ecosystem, settled: map[string][]*facts.Claim{}}
	for _, claim := range claims {
		isAside := claim.Copy || claim.Excuse == topics.ScriptsOnly || isBenchmark(claim.Scope.Dir)
		if claim.Source != facts.FromProse && !isAside {
			r.settled[claim.Scope.Dir] = append(r.settled[claim.Scope.Dir], claim)
		}
	}
	r.dirs = xslices.Set(slices.AppendSeq(all.dirs(r.ecosystem), maps.Keys(r.settled)))
	return r
}

func (r *rule) records() []intent.Record {
	type statement struct {
		path, value, root string
		strength          intent.Strength
	}
	var records []intent.Record
	copies := r.takeCopies()
	r.excuseSideJobs()
	r.claims = slices.DeleteFunc(r.claims, func(claim *facts.Claim) bool {
		isElsewhere := isBenchmark(claim.Scope.Dir) || claim.Source == facts.FromProse && !isPersonal(claim) && !r.placeProse(claim)
		if isElsewhere {
			claim.Excuse = topics.AnotherProject
			records = append(records, claim.Record)
		}
		return isElsewhere
	})
	r.excuseScripts()
	r.claims = append(r.claims, r.workspaceLocks()...)
	r.citeCopies(copies)
	seen := map[statement]bool{}
	for _, claim := range r.claims {
		// A file that calls the right manager fifty times has said so once.
		if root := r.projects.around(r.ecosystem, claim.Scope.Dir).root(); isChoice(claim) && r.prevails(claim, root) {
			said := statement{claim.Place.Path, claim.Value.String(), root, claim.Strength}
			if seen[said] {
				continue
			}
			seen[said] = true
		}
		claim.Scope.Except = r.exceptions(claim)
		records = append(records, claim.Record)
	}
	return records
}

// workspaceLocks finds the members that have another manager's lock file and are still worked on with the workspace's manager.
// It states the workspace's lock file for each, so that the member's own shows as the one to delete.
func (r *rule) workspaceLocks() []*facts.Claim {
	var repeated []*facts.Claim
	for _, own := range r.claims {
		member := r.project(own.Scope.Dir)
		if own.Origin != topics.LockFile || member == nil {
			continue
		}
		above := r.projects.above(member)
		if above == nil || !above.lists(member) {
			continue
		}
		for _, shared := range r.settled[above.Dir] {
			if shared.Origin == topics.LockFile && differ(shared, own) && slices.ContainsFunc(r.claims, func(use *facts.Claim) bool {
				return use.Source != facts.FromManifest && use.Scope.Dir == member.Dir && !differ(use, shared)
			}) && !r.locksWith(shared, member.Dir) {
				inMember := *shared
				inMember.Scope.Dir = member.Dir
				repeated = append(repeated, &inMember)
			}
		}
	}
	return repeated
}

// prevails reports whether a claim names the manager that most of a project's manifests and lock files do.
func (r *rule) prevails(claim *facts.Claim, dir string) bool {
	lead := 0
	for _, settled := range r.settled[dir] {
		switch {
		case settled.Source != facts.FromManifest:
		case differ(settled, claim):
			lead--
		default:
			lead++
		}
	}
	return lead >= 0
}

func (r *rule) project(dir string) *project { return r.projects[location{r.ecosystem, dir}] }

// exceptions returns the folders below a claim's own in which it does not hold.
// In a monorepo many claims except the same many folders, so they share one list.
func (r *rule) exceptions(claim *facts.Claim) []string {
	except := r.scratch[:0]
	// Where there is no project, a version manager's file can only be meant for those below.
	forAll := claim.Source == facts.FromSelector && r.projects.around(r.ecosystem, claim.Scope.Dir) == nil
	for _, dir := range r.dirsBelow(claim.Scope.Dir) {
		if len(except) > 0 && normalize.Below(dir, except[len(except)-1]) {
			continue
		}
		p := r.project(dir)
		apart := p != nil && !forAll && (p.workspace == nil || hasRole(claim, normalize.Tested))
		if apart && !isPersonal(claim) || slices.ContainsFunc(r.settled[dir], func(own *facts.Claim) bool { return replaces(own, claim) }) {
			except = append(except, dir)
		}
	}
	if r.scratch = except; len(except) == 0 {
		return nil
	}
	if !slices.Equal(except, r.shared) {
		r.shared = slices.Clip(slices.Clone(except))
	}
	return r.shared
}

// replaces reports whether a folder's own claim takes over from one that is made further up.
func replaces(own, outer *facts.Claim) bool {
	if own.Source == facts.FromUse {
		return false
	}
	if versions, ok := own.Value.(normalize.Versions); ok && versions.IsRange() {
		// An image of the workspace need not run each of its members.
		isImage := outer.Source == facts.FromUse && outer.Layer == intent.Config
		return !hasRole(outer, normalize.Pinned) || outer.Source == facts.FromProse || isImage
	}
	return !isChoice(own)
}

// governing returns the settled claims that hold in a folder.
func (r *rule) governing(dir string) []*facts.Claim {
	var claims []*facts.Claim
	for at := dir; ; at = source.Dir(at) {
		claims = append(claims, r.settled[at]...)
		if p := r.project(at); at == "" || p != nil && p.workspace == nil && r.projects.above(p) != nil {
			return claims
		}
	}
}

// disputed reports whether a claim differs from a settled one that holds in a folder, and repeats none of them.
func (r *rule) disputed(claim *facts.Claim, dir string) bool {
	governing := r.governing(dir)
	repeats := slices.ContainsFunc(governing, func(settled *facts.Claim) bool { return settled.Source != facts.FromUse && startAlike(claim, settled) })
	return !repeats && slices.ContainsFunc(governing, func(settled *facts.Claim) bool { return differ(claim, settled) })
}

// dirsBelow returns those of the sorted folders that lie in one.
func (r *rule) dirsBelow(parent string) []string {
	start := sort.SearchStrings(r.dirs, parent)
	alike := r.dirs[start:sort.SearchStrings(r.dirs, parent+"\xff")]
	return xslices.Filter(alike, func(dir string) bool { return normalize.Below(dir, parent) })
}
