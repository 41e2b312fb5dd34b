package commands

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/support/xslices"
	"twins/internal/topics"
)

// A Statement is a record of the command topic with its rule, which is zero for a guard or a shell's alias.
type Statement struct {
	*intent.Record
	Rule Rule
}

// Statements returns the live records of the command topic that have a rule or a gate.
func Statements(records []intent.Record) []Statement {
	var all []Statement
	for i := range records {
		if record := &records[i]; record.Topic == topics.Command.Name && record.Live() {
			if rule, ok := record.Value.(Rule); ok || record.Gate != nil {
				all = append(all, Statement{record, rule})
			}
		}
	}
	return all
}

// Reaches reports whether the statement counts for an agent. The empty name stands for any agent.
func (s Statement) Reaches(agent intent.Tool) bool {
	return agent == "" || s.Tool == "" || s.Tool == agent
}

// Ran reports whether the statement is a guard that is really started.
func (s Statement) Ran() bool {
	guard, ok := s.Gate.(Guard)
	return ok && guard.Ran()
}

// A Stack is all that stands between one agent, started at the repository's top, and its shell.
type Stack struct {
	// Agent is empty where no agent has settings, and only prose and aliases are left.
	Agent      intent.Tool
	Statements []Statement
}

// Stacks returns a stack for each agent that has a gate, sorted by name. It never returns none.
func Stacks(statements []Statement) []Stack {
	var names []intent.Tool
	for _, s := range statements {
		if s.Gate != nil && s.Tool != "" && s.Scope.Dir == "" {
			names = append(names, s.Tool)
		}
	}
	if slices.Sort(names); names == nil {
		names = []intent.Tool{""}
	}
	var stacks []Stack
	for _, name := range slices.Compact(names) {
		others := func(s Statement) bool { return !s.Reaches(name) || s.Scope.Dir != "" }
		stacks = append(stacks, Stack{name, xslices.Without(statements, others)})
	}
	return stacks
}

// An Answer is what one gate does with one line.
type Answer struct {
	Statement
	Verdict intent.Verdict
}

// Bears reports whether the answer has a say on the line. That of a guard which cannot be worked out has one only
// if the guard speaks of the line's program.
func (a Answer) Bears(line string) bool {
	guard, ok := a.Gate.(Guard)
	parts := Split(line)
	return !ok || a.Verdict != intent.Unknown || parts == nil || guard.Concerns(Normal(strings.Join(parts[len(parts)-1], " ")).Program())
}

// Ask returns the answers of the gates that do not simply pass the line on, the one that decides first.
func (s Stack) Ask(line string) []Answer {
	var answers []Answer
	for _, statement := range s.Statements {
		if statement.Gate == nil {
			continue
		}
		if verdict := statement.Gate.Judge(line); verdict != intent.Pass {
			answers = append(answers, Answer{statement, verdict})
		}
	}
	slices.SortStableFunc(answers, func(a, b Answer) int { return precedence(a.Verdict) - precedence(b.Verdict) })
	return answers
}

// AllowsEachPart reports whether every simple command of a line is approved, if by different rules.
func (s Stack) AllowsEachPart(line string) bool {
	parts := Split(line)
	return parts != nil && !slices.ContainsFunc(parts, func(words []string) bool {
		answers := s.Ask(strings.Join(words, " "))
		return len(answers) == 0 || answers[0].Verdict != intent.Allow
	})
}

// precedence puts a refusal before a question and that before an approval, wherever each stands.
func precedence(verdict intent.Verdict) int {
	return slices.Index([]intent.Verdict{intent.Refuse, intent.Ask, intent.Unknown, intent.Rewrite, intent.Allow, intent.Pass}, verdict)
}

// Stops reports whether a verdict keeps a command from running as it is, unseen.
func Stops(verdict intent.Verdict) bool {
	return verdict == intent.Refuse || verdict == intent.Ask || verdict == intent.Rewrite
}
