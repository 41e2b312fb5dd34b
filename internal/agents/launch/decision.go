package launch

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/facts"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/shell"
)

// A Decision is what an agent makes of the way in which a hook ends.
type Decision struct {
	Verdict intent.Verdict
	// Error says what the hook does wrong, where the agent takes its ending for a failure.
	Error string
	// Invalid says why the hook's JSON is thrown away, and IsText is set where it prints something else.
	Invalid string
	IsText  bool
}

// Decide tries the rules of the hook's agent. Where a rule may or may not fit, the verdict is definite only if it makes no difference.
func Decide(hook *facts.AgentHook, outcome shell.Outcome) Decision {
	event, _ := agents.Of(hook.Settings.Agent).Event(hook.Event.Value)
	if !event.CanBlock() {
		return Decision{Verdict: intent.Pass}
	}
	printed := outcome.Stdout
	if event.Replies.ReadsStderr && strings.TrimSpace(string(printed)) == "" {
		printed = outcome.Stderr
	}
	e := ending{outcome, parseOutput(printed, event.Replies.Shape)}
	decision := Decision{Verdict: intent.Pass, Invalid: e.violation.Text, IsText: e.kind == agents.Text && !e.unsure}
	var possible []intent.Verdict
	for _, rule := range event.Replies.Rules {
		fits, verdict := e.fits(rule), rule.Verdict
		if rule.Error != "" {
			if verdict = intent.Pass; hook.FailClosed {
				verdict = intent.Refuse
			}
		}
		if fits == shell.Yes {
			decision.Verdict, decision.Error = verdict, rule.Error
			break
		}
		if fits == shell.Maybe {
			possible = append(possible, verdict)
		}
	}
	if slices.ContainsFunc(possible, func(other intent.Verdict) bool { return other != decision.Verdict }) {
		return Decision{}
	}
	return decision
}

// An ending is an outcome with its output parsed.
type ending struct {
	shell.Outcome
	output
}

func (e ending) fits(rule agents.Rule) shell.Answer {
	answers := []shell.Answer{e.hasStatus(rule.Status), e.prints(rule.Output)}
	for _, field := range rule.Fields {
		// Only an agent's own word for it sends a hook to the background, so unknown output is not taken for that.
		if answers = append(answers, e.prints(agents.Object)); e.kind == agents.Object || rule.Verdict == intent.Pass {
			answers = append(answers, Has(e.root, field))
		}
	}
	switch {
	case slices.Contains(answers, shell.No):
		return shell.No
	case slices.Contains(answers, shell.Maybe):
		return shell.Maybe
	}
	return shell.Yes
}

func (e ending) hasStatus(want agents.Status) shell.Answer {
	switch {
	case want == 0, want == agents.Failing && e.Status == shell.Failure:
		return shell.Yes
	case e.Status < 0:
		return shell.Maybe
	case want == agents.Two:
		return shell.AnswerOf(e.Status == 2)
	case want == agents.AboveOne:
		return shell.AnswerOf(e.Status > 1)
	}
	return shell.AnswerOf(e.Status != 0)
}

func (e ending) prints(want agents.Output) shell.Answer {
	switch {
	case want == 0, want == agents.Reason && strings.Trim(string(e.Stderr), " \t\n"+shell.Hole) != "":
		return shell.Yes
	case want == agents.Reason && e.Stderr.Known():
		return shell.No
	case want == agents.Reason, e.unsure:
		return shell.Maybe
	}
	return shell.AnswerOf(e.kind == want)
}

// MeansRefusal reports whether output holds a refusal or a question in any agent's words, in the right field or not.
func MeansRefusal(output shell.Text) bool {
	text := compact(output)
	for _, key := range []string{"permissionDecision", "decision", "permission", "action"} {
		if xstrings.Mentions(text, `"`+key+`":"deny"`, `"`+key+`":"block"`, `"`+key+`":"ask"`) {
			return true
		}
	}
	return false
}

// MeansHalt reports whether output tells the agent not to go on.
func MeansHalt(output shell.Text) bool { return strings.Contains(compact(output), `"continue":false`) }

func compact(output shell.Text) string { return strings.Join(strings.Fields(string(output)), "") }

// Crash returns how a hook ends whose script cannot start.
func Crash(status shell.Status) shell.Outcome {
	return shell.Outcome{Status: status, Stderr: "cannot start"}
}
