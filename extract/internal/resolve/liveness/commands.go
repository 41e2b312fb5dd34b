package liveness

import (
	"fmt"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/topics"
)

// checkCommands reports what a hook's commands need and do not have.
func (p *project) checkCommands(config *facts.HookConfig, hook *facts.GitHook) {
	info, _ := p.files.Stat(hook.Place.Path)
	if hook.Assumed && hook.File != "" || isGlobal(config) {
		return
	}
	fault := intent.Fault{
		Subject: string(hook.Stage), Title: fmt.Sprintf("the %s hook cannot do its check", hook.Stage),
		Help: "add what is missing, or take the command out of the hook",
	}
	if !info.Tracked && (hook.Manager == facts.PlainGit || hook.Manager == facts.GitConfig) {
		fault.Topic = topics.Install.Name
	}
	for _, call := range facts.Reach(hook.Calls, func(call *facts.Invocation) bool { return call.Guarded || call.Optional }) {
		if call.Lack == nil || call.Lack.Cause == "no-run-bit" && p.setUp.grantsRunBit(call.File) {
			continue
		}
		if len(fault.Reasons) == 0 && call.Place.Path != hook.Place.Path {
			fault.Reasons = append(fault.Reasons, because(hook, "", "leads to a command that fails"))
		}
		reason := intent.Reason{
			Cause: call.Lack.Cause + " " + call.Program, Text: call.Lack.Text, Place: call.Place, Layer: hook.Stage.Layer(),
		}
		if call.Lack.Cause == "no-run-bit" {
			reason.Remedy.RunBit = call.File
		}
		fault.Reasons = append(fault.Reasons, reason)
	}
	if len(fault.Reasons) > 0 {
		p.report(fault, hook)
	}
}

// isGlobal reports whether hooks serve all of a user's repositories, so that they cannot expect anything of this one.
func isGlobal(config *facts.HookConfig) bool { return strings.IndexAny(config.Path, "~/") == 0 }
