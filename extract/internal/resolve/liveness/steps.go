package liveness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"twins/extract/internal/resolve/pass"
	"twins/extract/internal/resolve/search"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/tool"
	"twins/internal/topics"
)

// Steps sets what prose says of the hooks against what they run.
var Steps = pass.Pass{Name: "hook steps", Needs: pass.Calls | pass.GitHookFaults, Run: checkClaims}

func checkClaims(files *source.Files, found *facts.Set, _ pass.Options) {
	p := newProject(files, found)
	p.checkRunClaims()
	p.checkEnforcers()
	// One broken promise is one finding, wherever it is repeated.
	for _, claims := range xslices.GroupBy(xslices.Filter(facts.All[*facts.HookClaim](found), p.isBroken), momentOf) {
		found.Report(p.driftOf(momentOf(claims[0]), claims))
	}
}

func momentOf(claim *facts.HookClaim) string {
	if claim.Stage == facts.PrePush {
		return "push"
	}
	return "commit"
}

func (p *project) isBroken(claim *facts.HookClaim) bool {
	if slices.ContainsFunc(p.configs, func(config *facts.HookConfig) bool { return config.Open }) || p.hasOtherManager() {
		return false
	}
	if claim.Check == tool.Message {
		return p.lacksMessageCheck(claim)
	}
	if len(p.tracked()) == 0 {
		// Without any hooks, only a manager's name shows that the prose speaks of this repository.
		return claim.By != "" && !p.mentionsInAutomation(claim.By) && p.files.Exists("package.json") && !p.lockMentions(claim.By)
	}
	// A script that writes into git's own folder can add any hook.
	return !p.workOf(p.hooksFor(claim)).covers(claim, p) && !p.writesHooks()
}

// tracked returns the configs that every clone has.
func (p *project) tracked() []*facts.HookConfig {
	return xslices.Without(p.configs, func(config *facts.HookConfig) bool {
		return strings.HasPrefix(config.Path, ".git/") || isGlobal(config) || len(active(config)) == 0
	})
}

// hasOtherManager reports whether hooks may come from a manager or a script that is not read.
func (p *project) hasOtherManager() bool {
	return len(p.files.Select(".overcommit.yml", "captainhook.json", "grumphp.yml*", "hk.pkl", ".rusty-hook.toml", ".trunk/trunk.yaml",
		"devenv.nix", "flake.nix", "cog.toml", ".husky/task-runner.json", "**/lefthook.yml", "**/.huskyrc*")) > len(p.files.Select("lefthook.yml", ".huskyrc*"))
}

func (p *project) writesHooks() bool {
	return p.setUp.Says(func(found search.Hit) bool {
		return !found.InProse() && xstrings.Mentions(found.Text, "<<", "writefile", "write_text", "> .git/hooks") && xstrings.Mentions(found.Text, "pre-commit", "pre-push")
	}, ".git/hooks", "git-path hooks")
}

func (p *project) mentionsInAutomation(cues ...string) bool {
	return p.setUp.Says(func(found search.Hit) bool { return !found.InProse() }, cues...)
}

func (p *project) lacksMessageCheck(claim *facts.HookClaim) bool {
	if slices.ContainsFunc(p.tracked(), func(config *facts.HookConfig) bool {
		return slices.ContainsFunc(config.Hooks, func(hook *facts.GitHook) bool { return p.mayCheckMessage(hook, claim.Tool) })
	}) {
		return false
	}
	if named := cmp.Or(claim.Tool, claim.By); tool.Of(named).Checks == tool.Message {
		// A config that nothing runs is reported as dead, and a tool may run in CI.
		return !slices.ContainsFunc(p.files.Paths(), func(name string) bool { return strings.Contains(name, named) }) &&
			!p.mentionsInAutomation(named, "cz check") && !p.hasUnseenCI() && p.witness() != nil
	}
	return len(p.tracked()) > 0 && !p.setUp.Says(func(found search.Hit) bool {
		return xstrings.Mentions(found.Line(), "hooks/", "hooks_dir", "hookspath")
	}, "commit-msg") &&
		!slices.ContainsFunc(p.files.Paths(), func(name string) bool { return xstrings.Mentions(name, "commitlint", "commit-msg", "commit_msg") })
}

