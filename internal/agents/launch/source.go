package launch

import (
	"strings"

	"twins/internal/facts"
	"twins/internal/source"
)

// Source returns a hook's command line and the text of its scripts, for searches that spare the evaluator.
func Source(files *source.Files, hook *facts.AgentHook) string {
	parts := append([]string{hook.Command.Value}, hook.Args...)
	for _, script := range hook.Scripts {
		text := files.Text(script.Path)
		parts = append(parts, text)
	}
	return strings.Join(parts, "\n")
}
