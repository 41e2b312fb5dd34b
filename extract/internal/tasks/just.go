package tasks

import (
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/shell"
)

type justfile struct {
	*facts.TaskFile

	includes  *includes
	texts     map[string]facts.Text // by path
	variables map[string]facts.Text
	aliases   map[string][]string
	bodies    map[*facts.Task][]facts.Text
	recipe    *facts.Task
	// moves is set where some recipe does not run in the justfile's folder.
	moves bool
}

func readJustfile(file *source.File, out *facts.Set) {
	j := &justfile{
		TaskFile:  newTaskFile(facts.Just, file),
		variables: map[string]facts.Text{"just_executable()": {Value: "just"}, "justfile_directory()": {Value: "."}},
		texts:     map[string]facts.Text{},
		aliases:   map[string][]string{},
		bodies:    map[*facts.Task][]facts.Text{},
		moves:     strings.Contains(file.Text, "working-directory"),
	}
	j.includes = newIncludes(file, j.TaskFile)
	j.read(file)
	for _, task := range j.Tasks {
		task.Aliases = j.aliases[task.Name]
		j.addBody(task)
	}
	if len(j.Tasks) > 0 {
		j.Default = j.Tasks[0].Name
	}
	out.Add(j.TaskFile)
}

func (j *justfile) read(file *source.File) {
	j.texts[file.Path] = file.Whole()
	for line := range logicalLines(file.Whole()) {
		if strings.IndexAny(line.Value, " \t\n") != 0 {
			j.statement(file, line.TrimSpace())
		} else if j.recipe != nil && strings.TrimSpace(line.Value) != "" {
			j.bodies[j.recipe] = append(j.bodies[j.recipe], line)
		}
	}
}

func (j *justfile) statement(file *source.File, line facts.Text) {
	j.recipe = nil
	if strings.IndexAny(line.Value, "#[") == 0 {
		return
	}
	left, right, assigns := strings.Cut(line.Value, ":=")
	words := strings.Fields(left)
	switch {
	case len(words) == 0:
	case len(words) > 1 && strings.TrimSuffix(words[0], "?") == "import":
		j.includes.follow(file.Resolve(strings.Trim(words[1], `"'`)), j.read)
	case len(words) > 1 && strings.TrimSuffix(words[0], "?") == "mod":
		j.Patterns = append(j.Patterns, words[1], words[1]+"::*")
	case strings.HasPrefix(left, "set fallback"):
		j.Patterns = append(j.Patterns, "*")
	case assigns && strings.Join(words, " ") == "set shell":
		program, _, _ := strings.Cut(strings.TrimLeft(right, ` ["'`), ",")
		j.OwnShell = !shell.IsShell(strings.Trim(program, `"'`)) || strings.Contains(right, "pipefail")
	case assigns && words[0] == "alias" && len(words) == 2:
		target := strings.TrimSpace(right)
		j.aliases[target] = append(j.aliases[target], words[1])
	case assigns:
		j.assign(words[len(words)-1], line.Slice(len(line.Value)-len(right), len(line.Value)).TrimSpace())
	default:
		j.addRecipe(line)
	}
}

// assign keeps a variable whose value is one string.
func (j *justfile) assign(name string, value facts.Text) {
	if strings.IndexAny(value.Value, `"'`) != 0 {
		return
	}
	content, rest, closed := strings.Cut(value.Value[1:], value.Value[:1])
	if rest = strings.TrimSpace(rest); closed && (rest == "" || rest[0] == '#') {
		j.variables[name] = value.Slice(1, 1+len(content))
	}
}

func (j *justfile) addRecipe(head facts.Text) {
	code, _, _ := strings.Cut(head.Value, " #")
	colon := strings.LastIndexByte(code, ':')
	words := strings.Fields(code[:max(colon, 0)])
	if len(words) == 0 {
		return
	}
	name, _, _ := strings.Cut(strings.TrimPrefix(words[0], "@"), ":")
	j.recipe = &facts.Task{Name: name, Place: head.Place()}
	for need := range strings.FieldsSeq(code[colon+1:]) {
		if need = strings.Trim(need, "()"); strings.IndexAny(need, `"'&\`) != 0 {
			j.recipe.Needs = append(j.recipe.Needs, need)
		}
	}
	j.Tasks = append(j.Tasks, j.recipe)
}

func (j *justfile) addBody(task *facts.Task) {
	body, dir := j.bodies[task], j.Dir
	if j.moves {
		dir = facts.UnknownDir
	}
	if len(body) == 0 || !strings.HasPrefix(strings.TrimSpace(body[0].Value), "#!") {
		for _, line := range body {
			task.Scripts = append(task.Scripts, recipeScript(j.fill(line), dir))
		}
		return
	}
	whole := j.texts[task.Place.Path].Slice(body[0].Place().Start, body[len(body)-1].Place().End).TrimSpace()
	if shell.IsShell(shell.Interpreter(whole.Value)) {
		task.Scripts = []facts.Script{{Text: j.fill(whole), Dir: dir}}
	} else {
		task.Code = whole.Value
	}
}

func (j *justfile) fill(text facts.Text) facts.Text {
	return text.Fill("{{", "}}", func(name string) facts.Text {
		if value, ok := j.variables[name]; ok {
			return value
		}
		return facts.Unknown()
	})
}
