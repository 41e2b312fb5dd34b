package liveness

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/tool"
	"twins/internal/topics"
)

// sinks pass on what they are fed, and succeed whatever it says.
var sinks = []string{"tee", "cat", "head", "tail"}

// checkLostVerdicts reports the checks behind hooks and CI whose failure a pipe or an "||" hides.
// What a hook's own script does with a check is for [project.checkStatus].
func (p *project) checkLostVerdicts() {
	for _, call := range p.calls {
		if call.Launcher != nil || len(call.Hooks)+len(call.Jobs) == 0 {
			continue
		}
		switch {
		case !call.Optional && p.isLostInPipe(call):
			p.reportLost(call, fmt.Sprintf("the pipe gives the status of %s, and not that of `%s`", call.Sink, call),
				"start the command with `set -o pipefail` under bash; in a workflow, `shell: bash` does that")
		case call.Optional && call.Guarded && call.Task != nil && p.isLostInFallback(call):
			p.reportLost(call, fmt.Sprintf("the `||` that is meant for a missing program also catches a failure of `%s`", call),
				"write `if command -v …; then …; else …; fi`")
		}
	}
}

// verdictOf returns the checker whose verdict a command passes on, through tasks and scripts alike.
func verdictOf(call *facts.Invocation) *facts.Invocation {
	behind := facts.Reach([]*facts.Invocation{call}, func(inner *facts.Invocation) bool { return inner != call && inner.Optional })
	return xslices.Find(behind, func(inner *facts.Invocation) bool {
		return tool.Judges(inner.Program, strings.Fields(inner.String())[1:])
	})
}

func (p *project) isLostInPipe(call *facts.Invocation) bool {
	if !slices.Contains(sinks, call.Sink) || !strings.Contains(p.linesAround(call, 0, 1), call.Sink) {
		return false
	}
	judge := verdictOf(call)
	if judge == nil || isForOutput(call, judge) && !call.Tested {
		return false
	}
	// A script may run a check on its way to something else, which later steps look for.
	if call != judge && call.File != "" && tool.Hinted(path.Base(call.File))&(tool.Lint|tool.Format|tool.Test) == 0 && !call.Tested {
		return false
	}
	text := p.files.Text(call.Place.Path)
	switch step := stepOf(call); {
	case step != nil && step.LosesPipes:
		text = text[step.Place.Start:step.Place.End]
	case step != nil:
		return false
	case call.Task != nil && p.runsUnderSh(call.Task):
	case call.Task != nil || !call.Tested || !slices.ContainsFunc(call.Hooks, func(hook *facts.GitHook) bool { return hook.Place.Path == call.Place.Path }):
		return false
	}
	return !xstrings.Mentions(strings.ToLower(text), "pipefail", "pipestatus", "\ninclude ", "\n-include ", "\nsource ", "\n. \"") && !p.readsLog(call)
}

// isForOutput reports whether a check is run for what it prints. Tests that also write a report still have to pass.
func isForOutput(call, judge *facts.Invocation) bool {
	line := strings.ToLower(call.String() + " " + judge.String())
	if xstrings.Mentions(line, "bench", "list", "collect-only") {
		return true
	}
	runsTests := call == judge && (tool.Of(judge.Program).Checks == tool.Test || judge.Has("test"))
	return !runsTests && xstrings.Mentions(line, "report", "json")
}

// stepOf returns the step in whose script a command is written, if any.
func stepOf(call *facts.Invocation) *facts.Step {
	for _, job := range call.Jobs {
		for _, step := range job.Steps {
			if len(step.Run) > 0 && step.Place.Holds(call.Place) {
				return step
			}
		}
	}
	return nil
}

// runsUnderSh reports whether a task's runner takes a plain shell unless the task's own file says otherwise.
func (p *project) runsUnderSh(task *facts.Task) bool {
	return slices.ContainsFunc(facts.All[*facts.TaskFile](p.found), func(file *facts.TaskFile) bool {
		if file.Path != task.Place.Path || file.OwnShell || !slices.Contains(file.Tasks, task) {
			return false
		}
		if file.Runner == facts.PackageScripts {
			return !slices.ContainsFunc(p.files.Select("**/.npmrc", "**/.yarnrc", "**/pnpm-workspace.yaml"), func(name string) bool {
				return xstrings.Mentions(p.files.Text(name), "script-shell", "scriptShell")
			})
		}
		return file.Runner == facts.Make || file.Runner == facts.Just || file.Runner == facts.Composer
	})
}

