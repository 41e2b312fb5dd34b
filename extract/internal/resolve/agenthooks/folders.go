package agenthooks

import (
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/shell"
	"twins/internal/topics"
)

// variableFlaws reports a script that is named by way of a variable which only other agents set.
func (r *review) variableFlaws(hook *facts.AgentHook) []flaw {
	agent := agents.Of(hook.Settings.Agent)
	for _, other := range agents.All() {
		for _, name := range other.ProjectVariables {
			if agent.Replayed == "" || slices.Contains(agent.ProjectVariables, name) || !strings.Contains(hook.Command.Value, name) {
				continue
			}
			found := r.scriptsWith(hook, func(in *shell.Input) { in.Env[name] = shell.Absolute(hook.Settings.Dir) })
			if len(found) > 0 && len(r.scriptsWith(hook, func(in *shell.Input) { in.Env[name] = "" })) == 0 && !hasFallback(hook.Command.Value, name) {
				return []flaw{{help: "write $(git rev-parse --show-toplevel)", Reason: intent.Reason{
					Cause: "variable", Text: agent.Title + " does not set " + name + ", so " + path.Base(found[0].Path) + " is not found", Place: hook.Place,
				}}}
			}
		}
	}
	return nil
}

// hasFallback reports whether a command line does more with a variable than start a path with it.
func hasFallback(line, variable string) bool {
	for _, rest := range strings.Split(line, variable)[1:] {
		if !strings.HasPrefix(strings.TrimLeft(rest, `}"`), "/") {
			return true
		}
	}
	return false
}

func (r *review) scriptsWith(hook *facts.AgentHook, change func(*shell.Input)) []facts.HookScript {
	start, ok := launch.StartOf(r.files, hook)
	if !ok {
		return nil
	}
	change(&start.Input)
	return start.Scripts(r.files, hook)
}

// checkFolder notes a guard that is only found while the agent stays in the folder where it started.
func (r *review) checkFolder(hook *facts.AgentHook) {
	const elsewhere = "twins-elsewhere"
	agent := agents.Of(hook.Settings.Agent)
	if !agent.FollowsFolder || !hook.Live() || hook.FailClosed || !launch.SeesCommands(hook) || len(hook.Scripts) != 1 || source.InHome(hook.Settings.Path) ||
		!signalsRefusal(r.files.Text(hook.Scripts[0].Path)) {
		return
	}
	moved := r.scriptsWith(hook, func(in *shell.Input) { in.Dir = elsewhere })
	if len(moved) != 1 || !strings.HasPrefix(moved[0].Path, elsewhere+"/") || launch.Decide(hook, launch.Crash(missingStatus(moved[0]))).Verdict != intent.Pass {
		return
	}
	r.found.Report(intent.Fault{
		Kind: intent.Bypass, Topic: topics.Hook.Name, Subject: "relative " + hook.Name(),
		Title:   hook.Name() + " is not found once the agent has changed folder",
		Detail:  agent.Title + " starts a hook in the folder of its last `cd`, and a script that is not found stops nothing.",
		Help:    `start the path with "$` + agent.ProjectVariables[0] + `"`,
		Reasons: []intent.Reason{{Cause: "relative", Text: "names it by a relative path", Place: hook.Place, Layer: intent.AgentGuard}},
	})
}