// mayCheckMessage reports whether a hook may look at commit messages, with the given tool if that is commitlint.
func (p *project) mayCheckMessage(hook *facts.GitHook, tool string) bool {
	done := p.workOf([]*facts.GitHook{hook})
	seesMessage := hook.Stage == facts.CommitMsg || hook.Stage == "prepare-commit-msg" ||
		xstrings.Mentions(done.text, "commitlint", "conventional", "commitizen", "gitlint")
	return seesMessage && (tool != "commitlint" || done.unknown || strings.Contains(done.text, tool))
}

// hooksFor returns the hooks that could keep a claim. Prose often puts all that happens on a commit under "pre-commit".
func (p *project) hooksFor(claim *facts.HookClaim) []*facts.GitHook {
	var hooks []*facts.GitHook
	for _, config := range p.tracked() {
		for _, hook := range active(config) {
			anyStage := hook.Manager == facts.PreCommitFramework && (hook.Assumed || claim.Stage == facts.PreCommit)
			if claim.Stage == "" || anyStage || hook.Stage.Layer() == claim.Stage.Layer() {
				hooks = append(hooks, hook)
			}
		}
	}
	return hooks
}

// witness returns the file that would have to name a tool, where there are no hooks to point at.
func (p *project) witness() *source.File {
	for _, name := range slices.Concat([]string{"package.json"}, p.files.Select("*/package.json")) {
		if file, ok := p.files.Open(name); ok {
			return file
		}
	}
	return nil
}

func (p *project) driftOf(moment string, claims []*facts.HookClaim) intent.Fault {
	fault := intent.Fault{Kind: intent.Drift, Topic: topics.HookSteps.Name, Subject: moment}
	var missing []string
	var hooks []*facts.GitHook
	for _, claim := range claims {
		name := cmp.Or(claim.Tool, claim.Check.String())
		missing = xslices.AppendNew(missing, name)
		fault.Reasons = append(fault.Reasons, intent.Reason{Cause: name, Text: "promises " + name, Place: claim.Place, Layer: intent.Prose})
		hooks = append(hooks, p.hooksFor(claim)...)
	}
	fault.Title = fmt.Sprintf("prose promises %s on each %s, and no hook runs %s", phrase.List(missing), moment, pronounFor(missing))
	fault.Help = "add the step to the hook, or correct the prose"
	for _, config := range p.tracked() {
		fault.Reasons = append(fault.Reasons, p.describe(config, hooks, moment)...)
	}
	if len(p.tracked()) == 0 {
		fault.Reasons = append(fault.Reasons, becauseOf(p.witness().Top(), "", "sets up no git hooks"))
	}
	return fault
}

func pronounFor(names []string) string {
	if len(names) == 1 && names[0] != tool.Test.String() {
		return "it"
	}
	return "them"
}

// describe says what a config runs instead, once for each of its files.
func (p *project) describe(config *facts.HookConfig, relevant []*facts.GitHook, moment string) []intent.Reason {
	hooks := slices.DeleteFunc(active(config), func(hook *facts.GitHook) bool { return !slices.Contains(relevant, hook) })
	if len(hooks) == 0 {
		return []intent.Reason{becauseOf(config.Place, "", "has no hook for a "+moment)}
	}
	var reasons []intent.Reason
	for len(hooks) > 0 {
		end := 1
		for end < len(hooks) && hooks[end].Place.Path == hooks[0].Place.Path {
			end++
		}
		tools := xslices.Set(p.workOf(hooks[:end]).tools)
		reasons = append(reasons, because(hooks[0], "", "runs "+cmp.Or(phrase.List(tools), "no known check")))
		hooks = hooks[end:]
	}
	return reasons
}
