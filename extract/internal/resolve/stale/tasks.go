package stale

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"twins/corpus"
	"twins/extract/internal/commandline"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/topics"
)

// A call is one task that a command line asks for.
type call struct {
	commandline.Request
	command *facts.Invocation
	name    facts.Word
	file    *source.File
	// folders are those from which the command's own folder may count.
	folders []string
}

func (l *lookup) tasks(p *page) []miss {
	var misses []miss
	for _, command := range p.Commands {
		for i, c := range callsOf(command, p.file, p.folders) {
			m, missed := l.task(c, i > 0 || !l.isAboutTasksHere(p, c.Runner)) // the other words after "make" may be English
			if missed && p.means(m.place.Span, m.held > 0) {
				m.Text, m.layer = strings.Join(xslices.Map(command.Words[:len(command.Words)-len(c.Words)+i+1], valueOf), " "), intent.Prose
				misses = append(misses, m)
			}
		}
	}
	return misses
}

// isAboutTasksHere reports whether a page's commands are for this project. A skill may be meant for any, and a
// package's README for its users, so those must also name a task that is here.
func (l *lookup) isAboutTasksHere(p *page, runner facts.Runner) bool {
	if p.Role == facts.Skill || p.Role == facts.Readme && p.Scope.Dir != "" {
		return false
	}
	return !p.Role.ForOneTask() || slices.ContainsFunc(p.Commands, func(command *facts.Invocation) bool {
		return slices.ContainsFunc(callsOf(command, p.file, p.folders), func(c call) bool {
			aim := l.aimOf(c, l.manifests.known)
			return c.Runner == runner && aim != nil && aim.Task(c.name.Value) != nil
		})
	})
}

func valueOf(word facts.Word) string { return word.Value }

func callsOf(command *facts.Invocation, file *source.File, folders []string) []call {
	request, _ := commandline.RequestOf(command)
	if request.Elsewhere || request.Program || command.Has("--if-present") {
		return nil
	}
	var calls []call
	for i, name := range request.Words {
		if !name.Known || !isTaskName(name.Value) || i > 0 && !request.Several {
			break
		}
		calls = append(calls, call{request, command, name, file, folders})
	}
	return calls
}

// namesItsFolder reports whether the call's own line says where it runs.
func (c call) namesItsFolder() bool {
	line := lineAround(c.file.Text, c.name.Place().Start)
	return c.Package != "" || slices.Contains(strings.Fields(strings.ReplaceAll(line, "`", " ")), c.Dir)
}

// wouldStart reports whether the command starts another task if only the name is exchanged. "npm test" does not, and neither does "pnpm audit".
func (c call) wouldStart(task string) bool {
	changed := *c.command
	changed.Words = xslices.Map(c.command.Words, func(word facts.Word) facts.Word {
		if word.Place() == c.name.Place() {
			word.Text = facts.Implied(task, word.Place())
		}
		return word
	})
	return slices.ContainsFunc(callsOf(&changed, c.file, c.folders), func(other call) bool { return other.name.Value == task })
}

func isTaskName(word string) bool {
	return word != "" && lettersOf(word[:1]) != "" && strings.Trim(strings.ToLower(word), "abcdefghijklmnopqrstuvwxyz0123456789:._-") == ""
}

