package report

import (
	"fmt"
	"strings"
	"text/tabwriter"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/commands"
	"twins/internal/secret"
)

// Verdicts shows what each layer would do with a command line, and which decides.
func Verdicts(line string, records []intent.Record) string {
	var page strings.Builder
	for _, stack := range commands.Stacks(commands.Statements(records)) {
		heading := Plain(line)
		if stack.Agent != "" {
			heading += " (" + agents.Of(stack.Agent).Title + ")"
		}
		page.WriteString(heading + "\n\n")
		table := tabwriter.NewWriter(&page, 0, 0, 2, ' ', 0)
		for _, s := range stack.Statements {
			if does := doing(s, line); does != "" {
				_, _ = fmt.Fprintf(table, "  %s\t%s\t%s\n", Plain(placeFor(s, line).String()), s.Layer, Plain(does))
			}
		}
		_ = table.Flush() // a builder does not fail
		page.WriteString("\n" + Wrap("  ", Plain(decision(stack, line)), 2) + "\n")
	}
	return ForLog(secret.Redact(strings.ReplaceAll(strings.TrimSuffix(page.String(), "\n"), "\n\n\n", "\n\n")))
}

// doing says what one statement makes of a line, or nothing if it is not about it.
func doing(s commands.Statement, line string) string {
	switch {
	case s.Gate != nil:
		verdict := s.Gate.Judge(line)
		switch {
		case verdict == intent.Pass && s.Layer != intent.AgentGuard:
			return ""
		case s.Value != nil:
			return verdict.String() + ", by the rule for `" + s.Rule.Shown() + "`"
		case s.Ran():
			return verdict.String() + ", when it was run"
		}
		return verdict.String()
	case s.Rule.Verdict == intent.Rewrite && commands.Normal(s.Rule.Line).Covers(commands.Normal(line)):
		return "stands for `" + s.Rule.ShownCommand() + "`, which no other layer sees"
	case !s.Rule.Bans() || !s.Rule.Command.Covers(commands.Normal(line)):
		return ""
	case s.Rule.Verdict == intent.Ask:
		return "forbids `" + s.Rule.Shown() + "` unless the user agrees"
	case s.Rule.Narrow:
		return "forbids `" + s.Rule.Shown() + "` in some cases"
	default:
		return "forbids `" + s.Rule.Shown() + "`"
	}
}

func placeFor(s commands.Statement, line string) intent.Place {
	if guard, ok := s.Gate.(commands.Guard); ok {
		if at, ok := guard.Objection(line); ok {
			return at
		}
	}
	return s.Place
}

func decision(stack commands.Stack, line string) string {
	answers := stack.Ask(line)
	if len(answers) == 0 && stack.AllowsEachPart(line) {
		return "Each of its parts is allowed: the command runs, and nobody is asked."
	}
	if len(answers) == 0 {
		return "No layer stops it. Whether the user is asked depends on the agent's permission mode."
	}
	at := placeFor(answers[0].Statement, line).String()
	switch answers[0].Verdict {
	case intent.Refuse:
		return at + " decides: the command is refused."
	case intent.Ask:
		return at + " decides: the user is asked."
	case intent.Rewrite:
		return at + " decides: another command runs in its stead."
	case intent.Allow:
		return at + " decides: the command runs, and nobody is asked."
	}
	if answers[0].Ran() {
		return at + " was run, and gave no answer that can be trusted."
	}
	if guard, ok := answers[0].Gate.(commands.Guard); ok && guard.NotRun() != "" {
		return "What " + at + " would do cannot be worked out, and --probe does not run it: " + guard.NotRun() + "."
	}
	return "What " + at + " would do cannot be worked out without running it, which --probe does."
}
