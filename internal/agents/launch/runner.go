package launch

import (
	"twins/internal/facts"
	"twins/internal/syntax/shell"
)

// A Runner really starts hooks, where the user has asked for that.
type Runner interface {
	// Runs reports whether the hook is one that the runner starts. The other methods are only for those.
	Runs(hook *facts.AgentHook) bool
	// BeforeCommand and AtStart report false where the hook gives no answer that can be trusted.
	BeforeCommand(hook *facts.AgentHook, line string) (shell.Outcome, bool)
	AtStart(hook *facts.AgentHook) (shell.Outcome, bool)
}

// NotRun says why a runner does not start a hook, or is empty where it does.
func NotRun(hook *facts.AgentHook) string {
	switch {
	case hook.Type != "command" || hook.Command.Value == "":
		return "it is no command"
	case hook.Async:
		return "the agent does not wait for it"
	case hook.Undecided:
		return "its effect depends on the machine or the session"
	case hook.Settings.Occasional || hook.Settings.Dir != "":
		return "it belongs to a plugin, a skill or a subfolder"
	}
	return ""
}
