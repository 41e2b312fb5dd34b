// Package unread reports the configs that their tool passes over and no command names.
package unread

import (
	"path"
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/resolve/pass"
	"twins/internal/source"
)

// Pass runs after the passes that find invocations.
var Pass = pass.Pass{Name: "unread configs", Run: run}

func run(_ *source.Files, found *facts.Set, _ pass.Options) {
	for _, config := range facts.All[*facts.UnreadConfig](found) {
		if !isNamed(config, found) {
			found.Report(config.Fault)
		}
	}
}

// isNamed reports whether a command gives the config to its tool. A file of the tool's own counts
// in any command, which may be a wrapper or a copy into another project.
func isNamed(config *facts.UnreadConfig, found *facts.Set) bool {
	names := func(argument string) bool {
		return path.Base(argument[strings.IndexByte(argument, '=')+1:]) == path.Base(config.Path)
	}
	tool := strings.TrimSuffix(config.Program, ".py")
	takes := func(program string) bool {
		return !config.Shared || strings.Contains(program, tool) || tool == "coverage" && program == "pytest"
	}
	for _, call := range facts.All[*facts.Invocation](found) {
		if takes(call.Program) && slices.ContainsFunc(call.Args(), func(arg facts.Word) bool { return names(arg.Value) }) {
			return true
		}
	}
	for _, hooks := range facts.All[*facts.HookConfig](found) {
		for _, hook := range hooks.Hooks {
			if takes(hook.Name) && slices.ContainsFunc(hook.Args, func(arg facts.Text) bool { return names(arg.Value) }) {
				return true
			}
		}
	}
	return false
}
