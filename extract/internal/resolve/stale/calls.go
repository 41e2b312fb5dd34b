package stale

import (
	"path"
	"slices"
	"strings"

	"twins/extract/internal/commandline"
	"twins/extract/internal/mentions"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/topics"
)

// calls looks up the tasks and scripts that CI and other tasks start. What a hook lacks is a fault of that hook.
func (l *lookup) calls(commands []*facts.Invocation) []miss {
	var misses []miss
	for _, command := range commands {
		if command.Lack == nil || len(command.Hooks) > 0 || command.Optional || command.Guarded || command.Task == nil && len(command.Jobs) == 0 {
			continue
		}
		file, ok := l.files.Open(command.Place.Path)
		if !ok {
			continue
		}
		for _, m := range slices.Concat(l.calledTasks(command, file), l.calledScript(command, file)) {
			m.layer = command.Layer()
			misses = append(misses, m)
		}
	}
	return misses
}

// isWritten reports whether a word stands in the file as it is, and does not come from a variable.
func isWritten(word facts.Word, file *source.File) bool {
	place := word.Place()
	return place.Path == file.Path && place.End <= len(file.Text) && file.Text[place.Start:place.End] == word.Value
}

func (l *lookup) calledTasks(command *facts.Invocation, file *source.File) []miss {
	// A reusable workflow runs in its caller's repository, and a job may check out another.
	needsProof := command.Conditional || slices.ContainsFunc(command.Jobs, func(job *facts.Job) bool {
		return slices.Contains(job.Events, "workflow_call") || slices.ContainsFunc(job.Steps, func(step *facts.Step) bool {
			_, other := step.Input("repository")
			return other
		})
	})
	var misses []miss
	for _, c := range callsOf(command, file, []string{""}) {
		if !isWritten(c.name, file) {
			continue
		}
		if m, missed := l.task(c, needsProof); missed {
			misses = append(misses, m)
		}
	}
	return misses
}

// calledScript needs proof, since an earlier step may make or fetch a script.
func (l *lookup) calledScript(command *facts.Invocation, file *source.File) []miss {
	start := commandline.StartOf(command)
	if start.Kind != commandline.ScriptFile || !isWritten(start.Words[0], file) {
		return nil
	}
	name, word := commandline.PathOf(start.Words[0], command.Dir), mentions.Word{Text: start.Words[0].Value, Span: start.Words[0].Place().Span}
	held := l.past.proof(lineAt(file, word.Span), l.past.LastSeen(name))
	if held == 0 || !l.missing(name) {
		return nil
	}
	return []miss{(&page{file: file}).goneMiss(mentions.Path{Word: word, Form: mentions.Started, Dir: command.Dir}, name, command.Dir, held)}
}

// slashed looks up the project's own slash commands and skills. Any other name may be the agent's, or a route.
func (l *lookup) slashed(p *page) []miss {
	var misses []miss
	for _, word := range p.Slashed {
		gone := commandsNamed(l.gone(), word.Text[1:])
		if len(gone) == 0 || len(commandsNamed(l.now(), word.Text[1:])) > 0 || len(l.now()[word.Text[1:]]) > 0 { // or it means a folder
			continue
		}
		lastSeen := l.past.Oldest()
		for _, name := range gone {
			lastSeen = min(lastSeen, l.past.LastSeen(name))
		}
		held := l.past.proof(lineAt(p.file, word.Span), lastSeen)
		if held > 0 && !slices.ContainsFunc(gone, func(name string) bool { return !l.missing(name) }) && p.means(word.Span, true) {
			m := p.missAt(word, topics.Task.Name, word.Text, held)
			m.Noun = "command"
			misses = append(misses, m)
		}
	}
	return misses
}

// commandsNamed returns the files and folders that give an agent a command. What stands before a colon is a folder or a plugin.
func commandsNamed(t tree, command string) []string {
	name := command[strings.LastIndexByte(command, ':')+1:]
	return slices.DeleteFunc(slices.Concat(t[name], t[name+".md"], t[name+".toml"], t[name+".prompt.md"]), func(file string) bool {
		if path.Base(file) == name {
			return !strings.Contains("/"+file, "/skills/")
		}
		return !slices.ContainsFunc(strings.Split(source.Dir(file), "/"), commandline.Names("commands command prompts workflows").Has)
	})
}
