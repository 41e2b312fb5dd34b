// Package hooks counts what git hooks and CI list, which of it one change sets off, and what is done twice.
package hooks

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/audit/items"
	"twins/internal/facts"
	"twins/internal/secret"
	"twins/internal/source"
	"twins/internal/topics"
)

// CI is the stage of a pipeline's jobs.
const CI facts.Stage = "CI"

// A Bill is what hooks cost on every commit and push.
type Bill struct {
	// Files are those of the change. Without any, no entry has an answer.
	Files []string `json:"files"`
	// Staged tells the staged change from files that were named.
	Staged  bool     `json:"staged"`
	Stages  []Stage  `json:"stages"`
	Repeats []Repeat `json:"repeats"`
}

// A Stage is one git hook, or CI.
type Stage struct {
	Name   facts.Stage `json:"name"`
	Listed int         `json:"listed"`
	// Running counts the entries that surely run for the change, and Unknown those that may.
	Running int `json:"running"`
	Unknown int `json:"unknown"`
	Dead    int `json:"dead"`
	// Uninstalled is set where some of the entries only run once this clone is set up.
	Uninstalled bool    `json:"uninstalled"`
	Entries     []Entry `json:"entries"`
}

// An Entry is one hook script, one entry of a manager, one glob of lint-staged or one job.
type Entry struct {
	Name    string `json:"name"`
	Manager string `json:"manager"`
	Owner   string `json:"owner"`
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Answer  Answer `json:"answer"`

	// checkers are the linters and the like that the entry starts.
	checkers []string
	// replays is the manager whose commit hooks the entry runs again.
	replays facts.HookManager
}

// An Answer says what an entry does for a change.
type Answer string

// The answers.
const (
	Runs    Answer = "runs"
	Skipped Answer = "skipped"
	Unknown Answer = "unknown"
	Off     Answer = "off"
	Dead    Answer = "dead"
)

// A Change is the files of one commit.
type Change struct {
	Files, Deleted []string
	Staged         bool
}

// Count draws up the bill for one change, which may be empty.
func Count(files *source.Files, found *facts.Set, change Change) Bill {
	bill := Bill{Files: append(append([]string{}, change.Files...), change.Deleted...), Staged: change.Staged, Stages: []Stage{}}
	judge := newJudge(files, change)
	listed := Listed(found)
	for _, name := range facts.Stages {
		stage := Stage{Name: name}
		for _, hook := range listed {
			if hook.Stage != name {
				continue
			}
			stage.Uninstalled = stage.Uninstalled || !hook.Live() && Works(hook)
			stage.add(judge.entries(hook)...)
		}
		bill.add(stage)
	}
	bill.add(pipeline(found))
	bill.Repeats = repeats(bill.Stages)
	return bill
}

func (b *Bill) add(stage Stage) {
	if stage.Listed > 0 {
		b.Stages = append(b.Stages, stage)
	}
}

func (s *Stage) add(entries ...Entry) {
	for _, entry := range entries {
		entry.Name = secret.Redact(entry.Name)
		s.Listed++
		s.Entries = append(s.Entries, entry)
		switch entry.Answer {
		case Runs:
			s.Running++
		case Unknown:
			s.Unknown++
		case Dead:
			s.Dead++
		case Skipped, Off:
		}
	}
}

// Listed returns the repository's own hooks, each once for every stage at which its manager lists it.
func Listed(found *facts.Set) []*facts.GitHook {
	var listed []*facts.GitHook
	for _, config := range facts.All[*facts.HookConfig](found) {
		if !config.Governs {
			continue
		}
		for _, hook := range config.Hooks {
			if hook.Stage.Known() {
				listed = append(listed, hook)
			}
			if !hook.AnyStage {
				continue
			}
			for _, stage := range installedStages(config, found) {
				if stage != hook.Stage && manifestOf(hook).allows(stage) {
					again := *hook
					again.Stage = stage
					listed = append(listed, &again)
				}
			}
		}
	}
	return listed
}

func installedStages(config *facts.HookConfig, found *facts.Set) []facts.Stage {
	stages := slices.Clone(config.InstallStages)
	for _, stub := range facts.All[*facts.HookStub](found) {
		if stub.Manager == config.Manager && !slices.Contains(stages, stub.Stage) {
			stages = append(stages, stub.Stage)
		}
	}
	return stages
}

// Works reports whether a hook runs in a clone that has been set up.
func Works(hook *facts.GitHook) bool {
	return !hook.Off && !slices.ContainsFunc(hook.Faults, func(fault intent.Fault) bool {
		return fault.Kind == intent.Dead && fault.Topic != topics.Install.Name
	})
}

// entries returns a hook's own entry, and one for each glob of a lint-staged that it starts.
func (j *judge) entries(hook *facts.GitHook) []Entry {
	own := Entry{
		Name: cmp.Or(hook.Name, firstLine(hook.Script.Value)), Manager: string(hook.Manager),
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
	commands := map[*facts.Task][]*facts.Invocation{}
	for _, call := range runner.Callees {
		if call.Task != nil && commands[call.Task] == nil {
			tasks = append(tasks, call.Task)
		}
		commands[call.Task] = append(commands[call.Task], call)
	}
	entries := make([]Entry, len(tasks))
	for i, task := range tasks {
		entries[i] = Entry{
			Name: task.Name, Manager: runner.Program, Owner: hook.Owner, Path: task.Place.Path, Line: task.Place.Line,
			Answer: hook.Answer, checkers: checkersOf(facts.Reach(commands[task], nil)),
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
