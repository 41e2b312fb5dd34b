package tasks

import (
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

const taskfileNames = "{Taskfile,taskfile}.{yml,yaml,dist.yml,dist.yaml}"

func readTaskfile(file *source.File, out *facts.Set) {
	found := newTaskFile(facts.Taskfile, file)
	found.Default = "default"
	addTaskfile(found, newIncludes(file, found), file, "")
	out.Add(found)
}

// addTaskfile adds the tasks of a file, and of those that it includes, with a namespace before their names.
func addTaskfile(found *facts.TaskFile, included *includes, file *source.File, namespace string) {
	root := file.Tree()
	found.Open = found.Open || root == nil
	for name, node := range root.Get("tasks").Entries() {
		task := taskfileTask(file, root, node)
		task.Name = namespace + name
		for _, names := range [...][]string{task.Aliases, task.Needs} {
			for i := range names {
				names[i] = namespace + names[i]
			}
		}
		if strings.Contains(name, "*") {
			found.Patterns = append(found.Patterns, task.Name)
		}
		found.Tasks = append(found.Tasks, task)
	}
	for name, include := range root.Get("includes").Entries() {
		inner := namespace + name + ":"
		if include.Get("flatten").True() {
			inner = namespace
		}
		found.Patterns = append(found.Patterns, namespace+name) // its default task
		for _, alias := range include.Get("aliases").Strings() {
			found.Patterns = append(found.Patterns, namespace+alias, namespace+alias+":*")
		}
		target := file.Resolve(tree.ScalarOr(include, "taskfile").Str())
		if info, _ := file.Files.Stat(target); info.Dir {
			target = source.Join(target, taskfileNames)
		}
		included.follow(target, func(other *source.File) { addTaskfile(found, included, other, inner) })
	}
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
