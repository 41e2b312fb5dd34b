package guards

import (
	"fmt"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/agents/launch"
	"twins/internal/support/xstrings"
	"twins/internal/syntax/shell"
)

// A refusal is a way to say no that a script holds, and what its agent makes of it.
type refusal struct {
	launch.Decision
	at *statement
}

var decisionField = xstrings.LazyRegexp(`\b(permissionDecision|decision|permission)["']?\]?\s*[:=]\s*["'](deny|block)["']`)

// refusals rebuilds each ending from the statement that gives it, and from the keys that the script spells out anywhere.
func (g *Guard) refusals() []refusal {
	var all []refusal
	for _, s := range g.outline().statements {
		if !forms().refusal.MatchString(s.text) {
			continue
		}
		outcome := shell.Outcome{Status: 2, Stderr: shell.Hole}
		if fields := decisionField().FindAllStringSubmatch(s.text, -1); fields != nil {
			outcome = shell.Outcome{Stdout: g.answerWith(fields)}
		} else if g.holds("stderr", "console.error") {
			outcome.Stderr = "a reason"
		}
		all = append(all, refusal{launch.Decide(g.hook, outcome), s})
	}
	return all
}

func (g *Guard) answerWith(fields [][]string) shell.Text {
	var members []string
	for _, field := range fields {
		member := fmt.Sprintf(`%q: %q`, field[1], field[2])
		switch {
		case field[1] == "decision" && g.holds("reason"):
			member += `, "reason": "given"`
		case field[1] == "permissionDecision" && g.holds("hookSpecificOutput"):
			if g.holds("hookEventName") {
				member += fmt.Sprintf(`, "hookEventName": %q`, g.hook.Event.Value)
			}
			if g.holds("permissionDecisionReason") {
				member += `, "permissionDecisionReason": "given"`
			}
			member = `"hookSpecificOutput": {` + member + "}"
		}
		members = append(members, member)
	}
	return shell.Text("{" + strings.Join(members, ", ") + "}")
}

// refusalsWork reports whether the agent obeys all of the script's ways to say no.
func (g *Guard) refusalsWork() bool {
	_, leaks := g.FailOpen()
	return !leaks && !slices.ContainsFunc(g.refusals(), func(r refusal) bool { return r.Verdict != intent.Refuse })
}

// buildsAnswer reports whether a script also gives a decision that is no literal, so that the literal ones may be its own notes.
func (g *Guard) buildsAnswer(ways []refusal) bool {
	return slices.ContainsFunc(g.outline().statements, func(s *statement) bool {
		return strings.Contains(s.text, "permissionDecision") && !strings.Contains(s.text, "allow") &&
			!slices.ContainsFunc(ways, func(way refusal) bool { return way.at == s })
	})
}
