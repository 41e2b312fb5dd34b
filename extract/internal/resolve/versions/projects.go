package versions

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"twins/internal/facts"
	"twins/internal/source"
)

type location struct {
	ecosystem facts.Ecosystem
	dir       string
}

// A project is all that is known of one folder with a manifest.
type project struct {
	facts.Project

	scripts []*facts.Task
	// workspace is the project that builds this one along with itself, if any.
	workspace *project
}

type projects map[location]*project

func newProjects(found *facts.Set) projects {
	all := projects{}
	for _, reported := range facts.All[*facts.Project](found) {
		at := location{reported.Ecosystem, reported.Dir}
		if all[at] == nil {
			all[at] = &project{Project: facts.Project{Ecosystem: reported.Ecosystem, Dir: reported.Dir}}
		}
		all[at].Locked = all[at].Locked || reported.Locked
		all[at].Members = append(all[at].Members, reported.Members...)
	}
	for _, file := range facts.All[*facts.TaskFile](found) {
		if p := all[location{facts.JavaScript, file.Dir}]; p != nil && file.Runner == facts.PackageScripts {
			p.scripts = file.Tasks
		}
	}
	for _, p := range all {
		for above := all.above(p); above != nil && p.workspace == nil && !p.Locked; above = all.above(above) {
			if above.lists(p) {
				p.workspace = above
			}
		}
	}
	return all
}

// around returns the nearest project that holds a folder, or nil.
func (all projects) around(ecosystem facts.Ecosystem, dir string) *project {
	for ; ; dir = source.Dir(dir) {
		if p := all[location{ecosystem, dir}]; p != nil || dir == "" {
			return p
		}
	}
}

func (all projects) above(p *project) *project {
	if p.Dir == "" {
		return nil
	}
	return all.around(p.Ecosystem, source.Dir(p.Dir))
}

// dirs returns the sorted folders of an ecosystem's projects.
func (all projects) dirs(ecosystem facts.Ecosystem) []string {
	var dirs []string
	for at := range all {
		if at.ecosystem == ecosystem {
			dirs = append(dirs, at.dir)
		}
	}
	slices.Sort(dirs)
	return dirs
}

// fits reports whether a claim that runs a script is about a project that has the script.
// Where its own folder has no manifest, the claim moves to the only project that does.
func (all projects) fits(claim *facts.Claim) bool {
	if claim.Script == "" {
		return true
	}
	if home := all.around(claim.Ecosystem, claim.Scope.Dir); home != nil {
		return home.hasScript(claim.Script) || home.workspace.hasScript(claim.Script)
	}
	dirs := slices.DeleteFunc(all.dirs(claim.Ecosystem), func(dir string) bool {
		return !all[location{claim.Ecosystem, dir}].hasScript(claim.Script)
	})
	if len(dirs) != 1 || isPersonal(claim) {
		return false
	}
	claim.Scope.Dir = dirs[0]
	return true
}

// root returns the folder in which the project's dependencies are installed.
func (p *project) root() string {
	switch {
	case p == nil:
		return ""
	case p.workspace != nil:
		return p.workspace.Dir
	}
	return p.Dir
}

func (p *project) hasScript(name string) bool {
	return p != nil && slices.ContainsFunc(p.scripts, func(task *facts.Task) bool { return task.Name == name })
}

func (p *project) lists(member *project) bool {
	listed := false
	for _, pattern := range p.Members {
		glob, excluded := strings.CutPrefix(pattern, "!")
		if doublestar.MatchUnvalidated(path.Join(p.Dir, glob), member.Dir) {
			if excluded {
				return false
			}
			listed = true
		}
	}
	return listed
}
