package tasks

import (
	"iter"
	"path"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xstrings"
)

// A makefile collects rules and variables. It takes both branches of a conditional.
type makefile struct {
	*facts.TaskFile

	includes  *includes
	variables map[string]facts.Text
	targets   map[string]*facts.Task
	recipes   []recipeLine
	// rule holds the targets that the next recipe line belongs to.
	rule         []*facts.Task
	conditionals int
	inDefine     bool
}

type recipeLine struct {
	text    facts.Text
	targets []*facts.Task
}

func readMakefile(file *source.File, out *facts.Set) {
	m := &makefile{
		TaskFile:  newTaskFile(facts.Make, file),
		variables: map[string]facts.Text{"MAKE": {Value: "make"}, "CURDIR": {Value: "."}},
		targets:   map[string]*facts.Task{},
	}
	m.includes = newIncludes(file, m.TaskFile)
	m.read(file)
	// Recipes see the variables' final values.
	for _, line := range m.recipes {
		script := recipeScript(m.expand(line.text, 0), m.Dir)
		for _, target := range line.targets {
			target.Scripts = append(target.Scripts, script)
		}
	}
	// Such a Makefile hands any goal on to another.
	m.Open = m.Open || slices.ContainsFunc(m.recipes, func(line recipeLine) bool {
		return strings.Contains(line.text.Value, "$(MAKE)") && strings.Contains(line.text.Value, "MAKECMDGOALS")
	})
	if goal, ok := m.variables[".DEFAULT_GOAL"]; ok {
		m.Default = goal.Value
	}
	out.Add(m.TaskFile)
}

// logicalLines yields the lines of a text, each with those that a final backslash joins to it.
func logicalLines(text facts.Text) iter.Seq[facts.Text] {
	return func(yield func(facts.Text) bool) {
		start, end := 0, 0
		for line := range strings.Lines(text.Value) {
			if end += len(line); strings.HasSuffix(line, "\\\n") && end < len(text.Value) {
				continue
			}
			if !yield(text.Slice(start, end)) {
				return
			}
			start = end
		}
	}
}

// recipeScript takes the prefixes off a line of make or just, of which "-" puts up with a failure.
func recipeScript(line facts.Text, dir string) facts.Script {
	start := len(line.Value) - len(strings.TrimLeft(line.Value, "@+- \t"))
	return facts.Script{Text: line.Slice(start, len(line.Value)), Dir: dir, Optional: strings.Contains(line.Value[:start], "-")}
}

func (m *makefile) read(file *source.File) {
	for line := range logicalLines(file.Whole()) {
		switch {
		case m.inDefine:
			m.inDefine = strings.TrimSpace(line.Value) != "endef"
		case strings.HasPrefix(line.Value, "\t") && m.rule != nil:
			m.recipes = append(m.recipes, recipeLine{line, m.rule})
		default:
			code, _, _ := strings.Cut(line.Value, "#")
			m.statement(line.Slice(0, len(code)).TrimSpace())
		}
	}
}

func (m *makefile) statement(line facts.Text) {
	keyword, rest, _ := strings.Cut(line.Value, " ")
	switch keyword {
	case "", "else":
	case "ifeq", "ifneq", "ifdef", "ifndef":
		m.conditionals++
	case "endif":
		m.conditionals--
	case "define":
		m.inDefine = true
	case "export", "override":
		m.definition(line.Slice(len(line.Value)-len(rest), len(line.Value)))
	case "include", "-include", "sinclude":
		m.include(rest)
	default:
		m.definition(line)
	}
}

func (m *makefile) include(names string) {
	for pattern := range strings.FieldsSeq(m.expand(facts.Text{Value: names}, 0).Value) {
		if !isSettings(pattern) {
			m.includes.follow(source.Join(m.Dir, pattern), m.read)
		}
	}
}

// isSettings recognises the files that hold a person's variables or a compiler's dependencies, and no goals.
func isSettings(name string) bool { return strings.Contains(name, ".env") || path.Ext(name) == ".d" }

