package tasks

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/shell"
	"twins/internal/syntax/tree"
)

// miseFolders hold one script for each task, unless the config names other places.
var miseFolders = []string{"mise-tasks", ".mise-tasks", "mise/tasks", ".mise/tasks", ".config/mise/tasks"}

func readMise(file *source.File, out *facts.Set) {
	found := newTaskFile(facts.Mise, file)
	found.Default, found.Open = "default", file.Tree() == nil
	if file.Name() == "config.toml" || found.Dir == ".config" {
		found.Dir = ""
	}
	others := file.Files.Select(source.Join(found.Dir, "{,.}mise.*.toml"), source.Join(found.Dir, "{.config/,.,}mise/conf.d/*.toml"))
	if found.Dir != "" || len(others) > 0 {
		found.Patterns = []string{"*"} // the configs further up, and those of other environments, add theirs
	}
	addMiseTasks(found, file, file.Tree().Get("tasks"))
	included := newIncludes(file, found)
	for _, place := range slices.Concat(miseFolders, file.Tree().Get("task_config", "includes").Strings()) {
		if path.Ext(place) == ".toml" || strings.Contains(place, "::") {
			included.follow(source.Join(found.Dir, place), func(other *source.File) { addMiseTasks(found, other, other.Tree()) })
		} else {
			addMiseScripts(found, file.Files, source.Join(found.Dir, place))
		}
	}
	out.Add(found)
}

func addMiseTasks(found *facts.TaskFile, file *source.File, tasks *tree.Node) {
	unknown := func(string) facts.Text { return facts.Unknown() }
	for _, node := range tasks.Entries() {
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
}

func addMiseScripts(found *facts.TaskFile, files *source.Files, dir string) {
	// All count, also where a folder's name, such as "test", would make them fixtures elsewhere.
	for _, name := range xslices.Filter(files.Paths(), func(name string) bool { return strings.HasPrefix(name, dir+"/") }) {
		file, ok := files.Open(name)
		if !ok {
			continue
		}
		if path.Ext(name) == ".toml" {
			addMiseTasks(found, file, file.Tree())
			continue
		}
		full := strings.ReplaceAll(strings.TrimSuffix(strings.TrimPrefix(name, dir+"/"), "/_default"), "/", ":")
		task := &facts.Task{Name: strings.TrimSuffix(full, path.Ext(full)), Aliases: []string{full}, Place: file.Top(), Code: file.Text}
		if aliases := regexp.MustCompile(`(?i)mise\]? +alias(?:es)? *=(.*)`).FindStringSubmatch(file.Text); aliases != nil {
			task.Aliases = append(task.Aliases, xstrings.Split(aliases[1], `[]"', `)...)
		}
		found.Tasks = append(found.Tasks, task)
	}
}
