package runtimes

import (
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/tool/toolchain"
	"twins/normalize"
)

func readGoMod(file *source.File, out *facts.Set) {
	isWorkspace := file.Name() == "go.work"
	project := &facts.Project{Ecosystem: facts.Go, Dir: file.Dir()}
	out.Add(project)
	role := normalize.Supported
	if isWorkspace && file.Files.Exists(file.Resolve("go.mod")) {
		// A workspace needs what its most demanding module does.
		role = normalize.Needed
	}
	c := claimant{file, out, facts.FromManifest, file.Dir()}
	for words := range lines(file) {
		if last := words[len(words)-1].Value; isWorkspace && (len(words) == 1 || words[0].Value == "use") {
			project.Members = append(project.Members, last)
		}
		if len(words) < 2 {
			continue
		}
		switch words[0].Value {
		case "go":
			if minimum, ok := normalize.Minimum(words[1].Value); ok {
				c.add(enforced(toolchain.Go.Claim(minimum.As(role), words[1])), spanOf(words[:2]))
			}
		case "toolchain":
			// Any newer toolchain is used as it is, so the line pins nothing.
			if version, ok := normalize.Pin(strings.TrimPrefix(words[1].Value, "go")); ok {
				c.add(toolchain.Go.Claim(version.As(normalize.Tested), words[1]), spanOf(words[:2]))
			}
		}
	}
}
