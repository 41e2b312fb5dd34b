package liveness

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/tool"
	"twins/internal/topics"
)

// checkClone reports why the hooks of a config, which would work elsewhere, do not run in this clone.
func (p *project) checkClone(config *facts.HookConfig) {
	hooks := slices.DeleteFunc(active(config), func(hook *facts.GitHook) bool {
		isAtNoStage := hook.Assumed && (hook.File != "" || !slices.Contains(config.InstallStages, hook.Stage))
		return !hook.Live() || isAtNoStage || isSecondary(config, hook)
	})
	var causes []obstacle
	afflicted := map[obstacle][]*facts.GitHook{}
	for _, hook := range hooks {
		for _, cause := range p.obstacles(config, hook) {
			causes, afflicted[cause] = xslices.AppendNew(causes, cause), append(afflicted[cause], hook)
		}
	}
	fault := intent.Fault{Topic: topics.Install.Name, Subject: string(config.Manager)}
	for _, cause := range causes {
		text := strings.ReplaceAll(cause.text, stagesMark, phrase.List(xslices.As[string](stagesOf(afflicted[cause]))))
		fault.Title, fault.Help = fmt.Sprintf("hooks in %s do not run in this clone", config.Path), p.installHelp(config)
		fault.Reasons = []intent.Reason{{Cause: cause.name, Text: text, Place: config.Place, Layer: hooks[0].Stage.Layer()}}
		p.report(fault, afflicted[cause]...)
	}
	for _, hook := range hooks {
		if fault.Reasons = p.missingPrograms(hook); len(fault.Reasons) > 0 && (len(causes) == 0 || hook.Place.Path == config.Place.Path) {
			fault.Title, fault.Help = fmt.Sprintf("the %s hook needs a program that is not installed", hook.Stage), "install it, or put it on the path"
			p.report(fault, hook)
		}
	}
}

// isSecondary reports whether a pre-commit entry is at a stage that is not installed by default, beside one that is.
func isSecondary(config *facts.HookConfig, hook *facts.GitHook) bool {
	return !slices.Contains(config.InstallStages, hook.Stage) && slices.ContainsFunc(config.Hooks, func(same *facts.GitHook) bool {
		return same != hook && same.Place == hook.Place && (slices.Contains(config.InstallStages, same.Stage) || !same.Stage.Known())
	})
}

func stagesOf(hooks []*facts.GitHook) []facts.Stage {
	return xslices.Filter(facts.Stages, func(stage facts.Stage) bool {
		return slices.ContainsFunc(hooks, func(hook *facts.GitHook) bool { return hook.Stage == stage })
	})
}

// An obstacle keeps git from reaching a hook. In its text, stagesMark stands for the stages that it afflicts.
type obstacle struct{ name, text string }

const stagesMark = "\x00"

func (p *project) obstacles(config *facts.HookConfig, hook *facts.GitHook) []obstacle {
	if config.Manager == facts.GitConfig {
		return nil
	}
	dir, setting := p.files.Git().HooksDir()
	stub := xslices.Find(facts.All[*facts.HookStub](p.found), func(stub *facts.HookStub) bool { return stub.Stage == hook.Stage })
	if stub != nil && p.leadsTo(stub, config) {
		return p.stubObstacles(stub, hook)
	}
	var found []obstacle
	ownDir := dir == config.Path || dir == config.Path+"/_"
	switch {
	case ownDir:
	case setting.Key != "":
		found = append(found, obstacle{"hooks-path", fmt.Sprintf("core.hooksPath is %s (%s:%d)", setting.Value, setting.File, setting.Line)})
	case config.Manager == facts.Husky || config.Manager == facts.PlainGit && p.setUp.pointsGitAt(config.Path):
		return []obstacle{{"hooks-path", "core.hooksPath is not set, so git looks in " + dir}}
	}
	switch {
	case !p.files.Exists(dir):
		return append(found, obstacle{"no-hooks-folder", dir + " does not exist"})
	case stub == nil:
		return append(found, obstacle{"no-stub", dir + " has no " + stagesMark})
	case stub.Manager == facts.PlainGit:
		return append(found, obstacle{"other-manager", fmt.Sprintf("%s in %s is another script", stagesMark, dir)})
	default:
		return append(found, obstacle{"other-manager", fmt.Sprintf("%s in %s belongs to %s", stagesMark, dir, stub.Manager)})
	}
}

