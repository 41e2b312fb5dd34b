package githooks

import (
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/git"
	"twins/internal/source"
)

func scriptPatterns() []string {
	return []string{"**/pre-*", "**/post-*", "**/commit-msg*", "**/prepare-commit-msg*"}
}

// readScripts makes one config of each folder that holds scripts named after stages.
func readScripts(files *source.Files, selected []string, out *facts.Set) {
	folders := map[string]*facts.HookConfig{}
	for _, name := range selected {
		dir := source.Dir(name)
		stage, suffixed := strings.CutSuffix(path.Base(name), ".sh")
		if !facts.Stage(stage).Known() || !mayHoldHooks(dir) {
			continue
		}
		file, ok := files.Open(name)
		if !ok {
			continue
		}
		hook := scriptHook(file, facts.Stage(stage))
		hook.Assumed = suffixed
		if path.Base(dir) == ".husky" {
			hook.Manager = facts.Husky
		}
		if folders[dir] == nil {
			folders[dir] = &facts.HookConfig{Manager: hook.Manager, Path: dir, Place: hook.Place}
			out.Add(folders[dir])
		}
		folders[dir].Hooks = append(folders[dir].Hooks, hook)
	}
}

// mayHoldHooks rules out generated stubs, and agents' folders, whose hooks git does not run.
func mayHoldHooks(dir string) bool {
	return !slices.ContainsFunc(strings.Split(dir, "/"), func(name string) bool {
		return slices.Contains([]string{"_", ".claude", ".codex", ".cursor", ".gemini", ".agents", "skills"}, name)
	})
}

func scriptHook(file *source.File, stage facts.Stage) *facts.GitHook {
	return &facts.GitHook{Manager: facts.PlainGit, Stage: stage, Name: file.Name(), Place: file.Top(), File: file.Path}
}

// readClone reads what git would run here, and is not tracked.
func readClone(files *source.Files, _ []string, out *facts.Set) {
	repo := files.Git()
	if !repo.Exists() {
		return
	}
	dir, _ := repo.HooksDir()
	own := &facts.HookConfig{Manager: facts.PlainGit, Path: dir}
	for _, name := range files.List(dir) {
		stage := facts.Stage(path.Base(name))
		if !stage.Known() {
			continue
		}
		info, _ := files.Stat(name)
		text, err := files.Read(name)
		if err != nil {
			// A compiled hook is no bad input.
			files.Skip(intent.Skip{Path: name, Reason: "the installed hook cannot be read"})
			continue
		}
		stub := &facts.HookStub{Stage: stage, Path: name, Manager: writerOf(name, text), Executable: info.Executable, Text: text}
		out.Add(stub)
		if stub.Manager != facts.PlainGit || info.Tracked && !strings.HasPrefix(name, ".git/") || isCopy(files, stub) {
			continue
		}
		if file, ok := files.Open(name); ok {
			own.Place, own.Hooks = file.Top(), append(own.Hooks, scriptHook(file, stage))
		}
	}
	if len(own.Hooks) > 0 {
		out.Add(own)
	}
	if configured := configHooks(repo.Config()); len(configured) > 0 {
		out.Add(&facts.HookConfig{Manager: facts.GitConfig, Path: configured[0].Place.Path, Place: configured[0].Place, Hooks: configured})
	}
}

// isCopy reports whether an installed hook is the same as a tracked script, which then speaks for both.
func isCopy(files *source.Files, stub *facts.HookStub) bool {
	return slices.ContainsFunc(files.Select("**/"+string(stub.Stage), "**/"+string(stub.Stage)+".sh"), func(name string) bool {
		text, err := files.Read(name)
		return err == nil && text == stub.Text && mayHoldHooks(source.Dir(name))
	})
}

// writerOf tells by its text which manager installed a hook.
func writerOf(name, text string) facts.HookManager {
	switch dir := source.Dir(name); {
	case strings.Contains(text, "call_lefthook"):
		return facts.Lefthook
	case strings.Contains(text, "hook-impl") && strings.Contains(text, "--hook-type"):
		return facts.PreCommitFramework
	case strings.Contains(text, "SKIP_SIMPLE_GIT_HOOKS"):
		return facts.SimpleGitHooks
	case path.Base(dir) == "_" || path.Base(dir) == ".husky":
		return facts.Husky
	case strings.Contains(text, "# husky"):
		return facts.Husky4
	default:
		return facts.PlainGit
	}
}

// configHooks returns the hooks that are defined by hook.NAME.event and hook.NAME.command.
func configHooks(config git.Config) []*facts.GitHook {
	var hooks []*facts.GitHook
	for _, event := range config {
		section, isEvent := strings.CutSuffix(event.Key, ".event")
		name, isHook := strings.CutPrefix(section, "hook.")
		if !isEvent || !isHook || !facts.Stage(event.Value).Known() {
			continue
		}
		if command, ok := config.Get(section + ".command"); ok {
			place := command.Place()
			hooks = append(hooks, &facts.GitHook{
				Manager: facts.GitConfig, Stage: facts.Stage(event.Value), Name: name, Place: place,
				Script: facts.Script{Text: facts.Implied(command.Value, place)}, Off: !config.Bool(section+".enabled", true),
			})
		}
	}
	return hooks
}
