package choices

import (
	"cmp"
	"fmt"
	"slices"

	"twins/extract/internal/commandline"
	"twins/extract/internal/mentions"
	"twins/extract/internal/resolve/pass"
	"twins/extract/internal/tasks"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/statement"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/topics"
)

// Runners reports prose that starts a task with a runner which the project lacks, while another runner has that task.
// It follows the pass on stale mentions, which has more to say where the runner once was there.
var Runners = pass.Pass{Name: "task runners", Needs: pass.Calls, Run: checkRunners}

// rivalRunners belong to no language, and so replace each other. Each is named after its program.
var rivalRunners = []facts.Runner{facts.Make, facts.Just, facts.Taskfile}

// elsewhere are signs of a manifest that is generated, or lies in another repository.
var elsewhere = []string{"**/{CMakeLists.txt,configure,configure.ac,Makefile.*,*.mk,*.pro,premake*.lua}", ".gitmodules"}

func checkRunners(files *source.Files, found *facts.Set, _ pass.Options) {
	manifests := facts.All[*facts.TaskFile](found)
	for _, runner := range rivalRunners {
		if slices.ContainsFunc(manifests, func(manifest *facts.TaskFile) bool { return manifest.Runner == runner }) {
			continue
		}
		var reasons []intent.Reason
		var winner *facts.TaskFile
		for _, name := range tasksAskedOf(runner, files, found) {
			owner := xslices.Find(manifests, func(manifest *facts.TaskFile) bool {
				return slices.Contains(rivalRunners, manifest.Runner) && manifest.Task(name.Value) != nil
			})
			if owner == nil || isStale(found, name.Place()) {
				continue
			}
			reasons = append(reasons, intent.Reason{Cause: "absent", Text: fmt.Sprintf("asks for `%s %s`", runner, name.Value), Place: name.Place(), Layer: intent.Prose})
			winner = cmp.Or(winner, owner)
		}
		if winner == nil || len(tasks.Manifests(runner, files.Paths()))+len(files.Select(elsewhere...)) > 0 {
			continue
		}
		found.Report(intent.Fault{
			Kind: intent.Drift, Topic: topics.ToolChoice.Name, Subject: string(runner),
			Title:   fmt.Sprintf("prose asks for %s, and the project's task runner is %s", runner, winner.Runner),
			Detail:  fmt.Sprintf("No file defines a %s for %s.", runner.Noun(), runner),
			Help:    fmt.Sprintf("name %s in its stead", winner.Runner),
			Reasons: append(reasons, intent.Reason{Text: "defines the task", Place: intent.TopOf(winner.Path), Layer: intent.Config}),
		})
	}
}

// tasksAskedOf returns the tasks that the project's standing rules and guides start with a runner.
func tasksAskedOf(runner facts.Runner, files *source.Files, found *facts.Set) []facts.Word {
	var names []facts.Word
	for _, doc := range facts.All[*facts.Document](found) {
		if doc.Role != facts.AgentRules && doc.Role != facts.Guide || doc.Borrowed || source.Outside(doc.Path) ||
			!xstrings.Mentions(doc.Markup.Text, "`"+string(runner)+" ", "\n"+string(runner)+" ") {
			continue
		}
		file, _ := files.Open(doc.Path) // it is a document, so it has been read
		for _, command := range mentions.Read(file, doc).Commands {
			request, _ := commandline.RequestOf(command)
			if request.Runner != runner || request.Elsewhere || len(request.Words) == 0 || request.Dir != "" {
				continue
			}
			if frame := doc.FrameAt(request.Words[0].Place().Span); frame.InForce() && frame.Force != statement.Forbids {
				names = append(names, request.Words[0])
			}
		}
	}
	return names
}

func isStale(found *facts.Set, place intent.Place) bool {
	return slices.ContainsFunc(found.Records, func(record intent.Record) bool { return record.Topic == topics.Task.Name && record.Place == place })
}
