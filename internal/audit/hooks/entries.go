package hooks

import (
	"cmp"
	"path"
	"strings"

	"twins/intent"
	"twins/internal/agents/commands"
	"twins/internal/audit/items"
	"twins/internal/facts"
)

// entries returns a hook's own entry, and one for each glob of a lint-staged that it starts.
func (j *judge) entries(hook *facts.GitHook) []Entry {
	command := firstLine(hook.Script.Value)
	if j.files.Personal(hook.Place.Path) {
		command = commands.Outline(command)
	}
	own := Entry{
		Name: cmp.Or(hook.Name, command), Manager: string(hook.Manager),
		Owner: items.OwnerOf(j.files, hook.Place.Path).String(), Path: hook.Place.Path, Line: hook.Place.Line, Answer: j.hook(hook),
	}
	calls := facts.Reach(hook.Calls, isStagedRunner)
	own.checkers, own.replays = checkersOf(calls), replayedBy(calls)
	if hook.Repo != "" {
		own.checkers = checkersNamed(hook.Name)
	}
	entries := []Entry{own}
	for _, runner := range facts.Reach(hook.Calls, nil) {
		if isStagedRunner(runner) {
			entries = append(entries, j.stagedEntries(own, runner)...)
		}
	}
	return entries
}

func isStagedRunner(call *facts.Invocation) bool {
	return call.Program == string(facts.LintStaged) || call.Program == string(facts.NanoStaged)
}

func (j *judge) stagedEntries(hook Entry, runner *facts.Invocation) []Entry {
	var tasks []*facts.Task
	calls := map[*facts.Task][]*facts.Invocation{}
	for _, call := range runner.Callees {
		if call.Task != nil && calls[call.Task] == nil {
			tasks = append(tasks, call.Task)
		}
		calls[call.Task] = append(calls[call.Task], call)
	}
	entries := make([]Entry, len(tasks))
	for i, task := range tasks {
		entries[i] = Entry{
			Name: task.Name, Manager: runner.Program, Owner: hook.Owner, Path: task.Place.Path, Line: task.Place.Line,
			Answer: hook.Answer, checkers: checkersOf(facts.Reach(calls[task], nil)),
		}
		if hook.Answer == Runs {
			entries[i].Answer = j.stagedTask(task)
		}
	}
	return entries
}

// pipeline lists the jobs of CI. Which of them run is for the service to say.
func pipeline(found *facts.Set) Stage {
	calls := map[*facts.Job][]*facts.Invocation{}
	for _, call := range facts.All[*facts.Invocation](found) {
		for _, job := range call.Jobs {
			calls[job] = append(calls[job], call)
		}
	}
	stage := Stage{Name: CI}
	for _, job := range facts.All[*facts.Job](found) {
		entry := Entry{
			Name: job.Name, Manager: string(job.System), Owner: intent.Team.String(), Path: job.Place.Path, Line: job.Place.Line,
			Answer: Unknown, checkers: checkersOf(calls[job]), replays: replayedBy(calls[job]),
		}
		for _, step := range job.Steps {
			switch name := strings.TrimSuffix(path.Base(step.Uses), "-action"); {
			case step.Uses == "pre-commit/action" || name == "prek":
				entry.replays = facts.PreCommitFramework
			case step.Uses != "":
				entry.checkers = append(entry.checkers, checkersNamed(name)...)
			}
		}
		stage.add(entry)
	}
	return stage
}

func firstLine(text string) string {
	line, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return line
}
