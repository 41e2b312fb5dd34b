package liveness

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"twins/extract/internal/resolve/search"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/support/xstrings"
)

func (p *project) isHooksDir(dir string) bool {
	effective, _ := p.files.Git().HooksDir()
	return dir == effective
}

// isNamedForHooks reports whether a folder's name and position leave no doubt that it holds this repository's git hooks.
func isNamedForHooks(dir string) bool {
	if parent := path.Dir(dir); !slices.Contains([]string{".", "scripts", "tools", ".github"}, parent) {
		return false
	}
	name := strings.NewReplacer(".", "", "-", "", "_", "").Replace(path.Base(dir))
	return name == "githooks" || dir == ".hooks"
}

// checkFolder judges a folder of plain scripts.
func (p *project) checkFolder(config *facts.HookConfig) {
	if info, _ := p.files.Stat(config.Path); !info.Tracked {
		return
	}
	switch {
	case p.isHooksDir(config.Path) || p.setUp.pointsGitAt(config.Path):
		for _, hook := range config.Hooks {
			if hook.Assumed {
				p.checkName(hook)
			} else {
				p.checkRunBit(hook, "git skips it")
			}
		}
	case isNamedForHooks(config.Path) && slices.ContainsFunc(active(config), doesOwnWork) && !p.mayInstall(config):
		p.reportNotInstalled(config,
			fmt.Sprintf("add `git config core.hooksPath %s` to the set-up script or the contributor guide", config.Path))
	}
}

// doesOwnWork tells a hook from an empty stub, and from one that Git LFS writes wherever it needs it.
func doesOwnWork(hook *facts.GitHook) bool {
	forLFS := slices.ContainsFunc(hook.Calls, func(call *facts.Invocation) bool { return call.Program == "git" && call.Has("lfs") })
	return slices.ContainsFunc(hook.Calls, func(call *facts.Invocation) bool {
		if forLFS {
			return !isPlumbing(call) && call.Program != "git-lfs"
		}
		return !slices.Contains([]string{":", "true", "set", "echo", "printf", "exit"}, call.Program) || call.Program == "exit" && !call.Has("0")
	})
}

func (p *project) mayInstall(config *facts.HookConfig) bool {
	return p.setUp.Says(nil, "hookspath", ".git/hooks", `.git\hooks`, "templatedir", "git-path hooks") ||
		// Several packages install a folder that they find by its name.
		p.setUp.Says(func(found search.Hit) bool {
			return path.Base(found.Path) == "package.json" && !strings.HasSuffix(found.Before(), "simple-")
		}, "git-hooks") ||
		p.setUp.Says(func(found search.Hit) bool {
			return !strings.HasPrefix(found.Path, config.Path+"/") && (!found.InProse() || xstrings.Mentions(found.Line(), "install", "cp ", "ln ", "copy", "link"))
		}, strings.ToLower(path.Base(config.Path))) ||
		slices.ContainsFunc(p.files.List(config.Path), func(name string) bool { return xstrings.Mentions(path.Base(name), "install", "setup") })
}

func (p *project) checkRunBit(hook *facts.GitHook, consequence string) {
	if info, _ := p.files.Stat(hook.File); info.Executable || p.setUp.grantsRunBit(hook.File) {
		return
	}
	reason := because(hook, "no-run-bit", "has no run bit, so "+consequence)
	reason.Remedy.RunBit = hook.File
	p.report(intent.Fault{
		Subject: string(hook.Stage), Title: fmt.Sprintf("the %s hook never runs", hook.Stage),
		Help:    fmt.Sprintf("chmod +x %s && git add --chmod=+x %[1]s", hook.File),
		Reasons: []intent.Reason{reason},
	}, hook)
}

// checkName reports a script in the hooks folder that git passes over because of its extension.
func (p *project) checkName(hook *facts.GitHook) {
	proper := strings.TrimSuffix(hook.File, ".sh")
	if p.files.Exists(proper) || p.files.Ignored(proper) ||
		p.setUp.Says(func(found search.Hit) bool { return found.Path != hook.File && !found.InProse() }, hook.Name, ".git/hooks") {
		return
	}
	p.report(intent.Fault{
		Subject: string(hook.Stage), Title: fmt.Sprintf("the %s hook never runs", hook.Stage),
		Help:    fmt.Sprintf("git mv %s %s", hook.File, proper),
		Reasons: []intent.Reason{because(hook, "wrong-name", fmt.Sprintf("git only runs a file that is named exactly %s", hook.Stage))},
	}, hook)
}

// checkHooksPaths reports set-up tasks that point git at a folder that is not there.
func (p *project) checkHooksPaths() {
	for _, call := range p.calls {
		if call.Program != "git" || call.Task == nil || call.Guarded || call.Dir != "" || !call.Has("config") || call.Has("--global", "--get", "--unset") {
			continue
		}
		for _, value := range call.Flag("core.hooksPath", "core.hookspath") {
			dir := value.DirFrom("")
			if !value.Known || dir == facts.UnknownDir || dir == ".git" || strings.HasPrefix(dir, ".git/") || isInstalledPath(dir) ||
				p.files.Exists(dir) || p.files.Ignored(dir+"/") || p.setUp.Says(func(found search.Hit) bool { return strings.Contains(found.Line(), dir) }, "mkdir") {
				continue
			}
			p.report(intent.Fault{
				Subject: "core.hooksPath", Title: "the set-up points git at a hooks folder that does not exist",
				Detail:  "Git then runs no hook at all, and does not say so.",
				Help:    fmt.Sprintf("add %s, or name the folder that holds the hooks", dir),
				Reasons: []intent.Reason{becauseOf(call.Place, "no-hooks-folder", dir+" does not exist")},
			})
		}
	}
}

func isInstalledPath(dir string) bool {
	return path.Base(dir) == "_" || xstrings.Mentions(dir, "node_modules", "vendor")
}