// readsLog reports whether something else uses the file that a command's output is copied to, and so may judge by that.
func (p *project) readsLog(call *facts.Invocation) bool {
	at := slices.Index(p.calls, call)
	tee := slices.IndexFunc(p.calls[at:], func(later *facts.Invocation) bool { return later.Program == call.Sink })
	if call.Sink != "tee" || tee < 0 || len(p.calls[at+tee].Operands()) == 0 {
		return false
	}
	sink := p.calls[at+tee]
	log := path.Base(sink.Operands()[0])
	if log == "…" {
		return !strings.Contains(p.linesAround(sink, 0, 0), "github_step_summary")
	}
	return slices.ContainsFunc(p.calls, func(other *facts.Invocation) bool {
		return other.Program != "tee" && other.Program != "echo" && other.Place != call.Place && strings.Contains(other.String(), log)
	}) || slices.ContainsFunc(call.Jobs, func(job *facts.Job) bool {
		return slices.ContainsFunc(job.Steps, func(step *facts.Step) bool {
			return step.Uses != "" && step.Uses != "actions/upload-artifact" && strings.Contains(p.textAt(step.Place), log)
		})
	})
}

func (p *project) textAt(place intent.Place) string {
	text := p.files.Text(place.Path)
	return text[min(place.Start, len(text)):min(place.End, len(text))]
}

// isLostInFallback recognises "command -v x && x || echo 'x is not installed'".
func (p *project) isLostInFallback(call *facts.Invocation) bool {
	line := p.linesAround(call, 0, 0)
	test, rest, _ := strings.Cut(line, "&&")
	_, fallback, _ := strings.Cut(rest, "||")
	return !strings.Contains(test, "if ") && xstrings.Mentions(test, "command -v "+call.Program, "which "+call.Program) &&
		strings.Contains(fallback, "echo") && !xstrings.Mentions(fallback, "fail", "issue", "error", "warn") && verdictOf(call) != nil
}

// reportLost reports a command under the first job or hook that would stop if it failed.
func (p *project) reportLost(call *facts.Invocation, text, help string) {
	fault := intent.Fault{Kind: intent.FailOpen, Help: help}
	reason := intent.Reason{Cause: "status-lost " + verdictOf(call).Program, Text: text, Place: call.Place, Layer: call.Layer()}
	leadsThere := func(roots []*facts.Invocation) bool {
		return slices.Contains(facts.Reach(roots, func(way *facts.Invocation) bool { return way != call && way.Optional }), call)
	}
	for _, job := range call.Jobs {
		if judgesChanges(job) && leadsThere(p.callsOf(job)) && !p.isCheckedAnyway(call, job) {
			fault.Topic, fault.Subject, fault.Title = topics.CI.Name, "lost verdict", "CI passes when a check fails"
			fault.Reasons = []intent.Reason{reason}
			if call.Task != nil {
				fault.Reasons = append(fault.Reasons, intent.Reason{Text: "relies on it", Place: job.Place, Layer: intent.CI})
			}
			p.report(fault)
			return
		}
	}
	for _, hook := range call.Hooks {
		if hook.Stage.CanRefuse() && hook.Works() && leadsThere(hook.Calls) && !failsOpenAt(hook, call.Place) {
			fault.Subject, fault.Title = string(hook.Stage), fmt.Sprintf("the %s hook passes when its check fails", hook.Stage)
			fault.Reasons = []intent.Reason{reason}
			if call.Task != nil {
				fault.Reasons = append(fault.Reasons, because(hook, "", "relies on it"))
			}
			p.report(fault, hook)
			return
		}
	}
}

func failsOpenAt(hook *facts.GitHook, place intent.Place) bool {
	return slices.ContainsFunc(hook.Faults, func(fault intent.Fault) bool {
		return fault.Kind == intent.FailOpen && slices.ContainsFunc(fault.Reasons, func(reason intent.Reason) bool { return reason.Place == place })
	})
}

// isCheckedAnyway reports whether a job's workflow also runs a command's checker in a way that counts.
func (p *project) isCheckedAnyway(call *facts.Invocation, job *facts.Job) bool {
	judge := verdictOf(call)
	return slices.ContainsFunc(facts.All[*facts.Job](p.found), func(other *facts.Job) bool {
		counted := facts.Reach(p.callsOf(other), func(way *facts.Invocation) bool { return way.Optional || way.Sink != "" })
		return other.Place.Path == job.Place.Path && slices.ContainsFunc(counted, func(again *facts.Invocation) bool {
			return again.Checker() == judge.Checker() && again.Dir == judge.Dir && slices.Equal(again.Operands(), judge.Operands())
		})
	})
}

// callsOf returns the commands that are written in a job's steps.
func (p *project) callsOf(job *facts.Job) []*facts.Invocation {
	return xslices.Filter(p.calls, func(call *facts.Invocation) bool {
		return call.Launcher == nil && slices.Contains(call.Jobs, job) && stepOf(call) != nil
	})
}

// judgesChanges reports whether a job has to pass for a push or a pull request.
func judgesChanges(job *facts.Job) bool {
	return !job.Optional && (job.System != facts.GitHubActions || slices.ContainsFunc(job.Events, func(event string) bool {
		return event == "push" || event == "merge_group" || event == "workflow_call" || strings.HasPrefix(event, "pull_request")
	}))
}