// task looks a call up in the manifest at which it is aimed, and in all others of its runner.
func (l *lookup) task(c call, needsProof bool) (miss, bool) {
	name := c.name.Value
	defines := func(manifest *facts.TaskFile) bool { return manifest != nil && manifest.Task(name) != nil }
	if defines(l.aimOf(c, l.manifests.known)) {
		return miss{}, false
	}
	pool := l.manifests.pool(c.Runner)
	aim, elsewhere := l.aimOf(c, pool), slices.ContainsFunc(pool, defines)
	if defines(aim) || aim != nil && aim.Open || elsewhere && aim == nil {
		return miss{}, false
	}
	// Where only a call's own manifest lacks the task, only that one can prove anything.
	suspects := l.manifests.earlier(c.Runner)
	if elsewhere {
		suspects = []string{aim.Path}
	}
	m := miss{
		Mention: intent.Mention{Text: name, Subject: string(c.Runner) + " " + name, Cause: name, Noun: c.Runner.Noun()},
		topic:   topics.Task.Name, place: c.name.Place(),
	}
	var former *facts.TaskFile
	m.held = l.past.lastHeld(lineAt(c.file, m.place.Span), func(age corpus.Age) bool {
		for _, suspect := range suspects {
			if strings.Contains(l.past.text(suspect, age), name[strings.LastIndexByte(name, ':')+1:]) && defines(l.manifests.at(c.Runner, suspect, age)) {
				former = l.manifests.at(c.Runner, suspect, age) // the last answer is about the youngest state
				return true
			}
		}
		return false
	})
	if former != nil {
		aim = cmp.Or(firstOf(pool, func(manifest *facts.TaskFile) bool { return manifest.Path == former.Path }), aim)
	}
	switch {
	case slices.ContainsFunc(pool, func(other *facts.TaskFile) bool { return other.Open && (aim == nil || other.Dir == aim.Dir) }):
		return miss{}, false
	case m.held > 0 && l.mayBeProgram(c, aim):
		return miss{}, false
	case m.held == 0 && (needsProof || elsewhere && !c.namesItsFolder() || aim == nil || !l.mustBeTask(c, pool)):
		return miss{}, false
	}
	l.define(&m, aim, former)
	if m.Definition.Replacement != "" && !c.wouldStart(m.Definition.Replacement) {
		m.Definition.Replacement = ""
	}
	return m, true
}

func firstOf(pool []*facts.TaskFile, fits func(*facts.TaskFile) bool) *facts.TaskFile {
	if at := slices.IndexFunc(pool, fits); at >= 0 {
		return pool[at]
	}
	return nil
}

// aimOf returns the manifest that a call is aimed at: that of the package or the folder which it names, else the nearest.
func (l *lookup) aimOf(c call, pool []*facts.TaskFile) *facts.TaskFile {
	if c.Package != "" {
		return firstOf(pool, func(manifest *facts.TaskFile) bool {
			return manifest.Runner == c.Runner && (manifest.Package == c.Package || manifest.Dir == path.Clean(c.Package))
		})
	}
	for _, folder := range c.folders {
		if aim := firstOf(pool, func(manifest *facts.TaskFile) bool {
			return manifest.Runner == c.Runner && manifest.Dir == source.Join(folder, c.Dir)
		}); aim != nil {
			return aim
		}
	}
	return nil
}

// mustBeTask reports whether nothing but a listed task can answer a call.
func (l *lookup) mustBeTask(c call, pool []*facts.TaskFile) bool {
	name := c.name.Value
	if c.OrProgram && (c.Runner != facts.PackageScripts || !strings.Contains(name, ":") && !commandline.ScriptNames.Has(name)) {
		return false
	}
	isFile := c.Runner == facts.Make && (path.Ext(name) != "" || l.now()[name] != nil)
	return !isFile && !isPlaceholder(name) && !slices.ContainsFunc(pool, func(manifest *facts.TaskFile) bool { return manifest.MayHave(name) })
}

// mayBeProgram reports whether a call that has lost its script now starts a dependency's program of that name.
func (l *lookup) mayBeProgram(c call, aim *facts.TaskFile) bool {
	if !c.OrProgram || aim == nil || commandline.ScriptNames.Has(c.name.Value) {
		return false
	}
	text := l.files.Text(aim.Path)
	return strings.Contains(text, c.name.Value+`":`) || strings.Contains(text, `"`+c.name.Value+" ")
}

// define names the manifest that lacks the task, and the new task that does what it did.
func (l *lookup) define(m *miss, aim, former *facts.TaskFile) {
	if aim == nil {
		return
	}
	if file, ok := l.files.Open(aim.Path); ok {
		m.Definition.Place, m.Definition.Text = file.Top(), fmt.Sprintf("has no %s %q", m.Noun, m.Cause)
	}
	if former == nil {
		return
	}
	body := bodyOf(former.Task(m.Cause))
	heirs := xslices.Without(aim.Tasks, func(task *facts.Task) bool {
		return body == "" || bodyOf(task) != body || former.Task(task.Name) != nil
	})
	if len(heirs) == 1 && isTaskName(heirs[0].Name) {
		m.Definition = intent.Definition{Place: heirs[0].Place, Text: heirs[0].Name, Successor: heirs[0].Name, Replacement: heirs[0].Name}
	}
}

func bodyOf(task *facts.Task) string {
	return strings.Join(xslices.Map(task.Scripts, func(script facts.Script) string { return script.Value }), "\n") + task.Code
}
