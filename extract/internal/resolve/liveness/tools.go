package liveness

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"twins/extract/internal/resolve/pass"
	"twins/extract/internal/resolve/search"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xstrings"
	"twins/internal/tool"
	"twins/internal/topics"
)

// Tools says of each record with a tool where that tool runs, and marks those of a commit linter that nothing runs.
var Tools = pass.Pass{Name: "where tools run", Needs: pass.GitHookFaults | pass.CheckerRules | pass.LayoutRules | pass.CoverageRules | pass.VersionRules, Amends: true, Run: markTools}

// A use is all the ways in which a tool is started.
type use struct {
	hooks        []*facts.GitHook
	inCI, byHand bool
}

func markTools(files *source.Files, found *facts.Set, _ pass.Options) {
	p := newProject(files, found)
	uses := map[intent.Tool]use{}
	idle := map[intent.Tool]*intent.Fault{}
	for i := range found.Records {
		record := &found.Records[i]
		isSetting := record.Layer == intent.Config || record.Layer == intent.CommitHook
		if record.Tool == "" || !isSetting || record.Owner == intent.User || record.Has(intent.Shadowed) {
			continue
		}
		used, known := uses[record.Tool]
		if !known {
			used = p.useOf(record.Tool)
			uses[record.Tool], idle[record.Tool] = used, p.idleFault(record, used)
		}
		if record.RunsAt == nil {
			record.RunsAt = used.layers()
		}
		if fault := idle[record.Tool]; fault != nil {
			record.Faults = append(record.Faults, *fault)
		} else if tool.Of(programOf(record.Tool)).Checks == tool.Message && !used.inCI && !slices.ContainsFunc(used.hooks, (*facts.GitHook).Live) {
			for _, hook := range used.hooks {
				record.Faults = append(record.Faults, hook.Faults...)
			}
		}
	}
}

func programOf(tool intent.Tool) string {
	switch name := strings.ToLower(string(tool)); name {
	case "commitizen":
		return "cz"
	case "cocogitto":
		return "cog"
	case "coverage.py":
		return "coverage"
	default:
		return name
	}
}

// commandOf returns how a tool is started. One program may hold several, as with "ruff check" and "ruff format".
func commandOf(name intent.Tool) (program, subcommand string) {
	program, subcommand, _ = strings.Cut(programOf(name), " ")
	if commands := tool.Of(program).Commands; subcommand == "" && len(commands) == 1 && strings.HasPrefix(commands[0], program+" ") {
		subcommand = commands[0][len(program)+1:]
	}
	return program, subcommand
}

func (p *project) useOf(tool intent.Tool) use {
	var used use
	// A tool may be a subcommand, as "ruff format" is, whose hook is named with a dash.
	name := strings.ReplaceAll(strings.ToLower(string(tool)), " ", "-")
	program, subcommand := commandOf(tool)
	for _, call := range p.calls {
		isDirect := call.Program == program && (subcommand == "" || call.Has(subcommand))
		isThroughCargo := program == "rustfmt" && call.Program == "cargo" && call.Has("fmt")
		if isDirect || isThroughCargo || call.Program == name && name != program {
			used.hooks, used.inCI, used.byHand = append(used.hooks, call.Hooks...), used.inCI || len(call.Jobs) > 0, true
		}
	}
	frameworkInCI := slices.ContainsFunc(p.calls, func(call *facts.Invocation) bool {
		return (call.Program == "pre-commit" || call.Program == "prek") && call.Has("run") && len(call.Jobs) > 0
	})
	for _, step := range p.found.Steps() {
		used.inCI = used.inCI || strings.Contains(step.Uses, name)
		frameworkInCI = frameworkInCI || step.Uses == "pre-commit/action" || step.Uses == "j178/prek-action"
	}
	for _, hook := range p.found.GitHooks() {
		if hook.Repo != "" && strings.Contains(hook.Name, name) {
			used.hooks, used.inCI = append(used.hooks, hook), used.inCI || frameworkInCI && hook.Stage == facts.PreCommit
		}
	}
	return used
}

func (u use) layers() []intent.Layer {
	var layers []intent.Layer
	for _, layer := range []intent.Layer{intent.CommitHook, intent.PushHook} {
		if slices.ContainsFunc(u.hooks, func(hook *facts.GitHook) bool {
			return hook.Stage.Known() && hook.Stage.Layer() == layer && hook.Works()
		}) {
			layers = append(layers, layer)
		}
	}
	if u.inCI {
		layers = append(layers, intent.CI)
	}
	return layers
}

