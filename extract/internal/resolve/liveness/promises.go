package liveness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"twins/extract/internal/commandline"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/tool"
	"twins/internal/topics"
)

// checkRunClaims sets what prose says that tasks and CI run against what they do run.
func (p *project) checkRunClaims() {
	var ci *work
	for _, claim := range facts.All[*facts.RunClaim](p.found) {
		if claim.Call != nil {
			p.checkTaskClaim(claim)
			continue
		}
		if ci == nil {
			ci = new(p.workOfCI())
		}
		if jobs := facts.All[*facts.Job](p.found); len(jobs) > 0 && !ci.covers(&claim.HookClaim, p) {
			at := max(0, slices.IndexFunc(jobs, judgesChanges))
			p.reportUnkept(claim, "CI", *ci, intent.Reason{Place: jobs[at].Place, Layer: intent.CI})
		}
	}
}

// workOfCI takes any action for unknown work, unless it only prepares a job or stores its results.
func (p *project) workOfCI() work {
	done := p.workBehind(xslices.Without(p.calls, func(call *facts.Invocation) bool { return len(call.Jobs) == 0 }))
	for _, step := range p.found.Steps() {
		done.text += step.Uses + "\n"
		isPlain := step.Uses == "" || strings.HasPrefix(step.Uses, "./") || xstrings.Mentions(step.Uses, "actions/", "setup", "cache", "codecov", "docker/")
		done.unknown = done.unknown || !isPlain
	}
	done.unknown = done.unknown || xstrings.Mentions(done.text, "pre-commit", "prek") || p.hasUnseenCI() ||
		len(p.files.Select(".circleci/*", ".buildkite/*", "Jenkinsfile", "azure-pipelines*", ".travis.yml", ".woodpecker*", ".pre-commit-config.yaml")) > 0
	return done
}

func (p *project) checkTaskClaim(claim *facts.RunClaim) {
	request, ok := commandline.RequestOf(claim.Call)
	if !ok || len(request.Words) != 1 || request.Program || request.Elsewhere {
		return
	}
	name := request.Words[0].Value
	// The prose may speak of any of the tasks that have the name.
	var first *facts.Task
	var done work
	for _, file := range facts.All[*facts.TaskFile](p.found) {
		task := file.Task(name)
		if file.Runner != request.Runner || task == nil {
			continue
		}
		own := p.workOfTask(file, task)
		if own.covers(&claim.HookClaim, p) || claim.Tool == "" && tool.Hinted(name)&claim.Check != 0 {
			return
		}
		if file.Dir == request.Dir {
			first, done = task, own
		}
	}
	if first != nil {
		p.reportUnkept(claim, "`"+claim.Call.String()+"`", done, intent.Reason{Place: first.Place, Layer: intent.Config})
	}
}

func (p *project) workOfTask(file *facts.TaskFile, task *facts.Task) work {
	tasks, unlisted := file.WithNeeds(task)
	open := file.Open || len(unlisted) > 0 || slices.ContainsFunc(tasks, func(task *facts.Task) bool { return task.Code != "" })
	done := p.workBehind(xslices.Filter(p.calls, func(call *facts.Invocation) bool { return slices.Contains(tasks, call.Task) }))
	done.unknown = done.unknown || open || len(done.commands) == 0
	return done
}

func (p *project) reportUnkept(claim *facts.RunClaim, subject string, done work, runner intent.Reason) {
	name := cmp.Or(claim.Tool, claim.Check.String())
	runner.Text = "runs " + cmp.Or(phrase.List(xslices.Set(done.tools)), "no known check")
	p.found.Report(intent.Fault{
		Kind: intent.Drift, Topic: topics.HookSteps.Name, Subject: subject,
		// Whoever starts a task gets the check, by whichever tool.
		Minor:   claim.Call != nil && tool.Hinted(done.text)&claim.Check != 0,
		Title:   fmt.Sprintf("prose says that %s runs a check which it does not run", subject),
		Help:    "add the step, or correct the prose",
		Reasons: []intent.Reason{{Cause: name, Text: "promises " + name, Place: claim.Place, Layer: intent.Prose}, runner},
	})
}

// checkEnforcers reports a program that prose credits with enforcing a rule, and whose failure every hook and job puts up with.
func (p *project) checkEnforcers() {
	for _, enforcer := range facts.All[*facts.Enforcer](p.found) {
		calls := xslices.Filter(p.calls, func(call *facts.Invocation) bool { return call.Program == enforcer.Value })
		gated := slices.IndexFunc(calls, func(call *facts.Invocation) bool { return len(call.Hooks)+len(call.Jobs) > 0 })
		if gated < 0 || isPlumbing(calls[0]) || slices.ContainsFunc(calls, func(call *facts.Invocation) bool { return !call.Optional }) || p.isProvided(enforcer.Value) {
			continue
		}
		call, topic := calls[gated], topics.Hook
		if len(call.Jobs) > 0 {
			topic = topics.CI
		}
		p.report(intent.Fault{
			Kind: intent.FailOpen, Topic: topic.Name, Subject: enforcer.Value,
			Title: fmt.Sprintf("prose says that %s enforces a rule, and its failure stops nothing", enforcer.Value),
			Help:  "let the failure count, or correct the prose",
			Reasons: []intent.Reason{
				{Cause: "status-lost", Text: fmt.Sprintf("a failure of `%s` is put up with", call), Place: call.Place, Layer: call.Layer()},
				{Text: "relies on it", Place: enforcer.Place(), Layer: intent.Prose},
			},
		})
	}
}

// isProvided reports whether an action or a hook from elsewhere may run a program, or a later step may act on its outcome.
func (p *project) isProvided(program string) bool {
	return slices.ContainsFunc(facts.All[*facts.Job](p.found), func(job *facts.Job) bool {
		return strings.Contains(p.stepsText(job), ".outcome") ||
			slices.ContainsFunc(job.Steps, func(step *facts.Step) bool { return strings.Contains(step.Uses, program) })
	}) || slices.ContainsFunc(p.found.GitHooks(), func(hook *facts.GitHook) bool {
		return hook.Repo != "" && strings.Contains(hook.Name+hook.Repo, program)
	})
}
