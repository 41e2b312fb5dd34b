// Package agenthooks finds the hooks of coding agents that never take effect.
package agenthooks

import (
	"cmp"
	"slices"
	"strings"

	"twins/extract/internal/resolve/pass"
	"twins/extract/internal/resolve/search"
	"twins/intent"
	"twins/internal/agents/commands"
	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/shell"
	"twins/internal/topics"
)

// Pass puts its faults on the hooks and settings, so that later passes see which are live.
var Pass = pass.Pass{Name: "agents' hooks", Gives: pass.AgentHookFaults, Run: run}

// A review is one run of the pass.
type review struct {
	files    *source.Files
	found    *facts.Set
	options  pass.Options
	settings []*facts.AgentSettings
	hooks    []*facts.AgentHook
	setUp    *search.Index
}

func run(files *source.Files, found *facts.Set, options pass.Options) {
	r := &review{files, found, options, facts.All[*facts.AgentSettings](found), facts.All[*facts.AgentHook](found), search.New(files)}
	for _, settings := range r.settings {
		r.checkFile(settings)
	}
	for _, hook := range r.hooks {
		if hook.Off {
			continue
		}
		r.checkSwitch(hook)
		r.checkHook(hook)
		if hook.Live() {
			r.checkShell(hook)
		}
		if options.Notes {
			r.checkFolder(hook)
		}
	}
	r.checkPermissions()
	r.checkStrayFiles()
	idle := r.idleScripts()
	r.checkUnregistered(idle)
	r.checkMarkers(idle)
}

// A flaw is one reason why a hook has no effect.
type flaw struct {
	intent.Reason

	help string
	// local is set where the flaw lies in this machine, not in the tracked files.
	local bool
	// partial is set where other parts of the hook still work.
	partial bool
	// status is what the hook ends with, where it starts and its script does not.
	status shell.Status
}

// checkHook gives all of a hook's flaws at once.
func (r *review) checkHook(hook *facts.AgentHook) {
	flaws := slices.Concat(entryFlaws(hook), r.triggerFlaws(hook), r.variableFlaws(hook), r.scriptFlaws(hook))
	if len(flaws) == 0 {
		return
	}
	name := hook.Name()
	if flaws[0].Cause == "matcher" {
		// Each matcher is mended by itself, also where several lead to one script.
		name = "for " + hook.Matcher.Value
	}
	fault := intent.Fault{
		Topic: topics.Install.Name, Subject: name, Help: flaws[0].help,
		Title: "a part of the hook " + name + " never takes effect",
	}
	var texts []string
	whole := false
	for _, f := range flaws {
		fault.Reasons, texts = append(fault.Reasons, f.Reason), append(texts, f.Text)
		whole = whole || !f.partial
		if !f.local {
			fault.Topic = topics.Hook.Name
		}
	}
	fault.Detail = "That is because " + strings.Join(texts, "; ") + "."
	if whole {
		fault.Title = strings.TrimPrefix(fault.Title, "a part of ")
		if hook.Jammed = len(flaws) == 1 && jams(hook, flaws[0].status); hook.Jammed {
			fault.Title = "the hook " + name + " cannot start, and so refuses everything"
		}
		hook.Faults = append(hook.Faults, r.report(fault))
	} else {
		r.report(fault)
	}
}

// jams reports whether the agent takes it for a refusal when a hook's only command fails with a status.
func jams(hook *facts.AgentHook, status shell.Status) bool {
	return status != 0 && hook.Live() && !hook.Async && len(commands.Split(hook.Command.Value)) == 1 &&
		launch.Decide(hook, launch.Crash(status)).Verdict == intent.Refuse
}

func (r *review) report(fault intent.Fault) intent.Fault {
	fault.Kind, fault.Topic = intent.Dead, cmp.Or(fault.Topic, topics.Hook.Name)
	for i := range fault.Reasons {
		fault.Reasons[i].Layer = cmp.Or(fault.Reasons[i].Layer, intent.AgentGuard)
	}
	r.found.Report(fault)
	return fault
}

// placeOf returns the place of the first occurrence of a text in a file, or else of its first line.
func (r *review) placeOf(name, text string) intent.Place {
	if file, ok := r.files.Open(name); ok && strings.Contains(file.Text, text) {
		at := strings.Index(file.Text, text)
		return file.Place(intent.Span{Start: at, End: at + len(text)})
	}
	return r.files.Top(name)
}

// placeAt returns the place of an offset in a file that has been opened.
func (r *review) placeAt(name string, offset int) intent.Place {
	file, _ := r.files.Open(name)
	return file.Place(intent.Span{Start: offset, End: offset + 1})
}
