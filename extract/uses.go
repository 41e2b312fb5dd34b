package extract

import (
	"slices"

	"twins/extract/internal/commandline"
	"twins/extract/internal/mentions"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
)

// A TaskUse is a place that starts a task by its name, or tells the reader to.
type TaskUse struct {
	Task  *facts.Task
	Place intent.Place
	Layer intent.Layer
}

// TaskUses returns the uses of all tasks in documents, hooks, pipelines and other tasks. No check needs them.
func TaskUses(files *source.Files, found *facts.Set) []TaskUse {
	var uses []TaskUse
	manifests := facts.All[*facts.TaskFile](found)
	add := func(call *facts.Invocation, folder string, layer intent.Layer) {
		request, _ := commandline.RequestOf(call)
		if request.Elsewhere || request.Program {
			return
		}
		for i, word := range request.Words {
			if i > 0 && !request.Several {
				break
			}
			for _, manifest := range aimedAt(manifests, request, folder, word.Value) {
				uses = append(uses, TaskUse{manifest.Task(word.Value), word.Place(), layer})
			}
		}
	}
	for _, call := range facts.All[*facts.Invocation](found) {
		layer := call.Layer()
		if call.Task != nil {
			layer = intent.Config
		}
		add(call, "", layer)
	}
	for _, doc := range facts.All[*facts.Document](found) {
		if file, ok := files.Open(doc.Path); ok && !doc.Borrowed {
			for _, call := range mentions.Read(file, doc).Commands {
				add(call, source.Dir(doc.Path), intent.Prose)
			}
		}
	}
	return uses
}

// aimedAt returns the manifest that a request means or, where that is open, all that have the task.
func aimedAt(manifests []*facts.TaskFile, request commandline.Request, folder, task string) []*facts.TaskFile {
	manifests = xslices.Without(manifests, func(manifest *facts.TaskFile) bool {
		return manifest.Runner != request.Runner || manifest.Task(task) == nil
	})
	for _, dir := range []string{source.Join(folder, request.Dir), request.Dir} {
		if at := slices.IndexFunc(manifests, func(manifest *facts.TaskFile) bool {
			return request.Package == "" && manifest.Dir == dir || request.Package != "" && manifest.Package == request.Package
		}); at >= 0 {
			return manifests[at : at+1]
		}
	}
	return manifests
}
