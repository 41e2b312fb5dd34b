// Package messages finds the rules that hand-written checks hold for commit messages:
// commit-msg hooks, and CI steps that test a title or a commit.
//
// A shell script is probed with messages through the evaluator, so a rule counts
// only where the script is seen to enforce it. Python and JavaScript are read statically.
package messages

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"twins/extract/internal/resolve/pass"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/regex"
	"twins/internal/syntax/shell"
)

// Pass adds the records.
var Pass = pass.Pass{Name: "message hooks", Needs: pass.Calls | pass.GitHookFaults, Gives: pass.ScriptRules, Run: func(files *source.Files, found *facts.Set, _ pass.Options) {
	var stated []intent.Record
	for _, c := range checkers(files, found) {
		for _, record := range c.records() {
			// Several ways can lead to one script, and each is a reason to count it.
			i := slices.IndexFunc(stated, func(known intent.Record) bool { return known.Topic == record.Topic && known.Place == record.Place })
			if i < 0 {
				stated = append(stated, record)
			} else if !stated[i].Live() && record.Live() {
				stated[i] = record
			}
		}
	}
	found.State(stated...)
}}

// A checker is code that may be given a commit message to judge.
type checker struct {
	files *source.Files
	code  facts.Text
	// path is empty for code that stands inside a config file.
	path, dir string
	shell     bool
	errExit   bool
	// isPattern is set where the code is one Python pattern, which a message must match.
	isPattern bool
	// base has what all records of the checker share.
	base intent.Record
}

func checkers(files *source.Files, found *facts.Set) []checker {
	var all []checker
	for _, hook := range xslices.Filter(found.GitHooks(), judgesMessages) {
		all = append(all, hookChecker(files, hook))
	}
	for job, step := range found.Steps() {
		all = append(all, stepCheckers(files, job, step)...)
	}
	for _, call := range facts.All[*facts.Invocation](found) {
		if call.File == "" {
			continue
		}
		c := checker{files: files, dir: call.Dir}
		if i := slices.IndexFunc(call.Hooks, judgesMessages); i >= 0 {
			c.base = hookRecord(call.Hooks[i], call.Optional)
			all = append(all, c.ofFile(call.File))
		} else if len(call.Jobs) > 0 && namesMessages(call.File) {
			c.base = ciRecord(call.Optional || call.Jobs[0].Optional)
			all = append(all, c.ofFile(call.File))
		}
	}
	return all
}

func judgesMessages(hook *facts.GitHook) bool {
	return hook.Stage == facts.CommitMsg && !hook.Off && hook.Repo == ""
}

func namesMessages(file string) bool {
	return xstrings.Mentions(strings.ToLower(path.Base(file)), "commit", "title")
}

func hookChecker(files *source.Files, hook *facts.GitHook) checker {
	c := checker{files: files, base: hookRecord(hook, hook.Script.Optional), errExit: hook.Manager == facts.Husky}
	if hook.File != "" {
		return c.ofFile(hook.File)
	}
	if hook.Demands.Value != "" {
		c.code, c.isPattern = hook.Demands, true
		return c
	}
	c.code, c.dir, c.shell = hook.Script.Text, hook.Script.Dir, true
	if hook.Manager == facts.PreCommitFramework {
		// pre-commit adds the message's file to the entry.
		end := len(c.code.Value)
		c.code = c.code.Substitute([]facts.Substitution{{Start: end, End: end, With: facts.Text{Value: ` "$1"`}}})
	}
	return c
}

func stepCheckers(files *source.Files, job *facts.Job, step *facts.Step) []checker {
	c := checker{files: files, dir: step.Dir, errExit: true, base: ciRecord(job.Optional || step.Optional)}
	var all []checker
	for _, run := range step.Run {
		if c.code, c.shell = run.Text, true; namesTypes(run.Value) {
			all = append(all, c)
		}
	}
	if script, ok := step.Input("script"); ok && step.Uses == "actions/github-script" && len(script.Values) == 1 {
		c.code, c.shell = script.Values[0], false
		all = append(all, c)
	}
	return all
}

func (c checker) ofFile(name string) checker {
	if file, ok := c.files.Open(name); ok {
		interpreter := shell.Interpreter(file.Text)
		c.code, c.path = file.Whole(), name
		c.shell = shell.IsShell(interpreter) || interpreter == "" && slices.Contains([]string{"", ".sh", ".bash"}, path.Ext(name))
		if source.InHome(name) || strings.HasPrefix(name, ".git/") {
			c.base.Owner = intent.User
		}
	}
	return c
}

func hookRecord(hook *facts.GitHook, optional bool) intent.Record {
	return intent.Record{Layer: intent.CommitHook, Strength: strength(optional), Faults: hook.Faults, RunsAt: []intent.Layer{intent.CommitHook}}
}

func ciRecord(optional bool) intent.Record {
	return intent.Record{Layer: intent.CI, Strength: strength(optional), Owner: intent.Team, RunsAt: []intent.Layer{intent.CI}}
}

func strength(optional bool) intent.Strength {
	if optional {
		return intent.Advises
	}
	return intent.Blocks
}

func namesTypes(text string) bool {
	return strings.Contains(text, "feat") && strings.Contains(text, "fix")
}

func (c checker) records() []intent.Record {
	if c.isPattern {
		re, err := regex.Compile(regex.Python, c.code.Value, regex.AtStart)
		if err != nil {
			return nil
		}
		return c.patternRecords(re, c.code)
	}
	if !c.shell {
		return c.literalRecords()
	}
	script, err := shell.Parse(cmp.Or(c.path, c.code.Place().Path), c.code.Value)
	if err != nil {
		return nil
	}
	return (&prober{checker: c, script: script}).records()
}