// definition reads an assignment or the head of a rule.
func (m *makefile) definition(line facts.Text) {
	m.rule = nil
	at := indexOutside(line.Value, ":=")
	if at < 0 {
		if strings.HasPrefix(line.Value, "$") && !xstrings.Mentions(line.Value, "(info ", "(warning ", "(error ", "(shell ") {
			m.Patterns = append(m.Patterns, "*") // a function may expand to rules
		}
		return
	}
	rest := strings.TrimLeft(line.Value[at:], ":")
	if value, assigns := strings.CutPrefix(rest, "="); assigns {
		m.assign(line.Value[:at], line.Slice(len(line.Value)-len(value), len(line.Value)).TrimSpace())
		return
	}
	needs, recipe, _ := strings.Cut(rest, ";")
	if indexOutside(needs, "=") >= 0 {
		return // a variable for one target
	}
	m.addRule(line.Slice(0, at), strings.Fields(m.expand(facts.Text{Value: needs}, 0).Value))
	if recipe != "" {
		m.recipes = append(m.recipes, recipeLine{line.Slice(len(line.Value)-len(recipe), len(line.Value)), m.rule})
	}
}

// indexOutside is like [strings.IndexAny], and passes over references such as "$(DIRS:%=build/%)".
func indexOutside(text, chars string) int {
	for at := 0; at < len(text); at++ {
		if text[at] == '$' && at+1 < len(text) {
			at = referenceEnd(text, at) - 1
		} else if strings.IndexByte(chars, text[at]) >= 0 {
			return at
		}
	}
	return -1
}

func (m *makefile) assign(left string, value facts.Text) {
	name := strings.TrimSpace(strings.TrimRight(left, "?+!"))
	_, defined := m.variables[name]
	switch {
	case defined && strings.HasSuffix(left, "?"):
	case m.conditionals > 0 || strings.HasSuffix(left, "!") || defined && strings.HasSuffix(left, "+"):
		m.variables[name] = facts.Unknown()
	default:
		m.variables[name] = value
	}
}

// wildcards turn a target that stands for many into a glob.
var wildcards = strings.NewReplacer("%", "*", facts.UnknownWord, "*", ".DEFAULT", "*")

func (m *makefile) addRule(head facts.Text, needs []string) {
	m.rule = []*facts.Task{}
	for name := range strings.FieldsSeq(m.expand(head, 0).Value) {
		if pattern := wildcards.Replace(name); pattern != name {
			m.Patterns = append(m.Patterns, pattern)
		}
		target, known := m.targets[name]
		if !known {
			target = &facts.Task{Name: name, Place: head.Place()}
			m.targets[name] = target
			m.Tasks = append(m.Tasks, target)
		}
		if m.Default == "" && !strings.HasPrefix(name, ".") {
			m.Default = name
		}
		target.Needs = append(target.Needs, needs...)
		m.rule = append(m.rule, target)
	}
}

// expand fills in variables. Functions and automatic variables are unknown.
func (m *makefile) expand(text facts.Text, depth int) facts.Text {
	var substitutions []facts.Substitution
	for at := 0; at < len(text.Value)-1; at++ {
		if text.Value[at] != '$' {
			continue
		}
		end := referenceEnd(text.Value, at)
		with := facts.Unknown()
		if name := strings.Trim(text.Value[at+1:end], "(){}"); name == "$" {
			with = facts.Text{Value: "$"}
		} else if value, ok := m.variables[name]; ok && depth < maxVariableDepth {
			with = m.expand(value, depth+1)
		}
		substitutions = append(substitutions, facts.Substitution{Start: at, End: end, With: with})
		at = end - 1
	}
	return text.Substitute(substitutions)
}

// referenceEnd returns the offset after the reference whose dollar sign is at start.
func referenceEnd(text string, start int) int {
	depth := 0
	for at := start + 1; at < len(text); at++ {
		switch text[at] {
		case '(', '{':
			depth++
		case ')', '}':
			depth--
		}
		if depth <= 0 {
			return at + 1
		}
	}
	return len(text)
}
