package agents

import (
	"slices"
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
)

// Source returns a hook's command line and the text of its scripts, for searches that spare the evaluator.
func Source(files *source.Files, hook *facts.AgentHook) string {
	parts := append([]string{hook.Command.Value}, hook.Args...)
	for _, script := range hook.Scripts {
		text, _ := files.Read(script.Path)
		parts = append(parts, text)
	}
	return strings.Join(parts, "\n")
}

// HasAny reports whether a source holds one of the marks.
func HasAny(text string, marks ...string) bool {
	return slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(text, mark) })
}
