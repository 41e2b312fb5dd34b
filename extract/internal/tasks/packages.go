package tasks

import (
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

func readPackage(file *source.File, out *facts.Set) {
	manifest := file.Tree()
	scripts := manifest.Get("scripts")
	found := newTaskFile(facts.PackageScripts, file)
	found.Open, found.Package = manifest == nil, manifest.Get("name").Str()
	for name, script := range scripts.Entries() {
		task := newTask(file, script)
		task.Scripts = []facts.Script{{Text: file.TextOf(script), Dir: file.Dir()}}
		if command := manifest.Get("wireit", name, "command"); script.Str() == "wireit" && command.Scalar() {
			task.Scripts[0].Text = file.TextOf(command)
		}
		for _, companion := range []string{"pre" + name, "post" + name} {
			if scripts.Get(companion) != nil {
				task.Needs = append(task.Needs, companion)
			}
		}
		found.Tasks = append(found.Tasks, task)
	}
	out.Add(found)

	for _, runner := range []facts.Runner{facts.LintStaged, facts.NanoStaged} {
		if config := manifest.Get(string(runner)); config.Is(tree.Object) {
			out.Add(stagedTasks(runner, file, config))
		}
	}
}

func readComposer(file *source.File, out *facts.Set) {
	found := newTaskFile(facts.Composer, file)
	found.Open = file.Tree() == nil
	for _, script := range file.Tree().Get("scripts").Entries() {
		task := newTask(file, script)
		task.Aliases = file.Tree().Get("scripts-aliases", task.Name).Strings()
		for _, step := range script.OneOrMany() {
			text := file.TextOf(step)
			if reference, ok := strings.CutPrefix(text.Value, "@"); ok {
				name, _, _ := strings.Cut(reference, " ")
				if name != "php" && name != "composer" {
					task.Needs = append(task.Needs, name)
					continue
				}
				text = text.Slice(1, len(text.Value))
			}
			task.Scripts = append(task.Scripts, facts.Script{Text: text, Dir: file.Dir()})
		}
		found.Tasks = append(found.Tasks, task)
	}
	out.Add(found)
}
