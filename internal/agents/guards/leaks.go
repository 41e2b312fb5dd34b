package guards

import (
	"slices"

	"twins/intent"
	"twins/internal/agents/launch"
)

// A leak is one way in which a guard's refusal gets lost.
type leak struct{ cause, text, help string }

const surestWay = "exit with status 2 and give the reason on standard error"

var (
	wrongStatus = leak{"exit-status", "announces a block and exits with a status that does not block", "exit with status 2"}
	wrongStream = leak{"stderr", "prints its decision on standard error, where it is not read", "print the decision on standard output"}
	wrongField  = leak{"field", "puts its decision in a field that is not read", surestWay}
	notJSON     = leak{"not-json", "prints its decision in output that is not one valid JSON object", "print nothing else on standard output, and quote the reason properly"}
	onlyHalts   = leak{"halt", "sets continue to false, which ends the turn only after the call has run", surestWay}
	noInput     = leak{"no-input", "takes its input from a variable that is never set", "read the JSON on standard input"}
	noArgument  = leak{"no-argument", "takes its input from an argument that is never given", noInput.help}
	noField     = leak{"input-field", "reads the command from a field that is not sent", "read .tool_input.command"}
	swallowed   = leak{"swallowed", "turns the guard's exit status 2 into success", "let the command end with the guard's status"}
)

// leakOf says why a refusal on standard output has no effect.
func leakOf(decision launch.Decision) leak {
	switch {
	case decision.Invalid != "":
		return leak{"field", "prints a decision that is thrown away, because " + decision.Invalid, "correct the JSON, or " + surestWay}
	case decision.IsText:
		return notJSON
	case decision.Error != "":
		return leak{"answer", decision.Error, surestWay}
	}
	return wrongField
}

type leaks struct {
	reasons []intent.Reason
	help    []string
}

func (l *leaks) add(kind leak, place intent.Place) {
	reason := intent.Reason{Cause: kind.cause, Text: kind.text, Place: place, Layer: intent.AgentGuard}
	if !slices.Contains(l.reasons, reason) {
		l.reasons = append(l.reasons, reason)
	}
	if !slices.Contains(l.help, kind.help) {
		l.help = append(l.help, kind.help)
	}
}

// onlyHalt reports whether the guard at least stops the agent afterwards, which its author may have meant.
func (l *leaks) onlyHalt() bool {
	return !slices.ContainsFunc(l.reasons, func(reason intent.Reason) bool { return reason.Cause != onlyHalts.cause })
}
