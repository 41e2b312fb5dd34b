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
	"twins/internal/support/xstrings"
	"twins/internal/tool/toolchain"
)

// The versions in which husky changed its ways.
const (
	huskyWithFolder    = 5 // reads .husky, and no longer its config
	huskyWithoutRunBit = 9
)

// A dependency is an entry of a package.json.
type dependency struct {
	place intent.Place
	// major is 0 where the range allows several.
	major int
}

// dependency finds a package in the manifest of dir, or else in any.
func (p *project) dependency(name, dir string) (dependency, bool) {
	for _, manifest := range append([]string{source.Join(dir, "package.json")}, p.files.Select("**/package.json")...) {
		if version := toolchain.Dependency(p.files.Tree(manifest), name); version != nil {
			return dependency{version.Place(manifest), toolchain.Major(version.Str())}, true
		}
	}
	return dependency{}, false
}

// huskyInstallers returns the commands that install husky's hooks.
func (p *project) huskyInstallers() []*facts.Invocation {
	return xslices.Filter(p.calls, func(call *facts.Invocation) bool { return call.Program == "husky" })
}

func (p *project) checkHusky(config *facts.HookConfig) {
	dir := source.Dir(config.Path)
	husky, declared := p.dependency("husky", dir)
	installers := p.huskyInstallers()
	switch {
	case dir == "" && len(installers) > 0:
	case p.mayInstallHusky(config, installers), p.isRunByOthers(config):
	case len(installers) > 0:
		p.reportNotInstalled(config,
			fmt.Sprintf("run `husky %s` from the repository's top", config.Path),
			becauseOf(installers[0].Place, "", "husky only installs the .husky folder next to .git, unless it is told another"))
	case declared:
		p.reportNotInstalled(config,
			`add "prepare": "husky" to the package's scripts`, becauseOf(husky.place, "", "no script or guide runs husky"))
	default:
		p.reportNotInstalled(config,
			`add husky and a "prepare": "husky" script, or delete the folder`)
	}
	if husky.major >= huskyWithFolder && husky.major < huskyWithoutRunBit {
		for _, hook := range config.Hooks {
			if !hook.Assumed {
				p.checkRunBit(hook, fmt.Sprintf("git skips it under husky %d", husky.major))
			}
		}
	}
}

// isRunByOthers reports whether another hook starts the scripts of a folder, or a step puts them into git's own.
func (p *project) isRunByOthers(config *facts.HookConfig) bool {
	folder := config.Path + "/"
	return slices.ContainsFunc(p.calls, func(call *facts.Invocation) bool {
		return strings.HasPrefix(call.File, folder) && !strings.HasPrefix(call.Place.Path, folder)
	}) || p.setUp.Says(func(found search.Hit) bool { return strings.Contains(found.Line(), strings.ToLower(folder)) }, ".git/hooks")
}

// mayInstallHusky looks for any way to install a folder other than a bare "husky".
func (p *project) mayInstallHusky(config *facts.HookConfig, installers []*facts.Invocation) bool {
	if len(installers) > 0 {
		return p.setUp.Says(func(found search.Hit) bool { return xstrings.Mentions(found.Line(), "husky ", "hookspath", "husky(") }, strings.ToLower(config.Path)) ||
			slices.ContainsFunc(installers, func(call *facts.Invocation) bool {
				return call.Dir == facts.UnknownDir || slices.ContainsFunc(call.Operands(), func(word string) bool { return word != "install" })
			})
	}
	stubs := config.Path + "/_"
	isInstalledHere := p.isHooksDir(config.Path) || p.isHooksDir(stubs) && p.files.Exists(stubs)
	return isInstalledHere || p.hasUnknownLifecycle() ||
		p.setUp.Says(nil, "hookspath", "husky install", "husky init", "npx husky", "exec husky", "yarn husky", "pnpm husky", "bunx husky", "dotnet husky") ||
		p.setUp.Says(func(found search.Hit) bool {
			return !found.InProse() && !strings.HasSuffix(found.Path, ".json") && !strings.HasSuffix(found.Before(), ".") &&
				!strings.HasPrefix(found.After(), ".sh") && !xstrings.Mentions(found.Line(), "husky=", "husky:", "#")
		}, "husky")
}