// idleFault returns the fault of a commit linter's config that nothing runs, or nil.
func (p *project) idleFault(record *intent.Record, used use) *intent.Fault {
	name := string(record.Tool)
	isLinter, isRun := name == "commitlint" || name == "gitlint", used.byHand || used.inCI || len(used.hooks) > 0
	if !isLinter || isRun || p.mayRunUnseen(name) || p.manifestIsBroken() {
		return nil
	}
	// A package that is named after the tool shares its config with other projects.
	if strings.Contains(source.Dir(record.Place.Path), name) {
		return nil
	}
	place := record.Place
	if file, ok := p.files.Open(place.Path); ok && path.Base(place.Path) != "package.json" {
		place = file.Top()
	}
	return &intent.Fault{
		Kind: intent.Dead, Topic: topics.Hook.Name, Subject: name, Minor: p.feedsPrompt(),
		Title:   fmt.Sprintf("nothing runs %s", name),
		Help:    fmt.Sprintf("run %s from a commit-msg hook or in CI, or delete its config", name),
		Reasons: []intent.Reason{becauseOf(place, "never-run", "no hook, script or workflow checks a message against these rules")},
	}
}

// feedsPrompt reports whether a commit prompt reads commitlint's config, which then has a use without a hook.
func (p *project) feedsPrompt() bool {
	return p.setUp.Says(nil, "cz-commitlint", "cz-git", "czg", "@commitlint/prompt")
}

// mayRunUnseen reports whether something that is not followed could check messages with the tool:
// another CI system, a shared workflow, a wrapper.
func (p *project) mayRunUnseen(tool string) bool {
	// A command may hand the tool to a wrapper, or write a hook that runs it.
	passedOn := slices.ContainsFunc(p.calls, func(call *facts.Invocation) bool {
		return strings.Contains(call.String()+" ", " "+tool+" ")
	})
	return passedOn || p.hasUnseenMessageHook() || p.hasUnseenCI() || p.setUp.Says(func(found search.Hit) bool {
		if found.InProse() {
			// A guide may tell people to run it by hand, or credit a bot.
			return strings.HasPrefix(found.After(), " --") || strings.HasPrefix(found.After(), " -e") || xstrings.Mentions(found.Line(), " bot", "github app")
		}
		// Many small managers, such as yorkie and ghooks, keep their hooks in package.json.
		if xstrings.Mentions(found.Line(), `"commit-msg"`, `"commitmsg"`) {
			return true
		}
		base := path.Base(found.Path)
		if strings.Contains(base, tool) {
			return isScript(found.Path)
		}
		return base != "package.json" && !xstrings.Mentions(base, "renovate", "dependabot", "cspell", "knip", "pnpm-workspace") && !namesConfig(found)
	}, tool)
}

// namesConfig reports whether a mention is of the tool's config file or presets, as in a list of files to leave out.
func namesConfig(found search.Hit) bool {
	return slices.ContainsFunc([]string{".config", "rc", "/config-", "/types"}, func(rest string) bool { return strings.HasPrefix(found.After(), rest) }) &&
		!xstrings.Mentions(found.Line(), "config:", "file:", "path:", "--config", "import", "require")
}

func isScript(name string) bool {
	base := path.Base(name)
	return !xstrings.Mentions(base, ".config.", "rc.") && !strings.HasPrefix(base, ".")
}

// hasUnseenMessageHook also counts hooks that git ignores, and those that a package of its own installs.
func (p *project) hasUnseenMessageHook() bool {
	installsOwn := func(call *facts.Invocation) bool {
		runsOnInstall := call.Task != nil && (call.Task.Name == "prepare" || call.Task.Name == "postinstall")
		return runsOnInstall && len(call.Callees) == 0 && strings.Contains(call.Program, "hook") && !isKnownInstaller(call)
	}
	return p.files.Ignored(".husky/commit-msg") || slices.ContainsFunc(p.calls, installsOwn) || slices.ContainsFunc(p.configs, func(config *facts.HookConfig) bool {
		return config.Open || slices.ContainsFunc(config.Hooks, func(hook *facts.GitHook) bool {
			return hook.Stage == facts.CommitMsg && slices.ContainsFunc(facts.Reach(hook.Calls, nil), isUnfamiliar)
		})
	})
}

func (p *project) hasUnseenCI() bool {
	for _, step := range p.found.Steps() {
		shared := strings.Contains(step.Uses, "/.github/workflows/") && !strings.HasPrefix(step.Uses, "./")
		if shared || xstrings.Mentions(step.Uses, "super-linter", "megalinter", "trunk-io", "title", "name-linter", "conventional-pull", "commit-lint", "lint-commit") {
			return true
		}
	}
	return xstrings.Mentions(p.files.Text(".gitlab-ci.yml"), "project:", "remote:", "component:")
}
