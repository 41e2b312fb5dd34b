package tasks

import (
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/shell"
	"twins/internal/syntax/tree"
)

func readTaskfile(file *source.File, out *facts.Set) {
	root := file.Tree()
	found := newTaskFile(facts.Taskfile, file)
	found.Default, found.Open = "default", root == nil || root.Get("includes") != nil
	for name, node := range root.Get("tasks").Entries() {
		found.Open = found.Open || strings.Contains(name, "*")
		found.Tasks = append(found.Tasks, taskfileTask(file, root, node))
	}
	out.Add(found)
}

func taskfileTask(file *source.File, root, node *tree.Node) *facts.Task {
	fill := func(scalar *tree.Node) facts.Text {
		return file.TextOf(scalar).Fill("{{", "}}", func(name string) facts.Text {
			for _, scope := range []*tree.Node{node, root} {
				if value := scope.Get("vars", strings.TrimPrefix(name, ".")); value.Scalar() && !strings.Contains(value.Text, "{{") {
					return file.TextOf(value)
				}
			}
			return facts.Unknown()
		})
	}
	task := newTask(file, node)
	task.Aliases = node.Get("aliases").Strings()
	for _, need := range node.Get("deps").Items() {
		task.Needs = append(task.Needs, tree.ScalarOr(need, "task").Str())
	}
	commands := node.OneOrMany()
	if node.Is(tree.Object) {
		commands = node.First("cmds", "cmd").OneOrMany()
	}
	dir := fill(node.Get("dir")).DirFrom(file.Dir())
	for _, command := range commands {
		if called := command.Get("task"); called != nil {
			task.Needs = append(task.Needs, called.Str())
			continue
		}
		optional := node.Get("ignore_error").True() || command.Get("ignore_error").True()
		task.Scripts = append(task.Scripts, facts.Script{Text: fill(tree.ScalarOr(command, "cmd")), Dir: dir, Optional: optional})
	}
	return task
}

func readMise(file *source.File, out *facts.Set) {
	found := newTaskFile(facts.Mise, file)
	// Tasks can also be scripts in several folders, or come from configs further up.
	found.Default, found.Open = "default", true
	if file.Name() == "config.toml" {
		found.Dir = ""
	}
	unknown := func(string) facts.Text { return facts.Unknown() }
	for _, node := range file.Tree().Get("tasks").Entries() {
		task := newTask(file, node)
		task.Aliases = node.Get("alias").Strings()
		task.Needs = slices.Concat(node.Get("depends").Strings(), node.Get("depends_post").Strings())
		commands := node.OneOrMany()
		if node.Is(tree.Object) {
			commands = node.First("run", "file").OneOrMany()
		}
		dir := file.TextOf(node.Get("dir")).Fill("{{", "}}", unknown).DirFrom(found.Dir)
		for _, command := range commands {
			task.Needs = append(task.Needs, command.First("task", "tasks").Strings()...)
			if interpreter := shell.Interpreter(command.Str()); interpreter != "" && !shell.IsShell(interpreter) {
				task.Code += command.Text
			} else if command.Scalar() {
				task.Scripts = append(task.Scripts, facts.Script{Text: file.TextOf(command).Fill("{{", "}}", unknown), Dir: dir})
			}
		}
		found.Tasks = append(found.Tasks, task)
	}
	out.Add(found)
}
