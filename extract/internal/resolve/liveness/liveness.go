// Package liveness works out which git hooks take effect, and gives every reason why the others do not.
//
// A fault of the topic "hook" is in every clone, and is judged from the tracked files alone.
// One of the topic "install" is about this clone.
package liveness

import (
	"cmp"
	"slices"

	"twins/extract/internal/resolve/pass"
	"twins/extract/internal/resolve/search"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/topics"
)

// Pass fills in the faults of each [facts.GitHook].
var Pass = pass.Pass{Name: "git hooks", Needs: pass.Calls, Gives: pass.GitHookFaults, Run: run}

// A project is what is known about a repository's automation.
type project struct {
	files   *source.Files
	found   *facts.Set
	configs []*facts.HookConfig
	calls   []*facts.Invocation
	setUp   *setUp
}

func newProject(files *source.Files, found *facts.Set) *project {
	return &project{
		files: files, found: found, setUp: &setUp{search.New(files)},
		configs: facts.All[*facts.HookConfig](found), calls: facts.All[*facts.Invocation](found),
	}
}

func run(files *source.Files, found *facts.Set, options pass.Options) {
	p := newProject(files, found)
	p.checkHooksPaths()
	p.checkActions()
	for _, config := range p.configs {
		config.Governs = p.governs(config)
		if len(active(config)) == 0 && config.Manager != facts.Lefthook {
			continue
		}
		switch config.Manager {
		case facts.PlainGit:
			p.checkFolder(config)
		case facts.Husky:
			p.checkHusky(config)
		case facts.Husky4:
			p.checkHusky4(config)
		case facts.Lefthook:
			p.checkLefthook(config)
		case facts.PreCommitFramework:
			p.checkPreCommit(config)
		case facts.SimpleGitHooks:
			p.checkSimpleGitHooks(config)
		case facts.GitConfig:
		}
		if !config.Governs {
			continue
		}
		if options.Install && files.Git().Exists() {
			p.checkClone(config)
		}
		for _, hook := range active(config) {
			p.checkCommands(config, hook)
			p.checkStatus(hook)
			p.checkFilter(hook)
		}
	}
	p.checkStagedGlobs()
	p.checkLostVerdicts()
	p.checkSummaryJobs()
	p.checkRequiredChecks()
}

// active returns the hooks that are meant to run.
func active(config *facts.HookConfig) []*facts.GitHook {
	return xslices.Filter(config.Hooks, func(hook *facts.GitHook) bool { return !hook.Off && hook.Stage.Known() })
}

// governs tells the hooks of this repository from those that it only ships, or keeps for another.
func (p *project) governs(config *facts.HookConfig) bool {
	switch config.Manager {
	case facts.PlainGit:
		return p.isHooksDir(config.Path) || isNamedForHooks(config.Path) || p.setUp.pointsGitAt(config.Path) ||
			slices.ContainsFunc(config.Hooks, p.isInstalled)
	case facts.PreCommitFramework:
		return source.Dir(config.Path) == ""
	default:
		return true
	}
}

// isInstalled reports whether git runs a script in this clone, through a link or as a copy.
func (p *project) isInstalled(hook *facts.GitHook) bool {
	return slices.ContainsFunc(facts.All[*facts.HookStub](p.found), func(stub *facts.HookStub) bool {
		text, err := p.files.Read(hook.File)
		return stub.Stage == hook.Stage && err == nil && text == stub.Text
	})
}

// report gives a fault to the hooks that suffer from it.
func (p *project) report(fault intent.Fault, hooks ...*facts.GitHook) {
	fault.Kind, fault.Topic = cmp.Or(fault.Kind, intent.Dead), cmp.Or(fault.Topic, topics.Hook.Name)
	for _, hook := range hooks {
		hook.Faults = append(hook.Faults, fault)
	}
	p.found.Report(fault)
}

// because returns a reason that lies in a hook's entry.
func because(hook *facts.GitHook, cause, text string) intent.Reason {
	return intent.Reason{Cause: cause, Text: text, Place: hook.Place, Layer: hook.Stage.Layer()}
}

// becauseOf returns a reason that lies in a config.
func becauseOf(place intent.Place, cause, text string) intent.Reason {
	return intent.Reason{Cause: cause, Text: text, Place: place, Layer: intent.Config}
}

// killAll reports that none of a config's hooks runs.
func (p *project) killAll(config *facts.HookConfig, cause, title, help string, why ...intent.Reason) {
	fault := intent.Fault{Subject: string(config.Manager), Title: title, Help: help}
	for _, hook := range active(config) {
		if !slices.ContainsFunc(fault.Reasons, func(reason intent.Reason) bool { return reason.Text == neverRuns(hook) }) {
			fault.Reasons = append(fault.Reasons, because(hook, cause, neverRuns(hook)))
		}
	}
	fault.Reasons = append(fault.Reasons, why...)
	p.report(fault, active(config)...)
}

func (p *project) reportNotInstalled(config *facts.HookConfig, help string, why ...intent.Reason) {
	p.killAll(config, "not-installed", "nothing installs the hooks in "+config.Path, help, why...)
}

func neverRuns(hook *facts.GitHook) string { return "never runs at " + string(hook.Stage) }
