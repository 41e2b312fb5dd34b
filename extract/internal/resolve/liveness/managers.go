package liveness

import (
	"fmt"
	"slices"
	"strings"

	"twins/extract/internal/resolve/search"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/syntax/regex"
)

// rival returns another manager that has hooks, and that installing the packages sets up.
func (p *project) rival(config *facts.HookConfig) *facts.HookConfig {
	for _, other := range p.configs {
		if other.Manager == config.Manager || len(active(other)) == 0 || source.Dir(other.Path) != "" {
			continue
		}
		_, declared := p.dependency(string(other.Manager), "")
		takesOver := declared && shareStage(config, other)
		if other.Manager == facts.Husky {
			takesOver = len(p.huskyInstallers()) > 0
		}
		if takesOver {
			return other
		}
	}
	return nil
}

// shareStage reports whether two managers write the same file into git's folder. Husky takes the whole folder away instead.
func shareStage(a, b *facts.HookConfig) bool {
	return slices.ContainsFunc(active(a), func(hook *facts.GitHook) bool {
		return slices.ContainsFunc(active(b), func(other *facts.GitHook) bool {
			return other.Stage == hook.Stage && (!hook.Assumed || hook.Stage == facts.PreCommit)
		})
	})
}

func (p *project) reportRival(config, rival *facts.HookConfig) {
	p.killAll(config, "two-managers", fmt.Sprintf("%s owns the git hooks, so those in %s never run", rival.Manager, config.Path),
		fmt.Sprintf("call %s from %s, or move the checks there and delete %s", config.Manager, rival.Path, config.Path),
		becauseOf(rival.Place, "", fmt.Sprintf("is installed with the packages, and does not call %s", config.Manager)))
}

func (p *project) checkLefthook(config *facts.HookConfig) {
	for _, hook := range config.Hooks {
		p.checkSpelling(hook)
	}
	if rival := p.rival(config); rival != nil && len(active(config)) > 0 &&
		!p.setUp.Says(func(found search.Hit) bool { return !strings.Contains(found.Path, "lefthook") }, "lefthook") {
		p.reportRival(config, rival)
	}
}

// checkSpelling reports a group of lefthook's whose name just misses that of a stage.
func (p *project) checkSpelling(hook *facts.GitHook) {
	if hook.Stage.Known() {
		return
	}
	letters := strings.NewReplacer("-", "", "_", "", "message", "msg")
	for _, stage := range facts.Stages {
		if letters.Replace(strings.ToLower(string(hook.Stage))) == letters.Replace(string(stage)) &&
			!p.setUp.Says(nil, "lefthook run "+strings.ToLower(string(hook.Stage))) {
			p.report(intent.Fault{
				Subject: string(hook.Stage), Title: fmt.Sprintf("git has no hook named %s", hook.Stage), Help: "rename it to " + string(stage),
				Reasons: []intent.Reason{because(hook, "wrong-name", "never runs")},
			}, hook)
		}
	}
}

func (p *project) checkPreCommit(config *facts.HookConfig) {
	if !p.governs(config) {
		return
	}
	if rival := p.rival(config); rival != nil && !p.usesPreCommit(config, rival) {
		p.reportRival(config, rival)
		return
	}
	installed := map[facts.Stage]bool{}
	isInstalled := func(stage facts.Stage) bool {
		if _, known := installed[stage]; !known {
			installed[stage] = !stage.Known() || slices.Contains(config.InstallStages, stage) || p.setUp.namesHookType(stage)
		}
		return installed[stage]
	}
	for _, hook := range active(config) {
		// An entry that also runs at another stage does its job there.
		if hook.Assumed || slices.ContainsFunc(config.Hooks, func(same *facts.GitHook) bool { return same.Place == hook.Place && isInstalled(same.Stage) }) {
			p.checkMessageFilter(hook)
			continue
		}
		p.report(intent.Fault{
			Subject: string(hook.Stage), Title: fmt.Sprintf("nothing installs the %s stage", hook.Stage),
			Detail:  fmt.Sprintf("`%s` only installs the stages in default_install_hook_types, and no script or guide asks for this one.", installCommand(config)),
			Help:    "set " + hookTypesSetting(config, hook.Stage),
			Reasons: []intent.Reason{because(hook, "stage-not-installed", fmt.Sprintf("%s only runs at %s", hook.Name, hook.Stage))},
		}, hook)
	}
}

