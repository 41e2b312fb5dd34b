package runtimes

import (
	"path"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/tool/toolchain"
	"twins/internal/topics"
)

// A marker is a file of which only the name counts.
type marker struct {
	name    string
	project facts.Project
	manager string
}

var markers = []marker{
	{"package-lock.json", facts.Project{Ecosystem: facts.JavaScript, Locked: true}, "npm"},
	{"npm-shrinkwrap.json", facts.Project{Ecosystem: facts.JavaScript, Locked: true}, ""}, // published for the package's users
	{"pnpm-lock.yaml", facts.Project{Ecosystem: facts.JavaScript, Locked: true}, "pnpm"},
	{"yarn.lock", facts.Project{Ecosystem: facts.JavaScript, Locked: true}, "yarn"},
	{"bun.lock", facts.Project{Ecosystem: facts.JavaScript, Locked: true}, "bun"},
	{"bun.lockb", facts.Project{Ecosystem: facts.JavaScript, Locked: true}, "bun"},
	{"uv.lock", facts.Project{Ecosystem: facts.Python, Locked: true}, ""},
	{"poetry.lock", facts.Project{Ecosystem: facts.Python, Locked: true}, ""},
	{"Pipfile", facts.Project{Ecosystem: facts.Python}, ""},
	{"requirements.txt", facts.Project{Ecosystem: facts.Python}, ""},
}

func markerPatterns() []string {
	return xslices.Map(markers, func(m marker) string { return "**/" + m.name })
}

func readMarkers(files *source.Files, selected []string, out *facts.Set) {
	for _, name := range selected {
		for _, marker := range markers {
			if marker.name != path.Base(name) {
				continue
			}
			project := marker.project
			project.Dir = source.Dir(name)
			out.Add(&project)
			if project.Ecosystem == facts.Python && project.Locked {
				readLockedLinters(files, name, out)
			}
			if marker.manager != "" && files.Exists(source.Join(project.Dir, "package.json")) {
				claim := toolchain.ManagerClaim(marker.manager, intent.TopOf(name))
				claim.Scope.Dir, claim.Origin = project.Dir, topics.LockFile
				out.Add(claim)
			}
		}
	}
}
