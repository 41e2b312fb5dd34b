package versions

import (
	"slices"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/tool/toolchain"
	"twins/internal/topics"
)

// fetchedTools returns the versions of the linters and package managers that commands fetch by name,
// as "go install", "uvx", "npx", "corepack prepare" and "docker run" do.
func fetchedTools(invocations []*facts.Invocation, all projects) []*facts.Claim {
	var claims []*facts.Claim
	for _, call := range invocations {
		if !fetches(call) || call.Optional || !runsHere(call) {
			continue
		}
		for _, word := range call.Args() {
			claim := toolchain.PackagePin(word.Text)
			if call.Program == "docker" {
				claim = toolchain.ImagePin(word.Text)
			}
			if claim == nil || !word.Known || claim.Topic != topics.ToolVersion.Name || claim.Ecosystem == facts.DotNet {
				continue
			}
			// A job may need a newer npm than the project does, in order to publish.
			if claim.Facet == "npm" || call.Task != nil && isTrial(call.Task.Name, "") {
				claim.ExcuseAs(topics.TrialJob)
			}
			claim.Source, claim.Layer, claim.Scope.Dir = facts.FromUse, call.Layer(), all.around(claim.Ecosystem, call.Dir).root()
			if call.Task != nil {
				claim.Layer = intent.Config
			}
			claims = append(claims, claim)
		}
	}
	return claims
}

func fetches(call *facts.Invocation) bool {
	switch call.Program {
	case "uvx", "npx", "pnpx", "bunx", "corepack":
		return true
	case "go", "uv", "pip", "pip3", "pipx", "npm", "pnpm", "yarn", "bun", "docker":
		return call.Has("install", "i", "add", "run", "dlx")
	}
	return false
}

// runsHere reports whether a command serves this repository: in a task, a hook, or a job that tries out no other versions.
func runsHere(call *facts.Invocation) bool {
	if call.Dir == facts.UnknownDir || source.Outside(call.Dir) || source.Foreign(call.Dir) {
		return false
	}
	return call.Task != nil || len(call.Hooks) > 0 || slices.ContainsFunc(call.Jobs, func(job *facts.Job) bool {
		return buildsThisRepository(job) && !isTrial(namesOf(job), "") &&
			!slices.ContainsFunc(job.Steps, func(step *facts.Step) bool { return len(step.Run) > 1 })
	})
}
