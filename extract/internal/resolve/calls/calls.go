// Package calls follows hooks, CI steps and tasks to the programs that they start, and adds a
// [facts.Invocation] for each command on the way.
package calls

import (
	"twins/extract/internal/resolve/pass"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/shell"
)

// Limits on what following may cost.
const (
	maxInvocations = 20_000
	maxScriptBytes = 64 << 10
)

// Pass adds the invocations. It runs while the prose is being read, and so sees none.
var Pass = pass.Pass{Name: "commands", Gives: pass.Calls, Run: run}

// A tracer lists each script once. Commands are linked to their callees only after they were
// listed, so scripts and tasks that call each other need no special care.
type tracer struct {
	files *source.Files
	tasks taskIndex
	hooks []*facts.GitHook

	walked map[listingKey]*shell.Listing
	listed map[listingKey][]*facts.Invocation
	all    []*facts.Invocation
}

func run(files *source.Files, found *facts.Set, _ pass.Options) {
	t := &tracer{
		files: files,
		tasks: taskIndex(facts.All[*facts.TaskFile](found)), hooks: found.GitHooks(),
		walked: map[listingKey]*shell.Listing{}, listed: map[listingKey][]*facts.Invocation{},
	}
	jobs := facts.All[*facts.Job](found)
	t.walkAhead(scriptsOf(found, t.tasks))
	for _, hook := range t.hooks {
		hook.Calls = t.listHook(hook)
	}
	jobCalls := make([][]*facts.Invocation, len(jobs))
	for i, job := range jobs {
		for _, step := range job.Steps {
			jobCalls[i] = append(jobCalls[i], t.listAll(step.Run, nil)...)
		}
	}
	for _, file := range t.tasks {
		for _, task := range file.Tasks {
			t.listAll(task.Scripts, task)
		}
	}
	for linked := 0; linked < len(t.all); { // Linking adds to the list.
		t.link(t.all[linked])
		found.Add(t.all[linked])
		linked++
	}

	for _, hook := range t.hooks {
		if hook.Off || !hook.Stage.Known() {
			continue
		}
		for _, call := range facts.Reach(hook.Calls, nil) {
			call.Hooks = append(call.Hooks, hook)
		}
	}
	for i, job := range jobs {
		for _, call := range facts.Reach(jobCalls[i], nil) {
			call.Jobs = append(call.Jobs, job)
		}
	}
	for _, call := range t.all {
		checkFlags(call, found)
	}
}

func scriptsOf(found *facts.Set, tasks taskIndex) []facts.Script {
	var scripts []facts.Script
	for _, step := range found.Steps() {
		scripts = append(scripts, step.Run...)
	}
	for _, file := range tasks {
		for _, task := range file.Tasks {
			scripts = append(scripts, task.Scripts...)
		}
	}
	return scripts
}

// link finds what a command starts.
func (t *tracer) link(call *facts.Invocation) {
	if len(t.all) > maxInvocations || call.Program == "" {
		call.Opaque = true
		return
	}
	t.checkConfig(call)
	for _, follow := range []func(*facts.Invocation) bool{t.followRequest, t.followRunner, t.followLauncher, t.followScript} {
		if follow(call) {
			return
		}
	}
}
