package agenthooks

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/shell"
	"twins/internal/topics"
)

// loadFlaw says why Node.js stops before the first statement of a script.
func (r *review) loadFlaw(script facts.HookScript) (flaw, bool) {
	if !slices.Contains([]string{".js", ".mjs", ".cjs"}, path.Ext(script.Path)) {
		return flaw{}, false
	}
	file, ok := r.files.Open(script.Path)
	if !ok || cmp.Or(script.Interpreter, shell.Interpreter(file.Text)) != "node" {
		return flaw{}, false
	}
	isModule, why := r.isModule(script.Path)
	for at, line := range xstrings.Lines(file.Text) {
		if !strings.HasPrefix(line, "const ") && !strings.HasPrefix(line, "var ") && !strings.HasPrefix(line, "let ") {
			continue
		}
		if strings.Contains(line, "= require(") && isModule && !xstrings.Mentions(file.Text, "createRequire", " require =", ".require =") {
			return flaw{help: "rename it to " + source.Stem(script.Path) + ".cjs, or use import", Reason: intent.Reason{
				Cause: "module " + file.Name(), Text: script.Path + " calls require, which an ES module lacks, and " + why + " makes it one",
				Place: file.Place(intent.Span{Start: at, End: at + len(line)}),
			}}, true
		}
	}
	return flaw{}, false
}

// isModule reports whether Node.js takes a file for an ES module, and what makes it do so.
func (r *review) isModule(name string) (is bool, why string) {
	if path.Ext(name) != ".js" {
		return path.Ext(name) == ".mjs", "its name"
	}
	for dir := name; dir != "" && dir != "~"; {
		dir = source.Dir(dir)
		if manifest, ok := r.files.Open(source.Join(dir, "package.json")); ok {
			return manifest.Tree().Get("type").Str() == "module", `"type": "module" in ` + manifest.Path
		}
	}
	return false, ""
}

// checkShell reports a hook that sh runs, and that is written for bash. Where sh is bash, as on a Mac, it works.
func (r *review) checkShell(hook *facts.AgentHook) {
	var texts []facts.Text
	if agents.Of(hook.Settings.Agent).Shell == "sh" && hook.Args == nil && hook.Entry.Get("shell") == nil {
		texts = append(texts, hook.Command)
	}
	for _, script := range hook.Scripts {
		if cmp.Or(script.Interpreter, shell.Interpreter(r.files.Text(script.Path))) != "sh" || strings.Contains(r.files.Text(script.Path), "BASH_VERSION") {
			continue
		}
		if file, ok := r.files.Open(script.Path); ok {
			texts = append(texts, file.Whole())
		}
	}
	for _, text := range texts {
		construct, at := bashism(text.Value)
		if construct == "" {
			continue
		}
		place, help := hook.Place, "move the command into a script for bash"
		if text.Value != hook.Command.Value {
			place, help = r.placeAt(text.Place().Path, at), "start the script with bash"
		}
		hook.Undecided = true
		r.report(intent.Fault{
			Topic: r.topicOf(hook.Settings, topics.Hook.Name), Subject: "sh " + hook.Name(), Minor: !signalsRefusal(text.Value),
			Title:  "the hook " + hook.Name() + " works only where sh is bash",
			Detail: "It is run by sh, which on Debian and Ubuntu is dash, and dash has no " + construct + ".", Help: help,
			Reasons: []intent.Reason{{Cause: "bashism", Text: "uses " + construct, Place: place}},
		})
		return
	}
}

// bashism returns the first construct of a script that a POSIX shell lacks, with its offset.
func bashism(text string) (construct string, at int) {
	if !xstrings.Mentions(text, "[[", "<<<", "=(", "<(") {
		return "", 0
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(text), "")
	if err != nil {
		return "", 0
	}
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.TestClause:
			construct = "`[[ ]]`"
		case *syntax.ArrayExpr:
			construct = "arrays"
		case *syntax.ProcSubst:
			construct = "`<( )`"
		case *syntax.Redirect:
			if node.Op == syntax.WordHdoc {
				construct = "`<<<`"
			}
		}
		if construct != "" {
			return construct, int(node.Pos().Offset())
		}
	}
	return "", 0
}