// leadsTo reports whether an installed hook may end up running those of the config.
func (p *project) leadsTo(stub *facts.HookStub, config *facts.HookConfig) bool {
	switch {
	case strings.HasPrefix(stub.Path, config.Path+"/"):
		return true
	case stub.Manager == config.Manager && config.Manager != facts.Husky && config.Manager != facts.PlainGit:
		return true
	case stub.Manager == facts.PlainGit:
		// A copy of the script, however old, or a dispatcher.
		return config.Manager == facts.PlainGit && strings.HasPrefix(stub.Path, ".git/") ||
			xstrings.Mentions(stub.Text, "hooks/", "/hooks", config.Path, string(config.Manager)+" ")
	case config.Manager == facts.PlainGit && p.files.Exists(stub.Path+".legacy"):
		return true
	}
	return slices.ContainsFunc(p.calls, func(call *facts.Invocation) bool {
		calls := call.Program == string(config.Manager) || call.Program == "prek" || strings.HasPrefix(call.File, config.Path+"/")
		return calls && slices.ContainsFunc(call.Hooks, func(hook *facts.GitHook) bool { return hook.Manager == stub.Manager && hook.Stage == stub.Stage })
	})
}

func (p *project) stubObstacles(stub *facts.HookStub, hook *facts.GitHook) []obstacle {
	var found []obstacle
	if !stub.Executable {
		found = append(found, obstacle{"no-run-bit", stub.Path + " has no run bit"})
	}
	if stub.Manager == facts.SimpleGitHooks && hook.Manager == stub.Manager && !strings.Contains(stub.Text, hook.Script.Value) {
		found = append(found, obstacle{"stale", stub.Path + " still holds an earlier command"})
	}
	if stub.Manager == facts.Husky {
		for _, name := range []string{"~/.config/husky/init.sh", "~/.huskyrc"} {
			if slices.Contains(strings.Split(p.files.Text(name), "\n"), "export HUSKY=0") {
				found = append(found, obstacle{"switched-off", name + " sets HUSKY=0"})
			}
		}
	}
	return found
}

func (p *project) installHelp(config *facts.HookConfig) string {
	var command string
	switch config.Manager {
	case facts.PlainGit:
		if !p.setUp.pointsGitAt(config.Path) {
			return "install the hooks as the project's set-up says"
		}
		return fmt.Sprintf("run `git config core.hooksPath %s`", config.Path)
	case facts.Husky, facts.Husky4:
		return "install the packages, which sets up husky"
	case facts.SimpleGitHooks:
		command = "npx simple-git-hooks"
	case facts.PreCommitFramework:
		command = installCommand(config)
		if stages := stagesOf(config.Hooks); slices.ContainsFunc(stages, func(stage facts.Stage) bool { return !slices.Contains(config.InstallStages, stage) }) {
			command += " -t " + strings.Join(xslices.As[string](stages), " -t ")
		}
	default:
		command = string(config.Manager) + " install"
	}
	if _, setting := p.files.Git().HooksDir(); setting.Key != "" {
		return fmt.Sprintf("unset core.hooksPath, then run `%s`", command)
	}
	return fmt.Sprintf("run `%s`", command)
}

// missingPrograms looks for the checkers and runners that a hook always starts. Any other word may be a function or a builtin.
func (p *project) missingPrograms(hook *facts.GitHook) []intent.Reason {
	if hook.Provided || strings.Contains(p.sourceOf(hook), "PATH") ||
		slices.ContainsFunc(hook.Calls, func(call *facts.Invocation) bool {
			return slices.Contains([]string{".", "source", "eval"}, call.Program)
		}) {
		return nil
	}
	var reasons []intent.Reason
	for _, call := range hook.Calls {
		name := call.Words[0].Value
		isNeeded := !call.Guarded && !call.Optional && !call.Conditional
		isCheckerOrRunner := tool.Of(name).Checks != 0 || len(call.Callees) > 0
		if !isNeeded || !isCheckerOrRunner || name != call.Program || slices.Contains([]string{"exec", "command", "time"}, name) {
			continue
		}
		if _, err := exec.LookPath(name); err != nil && !p.files.Exists("node_modules/.bin/"+name) && !p.files.Exists(".venv/bin/"+name) {
			reasons = append(reasons, intent.Reason{Cause: "no-program " + name, Text: name + " is not on the path", Place: call.Place, Layer: hook.Stage.Layer()})
		}
	}
	return reasons
}

// sourceOf returns the text of a hook's own script.
func (p *project) sourceOf(hook *facts.GitHook) string {
	if hook.File == "" {
		return hook.Script.Value
	}
	return p.files.Text(hook.File)
}
