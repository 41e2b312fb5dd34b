package choices

import (
	"fmt"
	"slices"
	"strings"

	"twins/extract/internal/resolve/search"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/tool"
	"twins/internal/topics"
)

// checkRivals reports a tool that prose asks for, where the project has no trace of it and has decided otherwise.
func checkRivals(files *source.Files, found *facts.Set) {
	advice := facts.All[*facts.ToolAdvice](found)
	calls := facts.All[*facts.Invocation](found)
	index := search.New(files)
	for _, same := range xslices.GroupBy(advice, func(a *facts.ToolAdvice) string { return a.Program }) {
		program := same[0].Program
		if rival, _ := tool.RivalNamed(program); slices.ContainsFunc(calls, func(call *facts.Invocation) bool { return call.Program == program }) || markOf(files, rival) != "" {
			continue
		}
		job, winner, use := winnerOver(files, found, program)
		fault := intent.Fault{Kind: intent.Drift, Topic: topics.ToolChoice.Name, Subject: program}
		var bans []intent.Reason
		for _, a := range same {
			switch {
			case a.Forbids:
				bans = append(bans, intent.Reason{Text: "forbids " + program, Place: a.Place, Layer: intent.Prose})
			case winner.Command == "" || !offersBoth(a, winner):
				fault.Reasons = append(fault.Reasons, intent.Reason{Cause: "absent", Text: "asks for " + program, Place: a.Place, Layer: intent.Prose})
			}
		}
		if len(fault.Reasons) == 0 || winner.Command == "" && len(bans) == 0 || index.Says(isTrace, program) {
			continue
		}
		fault.Reasons = append(fault.Reasons, bans...)
		fault.Title, fault.Help = fmt.Sprintf("one text asks for %s, and another forbids it", program), "keep one of the two rules"
		if winner.Command != "" {
			fault.Title = fmt.Sprintf("prose asks for %s, and the project's %s is %s", program, job.Name, winner.Program())
			fault.Detail = fmt.Sprintf("No manifest, config, task, hook or job names %s.", program)
			fault.Help = fmt.Sprintf("take out %s, or name %s in its stead", program, winner.Program())
			fault.Reasons = append(fault.Reasons, intent.Reason{Text: "uses " + winner.Program(), Place: use, Layer: intent.Config})
		}
		found.Report(fault)
	}
}

// offersBoth reports whether a text leaves the choice to its reader. Of a tool that does several jobs, only the command for this one counts.
func offersBoth(advice *facts.ToolAdvice, winner tool.Rival) bool {
	if asked, _ := tool.RivalNamed(advice.Program); asked.PartOf == winner.Program() && strings.Contains(advice.Section, asked.PartOf) {
		return true
	}
	return strings.Contains(advice.Passage, winner.Command) || winner.Mark != "" && strings.Contains(advice.Section, winner.Command+" ")
}

// winnerOver returns a rival of a program that the project uses, and where that shows.
func winnerOver(files *source.Files, found *facts.Set, program string) (tool.Job, tool.Rival, intent.Place) {
	for _, job := range tool.Jobs {
		if !slices.ContainsFunc(job.Rivals, func(rival tool.Rival) bool { return rival.Program() == program }) {
			continue
		}
		for _, rival := range job.Rivals {
			if place, ok := useOf(files, found, rival); ok {
				return job, rival, place
			}
		}
	}
	return tool.Job{}, tool.Rival{}, intent.Place{}
}

func useOf(files *source.Files, found *facts.Set, rival tool.Rival) (intent.Place, bool) {
	if rival.Mark != "" {
		mark := markOf(files, rival)
		return intent.TopOf(mark), mark != ""
	}
	_, subcommand, _ := strings.Cut(rival.Command, " ")
	for _, call := range facts.All[*facts.Invocation](found) {
		if call.Program == rival.Program() && (subcommand == "" || call.Has(subcommand)) {
			return call.Place, true
		}
	}
	for _, hook := range found.RemoteHooks() {
		if hook.Name == strings.ReplaceAll(rival.Command, " ", "-") {
			return hook.Place, true
		}
	}
	return intent.Place{}, false
}

// markOf returns a file whose name alone shows that a tool is in use, or "".
func markOf(files *source.Files, rival tool.Rival) string {
	var patterns []string
	for _, name := range append([]string{rival.Mark}, tool.Of(rival.Program()).Config.Order...) {
		if name == rival.Mark && name != "" || strings.Contains(name, rival.Program()) && !strings.Contains(name, "#") {
			patterns = append(patterns, "**/"+name)
		}
	}
	if marks := files.Select(patterns...); len(marks) > 0 {
		return marks[0]
	}
	return ""
}

// isTrace reports whether a tool's name stands by itself in a script or a setting. A comment is no use of it,
// and neither is a package such as jest-dom, or isort's profile "black".
func isTrace(hit search.Hit) bool {
	line := hit.Text[xstrings.LineStart(hit.Text, hit.Start):hit.Start]
	joins := func(next string) bool { return next != "" && (next[0] == '-' || next[0] == '_' || next[0]-'a' < 26) }
	return !hit.InProse() && !joins(hit.After()) && !joins(line[max(0, len(line)-1):]) && !xstrings.Mentions(" "+line, " #", " //", "profile", "tool.ruff")
}