// hasUnknownLifecycle reports whether installing the packages runs something that may set up hooks in a way of its own.
func (p *project) hasUnknownLifecycle() bool {
	return p.manifestIsBroken() || slices.ContainsFunc(p.calls, func(call *facts.Invocation) bool {
		if call.Task == nil || !strings.HasSuffix(call.Place.Path, "package.json") {
			return false
		}
		preparesUnseen := call.Task.Name == "prepare" && len(call.Callees) == 0 && !isKnownInstaller(call)
		runsOnInstall := slices.Contains([]string{"prepare", "postinstall", "install", "preinstall"}, call.Task.Name)
		return preparesUnseen || runsOnInstall && xstrings.Mentions(call.String(), "husky", "hook")
	})
}

func isKnownInstaller(call *facts.Invocation) bool {
	return call.Program == string(facts.Lefthook) || call.Program == string(facts.SimpleGitHooks)
}

// manifestIsBroken reports whether the top package.json is there and cannot be read, so that it may run anything.
func (p *project) manifestIsBroken() bool {
	return p.files.Tree("package.json") == nil && p.files.Exists("package.json")
}

func (p *project) checkHusky4(config *facts.HookConfig) {
	husky, declared := p.dependency("husky", "")
	switch {
	case husky.major >= huskyWithFolder && p.hasMovedToFolder(config):
		p.report(intent.Fault{
			Subject: string(config.Manager), Minor: true, Title: fmt.Sprintf("the hooks in %s are left over from husky 4", config.Path),
			Help: "delete them", Reasons: []intent.Reason{becauseOf(config.Place, "old-config", "is never read, and .husky runs the same")},
		}, active(config)...)
	case husky.major >= huskyWithFolder:
		p.killAll(config, "old-config", fmt.Sprintf("husky %d does not read the hooks in %s", husky.major, config.Path),
			"move each command to a file in .husky that is named after its stage",
			becauseOf(husky.place, "", "only husky 4 and earlier read this config"))
	case !declared && !p.lockMentions("husky") && !p.hasUnknownLifecycle():
		p.reportNotInstalled(config,
			"add husky and move the commands to .husky, or delete the config", becauseOf(config.Place, "", "husky is no dependency"))
	}
}

// hasMovedToFolder reports whether the scripts in .husky run every program that an old config would.
func (p *project) hasMovedToFolder(old *facts.HookConfig) bool {
	runs := map[string]bool{}
	stepOf := func(hook *facts.GitHook, call *facts.Invocation) string {
		return fmt.Sprint(hook.Stage, call.Program, call.Operands())
	}
	for _, call := range p.calls {
		for _, hook := range call.Hooks {
			if strings.HasPrefix(hook.File, ".husky/") {
				runs[stepOf(hook, call)] = true
			}
		}
	}
	return !slices.ContainsFunc(active(old), func(hook *facts.GitHook) bool {
		return len(hook.Calls) == 0 || slices.ContainsFunc(hook.Calls, func(call *facts.Invocation) bool { return !runs[stepOf(hook, call)] })
	})
}

// lockMentions reports whether a package may come in through another. Without a lock file, it may.
func (p *project) lockMentions(name string) bool {
	locks := p.files.Select("package-lock.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock")
	return len(locks) == 0 || slices.ContainsFunc(locks, func(lock string) bool {
		text, err := p.files.Read(lock)
		return err != nil || strings.Contains(text, name)
	})
}

func (p *project) checkSimpleGitHooks(config *facts.HookConfig) {
	const name = string(facts.SimpleGitHooks)
	if _, declared := p.dependency(name, ""); declared || p.lockMentions(name) ||
		p.setUp.Says(func(found search.Hit) bool { return found.Path != config.Path }, name) ||
		slices.ContainsFunc(p.calls, func(call *facts.Invocation) bool { return call.Program == name }) {
		return
	}
	p.reportNotInstalled(config,
		"add simple-git-hooks and run it from the prepare script, or delete the config", becauseOf(config.Place, "", name+" is no dependency"))
}
