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
