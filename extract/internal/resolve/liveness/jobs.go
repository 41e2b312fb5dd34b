package liveness

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/tool"
	"twins/internal/topics"
)

// checkSummaryJobs judges the jobs that only sum up others, so that one check can be required for them all.
func (p *project) checkSummaryJobs() {
	jobs := facts.All[*facts.Job](p.found)
	for _, job := range jobs {
		if len(job.Needs) == 0 || !judgesChanges(job) || !p.isSummary(job) {
			continue
		}
		if !xstrings.Mentions(job.If, "always()", "cancelled()", "failure()") {
			p.report(intent.Fault{
				Kind: intent.FailOpen, Topic: topics.CI.Name, Subject: "job " + job.Name,
				Title:   fmt.Sprintf("the job %s is skipped when a job that it needs fails", job.Name),
				Detail:  "GitHub counts a skipped check as passed.",
				Help:    "give the job `if: always()`, and let it fail unless all that it needs has passed",
				Reasons: []intent.Reason{{Cause: "skipped", Text: "runs only if all that it needs has passed", Place: job.Place, Layer: intent.CI}},
			})
			continue
		}
		p.noteForgotten(job, jobs)
	}
}

// isSummary reports whether all that a job does is to fail if the jobs that it needs did.
func (p *project) isSummary(job *facts.Job) bool {
	if len(job.Steps) == 1 && job.Steps[0].Uses == "re-actors/alls-green" {
		return true
	}
	if len(job.Steps) == 0 || strings.Contains(job.If, ".result") || slices.ContainsFunc(job.Steps, func(step *facts.Step) bool { return step.Uses != "" }) {
		return false
	}
	steps := p.stepsText(job)
	if strings.Contains(steps, "needs.") && strings.Contains(steps, ".result") && xstrings.Mentions(steps, "exit 1", "run: test ", "run: [") {
		return true
	}
	// A job that does nothing is only there to be required.
	isRequired := slices.ContainsFunc(facts.All[*facts.RequiredCheck](p.found), func(check *facts.RequiredCheck) bool { return check.Value == job.Title })
	return isRequired && !slices.ContainsFunc(p.callsOf(job), func(call *facts.Invocation) bool { return call.Program != "echo" && call.Program != "true" })
}

func (p *project) stepsText(job *facts.Job) string {
	var text strings.Builder
	for _, step := range job.Steps {
		text.WriteString(p.textAt(step.Place))
	}
	return text.String()
}

// noteForgotten notes the jobs that run a check on every change, and that a workflow's only summary does not wait for.
// That is a note, since only the branch's protection shows whether they are required by themselves.
func (p *project) noteForgotten(summary *facts.Job, jobs []*facts.Job) {
	siblings := xslices.Filter(jobs, func(job *facts.Job) bool { return job != summary && job.Place.Path == summary.Place.Path })
	if slices.ContainsFunc(siblings, p.isSummary) {
		return
	}
	fault := intent.Fault{
		Kind: intent.FailOpen, Topic: topics.CI.Name, Subject: "job " + summary.Name, Minor: true,
		Title:   fmt.Sprintf("the job %s sums up its workflow, and leaves out some checks", summary.Name),
		Help:    "add them to its `needs`, unless they are required by themselves",
		Reasons: []intent.Reason{{Text: "passes whatever they do", Place: summary.Place, Layer: intent.CI}},
	}
	for _, job := range siblings {
		isNeeded := slices.ContainsFunc(append(siblings, summary), func(other *facts.Job) bool { return slices.Contains(other.Needs, job.Name) })
		if !isNeeded && !job.Optional && job.If == "" && slices.ContainsFunc(p.callsOf(job), func(call *facts.Invocation) bool {
			return !call.Optional && verdictOf(call) != nil
		}) {
			fault.Reasons = append(fault.Reasons, intent.Reason{Cause: "forgets " + job.Name, Text: "is not waited for", Place: job.Place, Layer: intent.CI})
		}
	}
	if len(fault.Reasons) > 1 {
		p.report(fault)
	}
}

// checkRequiredChecks reports a required check that no job reports. Apps report checks too, so it has
// to be named like a job, and to stand beside one that is.
func (p *project) checkRequiredChecks() {
	jobs := facts.All[*facts.Job](p.found)
	required := facts.All[*facts.RequiredCheck](p.found)
	var workflow *facts.Job
	var missing []*facts.RequiredCheck
	for _, check := range required {
		if at := slices.IndexFunc(jobs, func(job *facts.Job) bool { return mayReport(job, check.Value) }); at >= 0 {
			workflow = cmp.Or(workflow, jobs[at])
		} else if isNamedLikeJob(check.Value) && !slices.ContainsFunc(jobs, func(job *facts.Job) bool { return strings.Contains(p.stepsText(job), check.Value) }) {
			missing = append(missing, check)
		}
	}
	if workflow == nil {
		return
	}
	for _, check := range missing {
		p.report(intent.Fault{
			Topic: topics.CI.Name, Subject: "required checks", Title: "a check is required, and no job reports it",
			Detail: "Where these settings are applied, every pull request waits for it.",
			Help:   "require the job's present name, or give the job this one",
			Reasons: []intent.Reason{
				{Cause: check.Value, Text: fmt.Sprintf("requires %q", check.Value), Place: check.Place(), Layer: intent.Config},
				{Text: "reports another of the required checks", Place: workflow.Place, Layer: intent.CI},
			},
		})
	}
}

// mayReport reports whether a job's check can have a name. A matrix adds its values in brackets, and a called workflow its jobs after a slash.
func mayReport(job *facts.Job, name string) bool {
	if start, _, computed := strings.Cut(job.Title, "${{"); computed {
		return strings.HasPrefix(name, start)
	}
	rest, ok := strings.CutPrefix(name, job.Title)
	endsThere := rest == "" || strings.HasPrefix(rest, " (") || strings.HasPrefix(rest, " / ")
	return ok && job.Title != "" && endsThere
}

func isNamedLikeJob(name string) bool {
	name = strings.ToLower(name)
	isOfApp := strings.ContainsAny(strings.ReplaceAll(name, " / ", ""), "/:") || xstrings.Mentions(name, "analy", "cov", "jenkins", "buildkite", "pipeline")
	return !isOfApp && tool.Hinted(name)&(tool.Lint|tool.Format|tool.Test|tool.Types) != 0
}
