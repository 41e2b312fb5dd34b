package audit

import (
	"cmp"
	"slices"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/commands"
	"twins/internal/facts"
	"twins/internal/report"
	"twins/internal/support/xslices"
	"twins/normalize"
)

// A Ban shows how far the layers that are meant to stop one command reach, for one agent.
type Ban struct {
	Name  string `json:"name"`
	Agent string `json:"agent"`
	// Prose holds the places that forbid the command in words.
	Prose     []string   `json:"prose"`
	Gates     []Gate     `json:"gates"`
	Spellings []Spelling `json:"spellings"`
	// Through counts the spellings that get past every gate. An unknown guard has a say only on the programs that it mentions.
	Through int      `json:"through"`
	Owners  []string `json:"owners"`
}

// A Gate is one column of a ban: a guard, an alias, or all permission rules together.
type Gate struct {
	Layer intent.Layer `json:"layer"`
	Place string       `json:"place"`
	// Stops is nil where the gate is not known to stop any spelling, and Unknown counts those without an answer.
	Stops   *int `json:"stops"`
	Unknown int  `json:"unknown"`
	// Ran is set where the answers come from running the gate. Otherwise they are worked out.
	Ran bool `json:"ran"`
	// Reach says both in words.
	Reach string `json:"-"`
}

// A Spelling is one way to write a command, with each gate's verdict.
type Spelling struct {
	Command  string   `json:"command"`
	Verdicts []string `json:"verdicts"`
	Through  bool     `json:"through"`
}

func bansOf(grids []commands.Grid, mask report.Mask) []Ban {
	bans := []Ban{}
	for _, grid := range grids {
		through := grid.Through()
		ban := Ban{Name: grid.Hazard.Name, Agent: agentTitle(grid.Agent), Prose: []string{}, Gates: []Gate{}, Through: len(through)}
		for _, sentence := range grid.Bans {
			ban.Prose = append(ban.Prose, sentence.Place.String())
			ban.Owners = append(ban.Owners, sentence.Owner.String())
		}
		for _, column := range grid.Columns {
			ban.Gates = append(ban.Gates, gateOf(column))
			for _, gate := range column.Gates {
				ban.Owners = append(ban.Owners, gate.Owner.String())
			}
		}
		for row, command := range grid.Spellings {
			spelling := Spelling{Command: mask(command), Verdicts: []string{}, Through: slices.Contains(through, command)}
			for _, column := range grid.Columns {
				spelling.Verdicts = append(spelling.Verdicts, column.Verdicts[row].String())
			}
			ban.Spellings = append(ban.Spellings, spelling)
		}
		ban.Owners, ban.Prose = append([]string{}, xslices.Set(ban.Owners)...), slices.Compact(ban.Prose)
		bans = append(bans, ban)
	}
	slices.SortStableFunc(bans, func(a, b Ban) int { return min(len(b.Gates), 1) - min(len(a.Gates), 1) })
	return bans
}

func gateOf(column commands.Column) Gate {
	gate := Gate{Layer: column.Layer, Place: column.Gates[0].Place.String(), Unknown: column.Unknown(), Ran: column.Gates[0].Ran(), Reach: column.Reach()}
	if stops := column.Stopped(); stops > 0 || gate.Unknown == 0 {
		gate.Stops = &stops
	}
	return gate
}

// probedGates gives guards and aliases, which state no value, one for each ban that they help to enforce.
func probedGates(grids []commands.Grid) []intent.Record {
	var records []intent.Record
	for _, grid := range grids {
		for _, column := range grid.Columns {
			if record := *column.Gates[0].Record; record.Value == nil {
				record.Facet = intent.Facet(commands.Normal(grid.Hazard.Core).Name())
				record.Value = normalize.Choice(column.Reach())
				records = append(records, record)
			}
		}
	}
	return records
}

// isMerePermission reports whether a record is about a command and does not forbid it. Those would drown the map.
func isMerePermission(record intent.Record) bool {
	rule, ok := record.Value.(commands.Rule)
	return ok && !rule.Bans()
}

func agentTitle(agent intent.Tool) string {
	if agent == "" || agent == facts.AnyAgent {
		return "any agent"
	}
	return cmp.Or(agents.Of(agent).Title, string(agent))
}
