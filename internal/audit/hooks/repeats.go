package hooks

import (
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/support/xslices"
	"twins/internal/tool"
)

// A Repeat says that a later stage does the work of an earlier one's entries again.
type Repeat struct {
	Stage   facts.Stage `json:"stage"`
	Earlier facts.Stage `json:"earlier"`
	// Entries names those of the earlier stage, which lists Of in all.
	Entries []string `json:"entries"`
	Of      int      `json:"of"`
}

// repeats compares the stages that one change passes through.
func repeats(stages []Stage) []Repeat {
	chain := xslices.Without(stages, func(s Stage) bool {
		return s.Name != CI && (!s.Name.CanRefuse() || s.Name == facts.PreMergeCommit)
	})
	found := []Repeat{}
	for i, later := range chain {
		for _, earlier := range chain[:i] {
			repeat := Repeat{Stage: later.Name, Earlier: earlier.Name, Of: earlier.Listed}
			for _, entry := range earlier.Entries {
				if entry.active() && later.redoes(entry, earlier.Name) {
					repeat.Entries = append(repeat.Entries, entry.Name)
				}
			}
			// At commit-msg an entry sees the message, which is other work than the files.
			if len(repeat.Entries) > 0 && (later.Name == CI || later.Name != facts.CommitMsg && earlier.Name != facts.CommitMsg) {
				found = append(found, repeat)
			}
		}
	}
	return found
}

func (e Entry) active() bool { return e.Answer != Off && e.Answer != Dead }

// redoes reports whether the stage has the same entry, runs its manager, or starts all its checkers.
func (s Stage) redoes(entry Entry, at facts.Stage) bool {
	left := slices.Clone(entry.checkers)
	for _, other := range s.Entries {
		if !other.active() {
			continue
		}
		if other.Path == entry.Path && other.Line == entry.Line && other.Name == entry.Name ||
			at == facts.PreCommit && string(other.replays) == entry.Manager {
			return true
		}
		left = slices.DeleteFunc(left, func(checker string) bool { return slices.Contains(other.checkers, checker) })
	}
	return len(entry.checkers) > 0 && len(left) == 0
}

func checkersOf(calls []*facts.Invocation) []string {
	var names []string
	for _, call := range calls {
		if name := call.Checker(); name != "" {
			names = append(names, name)
		}
	}
	return names
}

// checkersNamed finds the checker in the name of a hook or an action, such as "ruff-format".
func checkersNamed(name string) []string {
	first, _, _ := strings.Cut(name, "-")
	for _, program := range []string{name, first} {
		if tool.Of(program).Checks != 0 {
			return []string{program}
		}
	}
	return nil
}

// replayedBy returns the manager that one of the commands has run all its pre-commit entries.
func replayedBy(calls []*facts.Invocation) facts.HookManager {
	for _, call := range calls {
		switch operands := call.Operands(); {
		case (call.Program == "pre-commit" || call.Program == "prek") && slices.Equal(operands, []string{"run"}):
			return facts.PreCommitFramework
		case call.Program == "lefthook" && slices.Equal(operands, []string{"run", "pre-commit"}):
			return facts.Lefthook
		}
	}
	return ""
}
