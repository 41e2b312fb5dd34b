package tasks

import (
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

func stagedReader(runner facts.Runner) func(*source.File, *facts.Set) {
	return func(file *source.File, out *facts.Set) {
		out.Add(stagedTasks(runner, file, file.Tree()))
	}
}

// stagedTasks gives one task for each glob.
func stagedTasks(runner facts.Runner, file *source.File, config *tree.Node) *facts.TaskFile {
	found := newTaskFile(runner, file)
	if linters := config.Get("linters"); linters.Is(tree.Object) {
		config = linters // up to lint-staged 8
	}
	for _, commands := range config.Entries() {
		task := newTask(file, commands)
		addStagedCommands(file, commands, task)
		found.Tasks = append(found.Tasks, task)
	}
	if !config.Known() {
		// A function builds its commands from strings that can stand anywhere in the file.
		found.Tasks = append(found.Tasks, &facts.Task{Name: "*", Place: file.Top(), Code: file.Text})
	}
	return found
}

func addStagedCommands(file *source.File, commands *tree.Node, task *facts.Task) {
	if commands.Is(tree.String) {
		task.Scripts = append(task.Scripts, facts.Script{Text: file.TextOf(commands), Dir: file.Dir()})
	}
	for _, command := range commands.Items() {
		addStagedCommands(file, command, task)
	}
}
