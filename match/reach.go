package match

import (
	"fmt"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/commands"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
	"twins/internal/topics"
)

// bypasses reports the spellings of a forbidden command that get past every layer, where some layer stops others.
func bypasses(records []intent.Record) []intent.Finding {
	var findings []intent.Finding
	for _, grid := range commands.Grids(records) {
		through := grid.Through()
		columns := xslices.Without(grid.Columns, func(c commands.Column) bool { return c.Stopped() == 0 })
		if len(through) == 0 || len(columns) == 0 {
			continue
		}
		finding := intent.Finding{
			Kind: intent.Bypass, Topic: topics.Command.Name, Witness: through[0],
			Title: fmt.Sprintf("the ban on %s%s misses %d of %d spellings", grid.Hazard.Name, forAgent(grid.Agent), len(through), len(grid.Spellings)),
			Help:  "check the whole command line in a guard, which can see every spelling",
		}
		var reach []string
		for _, column := range columns {
			reach = slices.Compact(append(reach, fmt.Sprintf("%s %d of %d", stopper(column), column.Stopped(), len(grid.Spellings))))
			note := ""
			if column.Layer != intent.Permission {
				note = column.Reach()
			}
			if column.Layer == intent.AgentGuard {
				finding.Help = "widen the pattern in " + column.Gates[0].Place.Path
			}
			for _, gate := range column.Gates {
				finding.Places = citeOnce(finding.Places, *gate.Record, placeOfTest(gate, grid.Spellings), note)
			}
		}
		for _, ban := range grid.Bans {
			finding.Places = citeOnce(finding.Places, *ban.Record, ban.Place, "")
		}
		for i, spelling := range through {
			finding.Keys = append(finding.Keys, intent.NewKey(topics.Command.Name, "bypass", string(grid.Agent), spelling))
			through[i] = "`" + spelling + "`"
		}
		finding.Keys = xslices.Set(finding.Keys)
		finding.Detail = "T" + strings.Join(reach, "; ")[1:] + ". Nothing stops " + strings.Join(through, ", ") + "."
		for _, column := range grid.Columns {
			if column.Stopped() == 0 && column.Layer == intent.AgentGuard && column.Verdicts[slices.Index(grid.Spellings, finding.Witness)] == intent.Unknown {
				finding.Detail += unknownGuard(column.Gates[0])
			}
		}
		// Agents that share a guard share its gaps.
		if !slices.ContainsFunc(findings, func(f intent.Finding) bool {
			return f.Detail == finding.Detail && f.Places[0].Place == finding.Places[0].Place
		}) {
			findings = append(findings, finding)
		}
	}
	return findings
}

func unknownGuard(guard commands.Statement) string {
	return " What the guard at " + guard.Place.String() + " does is unknown; it does not mention the program."
}

func forAgent(agent intent.Tool) string {
	if agent == "" {
		return ""
	}
	return " in " + agents.Of(agent).Title
}

func stopper(column commands.Column) string {
	switch column.Layer {
	case intent.Permission:
		return "the permissions stop"
	case intent.Alias:
		return "the alias stops"
	default:
		return "the guard stops"
	}
}

// placeOfTest returns the test in a guard that refuses one of the lines, or else the gate's own place.
func placeOfTest(gate commands.Statement, lines []string) intent.Place {
	if guard, ok := gate.Gate.(commands.Guard); ok {
		for _, line := range lines {
			if at, ok := guard.Objection(line); ok {
				return at
			}
		}
	}
	return gate.Place
}

