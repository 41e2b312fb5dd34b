package commands

import (
	"fmt"
	"slices"

	"twins/intent"
	"twins/internal/support/xslices"
)

// A Grid says, for one forbidden hazard and one agent, what each layer does with each spelling.
type Grid struct {
	Hazard Hazard
	Agent  intent.Tool
	// Bans are the sentences that forbid the hazard. There may be none.
	Bans []Statement
	// Spellings holds the hazard's, and the git aliases that stand for it.
	Spellings []string
	Columns   []Column
}

// A Column is one guard or alias, or all permission rules together.
type Column struct {
	Layer intent.Layer
	// Gates are those that stop some spelling, and Verdicts has one element for each spelling.
	Gates    []Statement
	Verdicts []intent.Verdict
}

// Stopped counts the spellings that the column stops.
func (c Column) Stopped() int {
	return xslices.Count(c.Verdicts, Stops)
}

// Unknown counts the spellings for which the column has no answer.
func (c Column) Unknown() int {
	return xslices.Count(c.Verdicts, func(v intent.Verdict) bool { return v == intent.Unknown })
}

// Reach says how many spellings the column stops, as in "stops 3 of 8". It never counts an unknown answer as a miss.
func (c Column) Reach() string {
	switch stopped, unknown := c.Stopped(), c.Unknown(); {
	case unknown == 0:
		return fmt.Sprintf("stops %d of %d", stopped, len(c.Verdicts))
	case stopped == 0:
		return intent.Unknown.String()
	default:
		return fmt.Sprintf("stops %d, %d unknown", stopped, unknown)
	}
}

// Through returns the spellings that get past every column that has a say on them.
func (g Grid) Through() []string {
	var through []string
	for row, spelling := range g.Spellings {
		if !slices.ContainsFunc(g.Columns, func(c Column) bool {
			return Stops(c.Verdicts[row]) || c.Verdicts[row] == intent.Unknown && Answer{c.Gates[0], intent.Unknown}.Bears(spelling)
		}) {
			through = append(through, spelling)
		}
	}
	return through
}

// Grids returns a grid for each agent and each hazard that prose bans or that a gate refuses.
func Grids(records []intent.Record) []Grid {
	var grids []Grid
	for _, stack := range Stacks(Statements(records)) {
		first := len(grids)
		for _, hazard := range Hazards {
			covered := func(wider Grid) bool { return hazard.BannedBy(Normal(wider.Hazard.Core)) }
			if slices.ContainsFunc(grids[first:], covered) {
				continue
			}
			if grid, forbidden := stack.grid(hazard); forbidden {
				grids = append(grids, grid)
			}
		}
	}
	return grids
}

func (s Stack) grid(hazard Hazard) (Grid, bool) {
	grid := Grid{Hazard: hazard, Agent: s.Agent, Spellings: hazard.Spellings()}
	core := Normal(hazard.Core)
	for _, statement := range s.Statements {
		switch rule := statement.Rule; {
		case statement.Layer == intent.Prose && rule.Bans() && hazard.Is(rule.Command):
			grid.Bans = append(grid.Bans, statement)
		case rule.Verdict == intent.Rewrite && core.Covers(rule.Command):
			grid.Spellings = append(grid.Spellings, rule.Line)
		}
	}
	if grid.Bans == nil && !s.singlesOut(hazard) {
		return Grid{}, false
	}
	for row, spelling := range grid.Spellings {
		for _, answer := range s.Ask(spelling) {
			if answer.counts() {
				grid.enter(row, answer)
			}
		}
	}
	return grid, true
}

// counts leaves out approvals and most rewrites: of those, only an alias for rm takes a command's effect away.
func (a Answer) counts() bool {
	if alias, ok := a.Gate.(Alias); ok {
		return alias.Name == "rm"
	}
	return a.Verdict != intent.Allow && a.Verdict != intent.Rewrite
}

// singlesOut reports whether a gate refuses a plain spelling, and not just every use of a program such as find or git commit.
func (s Stack) singlesOut(hazard Hazard) bool {
	refuses := func(line string) bool {
		answers := s.Ask(line)
		return len(answers) > 0 && answers[0].Verdict == intent.Refuse
	}
	return slices.ContainsFunc(hazard.Plain, refuses) && (hazard.Harmless == "" || !refuses(hazard.Harmless))
}

func (g *Grid) enter(row int, answer Answer) {
	at := slices.IndexFunc(g.Columns, func(c Column) bool {
		return c.Layer == answer.Layer && (c.Layer == intent.Permission || c.Gates[0].Record == answer.Record)
	})
	if at < 0 {
		at = len(g.Columns)
		g.Columns = append(g.Columns, Column{Layer: answer.Layer, Verdicts: slices.Repeat([]intent.Verdict{intent.Pass}, len(g.Spellings))})
	}
	column := &g.Columns[at]
	if !slices.ContainsFunc(column.Gates, func(s Statement) bool { return s.Record == answer.Record }) {
		column.Gates = append(column.Gates, answer.Statement)
	}
	if precedence(answer.Verdict) < precedence(column.Verdicts[row]) {
		column.Verdicts[row] = answer.Verdict
	}
}
