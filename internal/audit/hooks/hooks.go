// Package hooks counts what git hooks and CI list, which of it one change sets off, and what is done twice.
package hooks

import (
	"twins/internal/facts"
	"twins/internal/secret"
	"twins/internal/source"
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
			stage.Uninstalled = stage.Uninstalled || !hook.Live() && hook.Works()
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