// prekConfig is read by prek alone.
const prekConfig = "prek.toml"

func installCommand(config *facts.HookConfig) string {
	if config.Path == prekConfig {
		return "prek install"
	}
	return "pre-commit install"
}

// hookTypesSetting returns the line that also installs a stage, in the config's own format.
func hookTypesSetting(config *facts.HookConfig, stage facts.Stage) string {
	names := append(xslices.As[string](config.InstallStages), string(stage))
	if config.Path == prekConfig {
		return `default_install_hook_types = ["` + strings.Join(names, `", "`) + `"]`
	}
	return "default_install_hook_types: [" + strings.Join(names, ", ") + "]"
}

// usesPreCommit reports whether anything runs the framework beside a rival manager.
func (p *project) usesPreCommit(config, rival *facts.HookConfig) bool {
	if file, ok := p.files.Open(config.Path); !ok || file.Tree().Get("ci") != nil {
		return true
	}
	cues := []string{"pre-commit run", "pre_commit run", "pre-commit/action", "pre-commit.ci", "pre-commit-ci", "prek ", "prek-", "hook-impl", "pre-commit.y"}
	if rival.Manager != facts.Husky {
		// Under husky, which sets core.hooksPath, pre-commit refuses to install.
		cues = append(cues, "pre-commit install")
	}
	return slices.ContainsFunc(p.calls, func(call *facts.Invocation) bool {
		return (call.Program == "pre-commit" || call.Program == "prek") && !call.Has("install")
	}) || p.setUp.Says(func(found search.Hit) bool {
		return found.Path != config.Path && !strings.Contains(found.Path, "skills/") && !strings.HasPrefix(found.After(), "s")
	}, cues...)
}

// namesHookType reports whether something installs or runs a stage by name, or by a variable.
func (s *setUp) namesHookType(stage facts.Stage) bool {
	name := string(stage)
	if stage == facts.PrePush {
		name = "push"
	}
	return s.Says(func(found search.Hit) bool {
		if strings.HasSuffix(found.Before(), "default_install_") {
			return false
		}
		value := strings.TrimLeft(found.After(), ` ="',`)
		return strings.Contains(found.After(), name) || strings.IndexAny(value, "${%") == 0
	}, "hook-type", "hook_type", "hook-stage", "--stage ", "--stage=", "install -t") || s.Says(func(found search.Hit) bool {
		continued := strings.HasPrefix(strings.TrimSpace(found.Line()), "-")
		return strings.Contains(found.Line(), "install") || (continued || !found.InProse()) && strings.Contains(found.Text, "install")
	}, "-t "+string(stage), "-t"+string(stage), "-t="+string(stage), `"-t", "`+string(stage))
}

// checkMessageFilter reports a message hook whose file filter can never let git's message file through.
func (p *project) checkMessageFilter(hook *facts.GitHook) {
	if hook.Stage != facts.CommitMsg || hook.Repo != "" || hook.Assumed || hook.Filter.Always {
		return
	}
	for _, pattern := range hook.Filter.Patterns {
		compiled, err := regex.Compile(regex.Python, pattern, 0)
		if err != nil {
			continue
		}
		if matched, err := compiled.Match(".git/COMMIT_EDITMSG"); err != nil || matched || p.files.Exists(prekConfig) || p.setUp.Says(nil, "prek ") {
			continue
		}
		p.report(intent.Fault{
			Subject: hook.Name, Title: fmt.Sprintf("%s never sees a commit message", hook.Name),
			Help:    "move the files pattern to the hooks that need it",
			Reasons: []intent.Reason{because(hook, "filtered-out", fmt.Sprintf("files: %s does not match .git/COMMIT_EDITMSG", pattern))},
		}, hook)
	}
}
