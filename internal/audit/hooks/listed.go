package hooks

import (
	"slices"

	"twins/internal/facts"
)

// Listed returns the repository's own hooks, each once for every stage at which its manager lists it.
func Listed(found *facts.Set) []*facts.GitHook {
	var listed []*facts.GitHook
	for _, config := range facts.All[*facts.HookConfig](found) {
		if !config.Governs {
			continue
		}
		for _, hook := range config.Hooks {
			if hook.Stage.Known() {
				listed = append(listed, hook)
			}
			if !hook.AnyStage {
				continue
			}
			for _, stage := range installedStages(config, found) {
				if stage != hook.Stage && manifestOf(hook).allows(stage) {
					again := *hook
					again.Stage = stage
					listed = append(listed, &again)
				}
			}
		}
	}
	return listed
}

func installedStages(config *facts.HookConfig, found *facts.Set) []facts.Stage {
	stages := slices.Clone(config.InstallStages)
	for _, stub := range facts.All[*facts.HookStub](found) {
		if stub.Manager == config.Manager && !slices.Contains(stages, stub.Stage) {
			stages = append(stages, stub.Stage)
		}
	}
	return stages
}
