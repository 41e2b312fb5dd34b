package install

import (
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
)

const notOnPath = "twins is not on the path, so the hook would fail; put this program in a folder on PATH"

const notFound = "twins is neither in node_modules, nor in the virtual environment, nor on the path, so the hook would stop every commit"

// Hooks returns the pre-commit hooks that run the check, whoever put it there and by whatever way.
func Hooks(files *source.Files, found *facts.Set) []*facts.GitHook {
	var hooks []*facts.GitHook
	for _, config := range facts.All[*facts.HookConfig](found) {
		for _, hook := range config.Hooks {
			if hook.Repo != "" && hook.Name == hookName || runsCheck(hook.Script.Value) || runsCheck(files.Text(hook.File)) {
				hooks = append(hooks, hook)
			}
		}
	}
	for _, call := range facts.All[*facts.Invocation](found) {
		if call.Program == hookName && call.Has("check") {
			for _, hook := range call.Hooks {
				if !slices.Contains(hooks, hook) {
					hooks = append(hooks, hook)
				}
			}
		}
	}
	return slices.DeleteFunc(hooks, func(hook *facts.GitHook) bool { return hook.Stage != facts.PreCommit })
}

func runsCheck(script string) bool {
	for line := range strings.Lines(bare(script)) {
		if strings.HasPrefix(strings.TrimSpace(line), Command) {
			return true
		}
	}
	return false
}

// Holds reports whether a hook is one of the site's.
func (s Site) Holds(hook *facts.GitHook) bool {
	if _, isScript := s.form.(script); isScript {
		return path.Clean(hook.File) == s.Path
	}
	return hook.Manager == s.Manager
}

// Obstacles returns every reason why a commit in this clone would not run the check, and what to do about them.
func Obstacles(files *source.Files, found *facts.Set) []string {
	hooks := Hooks(files, found)
	var obstacles []string
	if len(hooks) == 0 {
		obstacles = append(obstacles, "the manager's settings, taken together, do not hold the check")
	}
	if !slices.ContainsFunc(hooks, (*facts.GitHook).Live) {
		for _, hook := range hooks {
			obstacles = append(obstacles, reasons(hook)...)
		}
	}
	// pre-commit builds its own copy for a hook that it takes from a repository.
	findsTwins := func(hook *facts.GitHook) bool {
		return hook.Repo != "" || isFound(files, source.Dir(source.Dir(hook.File)))
	}
	if len(hooks) > 0 && !slices.ContainsFunc(hooks, findsTwins) {
		obstacles = append(obstacles, notFound)
	}
	return obstacles
}

func reasons(hook *facts.GitHook) []string {
	var lines []string
	if hook.Off {
		lines = append(lines, hook.Place.String()+": the hook is switched off")
	}
	for _, fault := range hook.Faults {
		if fault.Kind != intent.Dead {
			continue
		}
		lines = append(lines, fault.Title)
		for _, reason := range fault.Reasons {
			lines = append(lines, reason.Place.String()+": "+reason.Text)
		}
		if fault.Help != "" {
			lines = append(lines, "help: "+fault.Help)
		}
	}
	return lines
}