// unguarded reports the bans that exist only as prose, those of one sentence together.
func unguarded(records []intent.Record) []intent.Finding {
	statements := commands.Statements(records)
	stacks := commands.Stacks(statements)
	var bare []commands.Statement
	for _, s := range statements {
		repeats := func(earlier commands.Statement) bool { return earlier.Rule.Command.String() == s.Rule.Command.String() }
		if s.Layer == intent.Prose && s.Rule.Bans() && !s.Rule.Narrow && s.Scope.Dir == "" && s.Scope.Globs == nil &&
			!slices.ContainsFunc(bare, repeats) && !mayBeBacked(s, stacks) {
			bare = append(bare, s)
		}
	}
	var findings []intent.Finding
	for _, bans := range xslices.GroupBy(bare, func(s commands.Statement) intent.Place { return s.Place }) {
		finding := unguardedFinding(bans)
		if at := slices.IndexFunc(statements, func(s commands.Statement) bool {
			return s.Layer == intent.AgentGuard && s.Gate.Judge(bans[0].Rule.Line) == intent.Unknown
		}); at >= 0 {
			finding.Detail += unknownGuard(statements[at])
		}
		findings = append(findings, finding)
	}
	allows := func(s commands.Statement) bool { return s.Layer == intent.Permission && !s.Rule.Bans() }
	restricts := func(s commands.Statement) bool { return s.Layer == intent.Permission && s.Rule.Bans() }
	if len(findings) > 0 && slices.ContainsFunc(statements, allows) && !slices.ContainsFunc(statements, restricts) {
		findings[0].Detail += " The permissions for commands hold allowances only."
	}
	return findings
}

func mayBeBacked(ban commands.Statement, stacks []commands.Stack) bool {
	lines := []string{ban.Rule.Line, ban.Rule.Line + " x"}
	for _, hazard := range commands.Hazards {
		if hazard.BannedBy(ban.Rule.Command) {
			lines = append(lines, hazard.Plain...)
		}
	}
	if !strings.Contains(ban.Rule.Line, " ") {
		lines = append(lines, ban.Rule.Line+" install x")
	}
	return slices.ContainsFunc(stacks, func(stack commands.Stack) bool {
		return ban.Reaches(stack.Agent) && slices.ContainsFunc(lines, func(line string) bool {
			answers := slices.DeleteFunc(stack.Ask(line), func(a commands.Answer) bool { return !a.Bears(line) })
			return len(answers) > 0 && answers[0].Verdict != intent.Allow
		})
	})
}

func unguardedFinding(bans []commands.Statement) intent.Finding {
	first := bans[0]
	finding := intent.Finding{Kind: intent.Unguarded, Topic: topics.Command.Name, Witness: first.Rule.Shown()}
	list, decision := "deny", "forbidden"
	if first.Rule.Verdict == intent.Ask {
		list, decision = "ask", "prompt"
	}
	var names, patterns, prefixes []string
	for _, ban := range bans {
		line := ban.Rule.Shown()
		names, patterns = append(names, "`"+line+"`"), append(patterns, fmt.Sprintf("%q", "Bash("+line+" *)"))
		prefixes = append(prefixes, fmt.Sprintf(`prefix_rule(pattern=["%s"], decision=%q)`, strings.ReplaceAll(line, " ", `", "`), decision))
		finding.Keys = append(finding.Keys, intent.NewKey(topics.Command.Name, "unguarded", commands.KeyName(ban.Rule.Command.String())))
		finding.Places = citeOnce(finding.Places, *ban.Record, ban.Place, "")
	}
	home := ""
	if strings.HasPrefix(first.Place.Path, "~/") {
		home = "~/"
	}
	finding.Keys = xslices.Set(finding.Keys)
	finding.Title = "only prose forbids " + phrase.List(names)
	finding.Detail = "No permission rule, guard or alias stands behind the sentence."
	switch first.Tool {
	case "", agents.Claude:
		finding.Help = fmt.Sprintf("add %s to permissions.%s in %s.claude/settings.json", strings.Join(patterns, ", "), list, home)
	case agents.Codex:
		finding.Help = fmt.Sprintf("add %s to %s.codex/rules/default.rules", strings.Join(prefixes, " and "), home)
	default:
		finding.Help = "back the ban with a deny rule or a hook in the settings of " + agents.Of(first.Tool).Title
	}
	return finding
}
