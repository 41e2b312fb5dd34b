package tasks

import (
	"regexp"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/tree"
)

// named are the formats of which only the tasks' names are read, and only where a text names their runner.
var named = []format{
	{"deno tasks", facts.Deno, []string{"**/deno.{json,jsonc}"}, tableReader(facts.Deno, "tasks")},
	{"deno tasks", facts.Deno, []string{"**/package.json"}, tableReader(facts.Deno, "scripts")},
	{"poe", facts.Poe, []string{"**/pyproject.toml"}, tableReader(facts.Poe, "tool", "poe", "tasks")},
	{"poe", facts.Poe, []string{"**/poe_tasks.{toml,yaml,json}"}, tableReader(facts.Poe, "tasks")},
	{"cargo aliases", facts.Cargo, []string{"**/.cargo/config.toml"}, tableReader(facts.Cargo, "alias")},
	{"Rake", facts.Rake, []string{"**/Rakefile", "**/*.rake"}, readRake},
	{"tox", facts.Tox, []string{"**/tox.{ini,toml}", "**/setup.cfg", "**/pyproject.toml"},
		codeReader(facts.Tox, `(?m)^\[(?:testenv:|(?:tool\.tox\.)?env\.)"?([\w.-]+)"?\]`)},
	{"nox", facts.Nox, []string{"**/noxfile.py"}, codeReader(facts.Nox, `(?m)(?:^def |\bname=["'])([\w-]+)`)},
}

// tableReader reads a table whose keys are the tasks.
func tableReader(runner facts.Runner, keys ...string) func(*source.File, *facts.Set) {
	return func(file *source.File, out *facts.Set) {
		parent := file.Tree().Get(keys[:len(keys)-1]...)
		if file.Tree() != nil && parent == nil {
			return
		}
		found := newTaskFile(runner, file)
		found.Open = parent == nil || parent.First("include", "include_script") != nil && runner == facts.Poe
		for _, node := range parent.Get(keys[len(keys)-1]).Entries() {
			task := newTask(file, node)
			if command := tree.ScalarOr(node, "cmd"); command.Scalar() {
				task.Code = command.Text
			}
			found.Tasks = append(found.Tasks, task)
		}
		out.Add(found)
	}
}

// codeReader reads the names that a pattern finds. The runner makes up more, from plugins or parameters.
func codeReader(runner facts.Runner, pattern string) func(*source.File, *facts.Set) {
	return func(file *source.File, out *facts.Set) {
		found := newTaskFile(runner, file)
		found.Patterns = []string{"*"}
		for _, at := range regexp.MustCompile(pattern).FindAllStringSubmatchIndex(file.Text, -1) {
			found.Tasks = append(found.Tasks, &facts.Task{Name: file.Text[at[2]:at[3]], Place: file.Place(intent.Span{Start: at[2], End: at[3]})})
		}
		out.Add(found)
	}
}

// readRake takes a namespace to hold what is indented below it.
func readRake(file *source.File, out *facts.Set) {
	type namespace struct {
		indent int
		prefix string
	}
	found := newTaskFile(facts.Rake, file)
	found.Patterns = []string{"*"} // gems bring tasks
	open := []namespace{{indent: -1}}
	pattern := regexp.MustCompile(`(?m)^([ \t]*)(namespace|task|multitask|[\w:]+Task\.new)[ (]+[:"']*([\w:-]*\w)`)
	for _, at := range pattern.FindAllStringSubmatchIndex(file.Text, -1) {
		indent, name := at[3]-at[2], file.Text[at[6]:at[7]]
		for open[len(open)-1].indent >= indent {
			open = open[:len(open)-1]
		}
		name = open[len(open)-1].prefix + name
		if strings.HasPrefix(file.Text[at[4]:], "namespace") {
			open = append(open, namespace{indent, name + ":"})
		} else {
			found.Tasks = append(found.Tasks, &facts.Task{Name: name, Place: file.Place(intent.Span{Start: at[4], End: at[7]})})
		}
	}
	out.Add(found)
}
