package audit

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/audit/hooks"
	"twins/internal/facts"
	"twins/normalize"
)

// A Cell is the statements of a rule that say the same at one position.
type Cell struct {
	Position intent.Layer `json:"position"`
	// Brief counts a long list, and Value spells it out.
	Brief    string        `json:"brief"`
	Value    string        `json:"value"`
	Scope    string        `json:"scope"`
	Tools    []intent.Tool `json:"tools"`
	Strength string        `json:"strength"`
	Owner    string        `json:"owner"`
	State    State         `json:"state"`
	// Spare marks prose in an agent's context that only repeats what a live gate enforces.
	Spare  bool     `json:"spare"`
	Places []string `json:"places"`

	examples bool
}

// enter adds a record to the cell that says the same, or to a new one. Their scopes and tools may differ.
func (m *mapper) enter(r *Rule, record intent.Record, position intent.Layer, spare bool) {
	fresh := Cell{
		Position: position, Brief: brief(record, m.mask), Value: m.mask(record.Value.String()), Tools: []intent.Tool{},
		Strength: m.strengthAt(position, record).String(), Owner: record.Owner.String(), State: stateOf(record), Spare: spare,
		Scope: strings.TrimPrefix(scopeOf(record), r.Scope), Places: []string{record.Place.String()}, examples: normalize.GivesExamples(record.Value),
	}
	if fresh.State == Live && record.Layer == intent.Config && m.idle[position] { // it is live by another position
		fresh.State = Dead
	}
	if record.Tool != "" {
		fresh.Tools = append(fresh.Tools, record.Tool)
	}
	if at := slices.IndexFunc(r.Cells, fresh.saysTheSame); at >= 0 {
		r.Cells[at].absorb(fresh)
	} else {
		r.Cells = append(r.Cells, fresh)
	}
}

// strengthAt tells a formatter that rewrites at one position from the same one that only checks at another.
func (m *mapper) strengthAt(position intent.Layer, record intent.Record) intent.Strength {
	if record.Strength == intent.Rewrites && slices.ContainsFunc(m.checks, func(check *facts.FormatCheck) bool {
		return check.Tool == record.Tool && check.Layer == position && record.Scope.Overlaps(normalize.Scope{Dir: check.Dir})
	}) {
		return intent.Blocks
	}
	return record.Strength
}

func (c *Cell) absorb(other Cell) {
	if c.Scope != other.Scope {
		c.Scope = ""
	}
	c.Places, c.Tools = union(c.Places, other.Places), union(c.Tools, other.Tools)
}

func union[T comparable](items, more []T) []T {
	for _, item := range more {
		if !slices.Contains(items, item) {
			items = append(items, item)
		}
	}
	return items
}

func (c Cell) saysTheSame(other Cell) bool {
	return c.Position == other.Position && c.Value == other.Value && c.Strength == other.Strength &&
		c.Owner == other.Owner && c.State == other.State && c.Spare == other.Spare
}

// isSpare reports whether an agent is told what a gate would tell it anyway.
func (m *mapper) isSpare(prose intent.Record, twins []intent.Record) bool {
	if prose.Layer != intent.Prose || normalize.GivesExamples(prose.Value) || !m.loaded[prose.Place.Path] || len(m.citedBy[citationOf(prose)]) > 0 {
		return false
	}
	return slices.ContainsFunc(twins, func(gate intent.Record) bool {
		return enforces(gate) && gate.Scope.Overlaps(prose.Scope) && len(m.citedBy[citationOf(gate)]) == 0 && same(prose.Value, gate.Value)
	})
}

// idlePositions returns those that have git hooks, none of which runs in this clone.
func idlePositions(found *facts.Set) map[intent.Layer]bool {
	idle := map[intent.Layer]bool{}
	for _, hook := range hooks.Listed(found) {
		soFar, seen := idle[hook.Stage.Layer()]
		idle[hook.Stage.Layer()] = (soFar || !seen) && !hook.Live()
	}
	return idle
}

// enforces reports whether a record is live, does more than advise, and is run by something.
func enforces(record intent.Record) bool {
	return record.Live() && !record.Has(intent.FailOpen) && record.Strength > intent.Advises &&
		slices.ContainsFunc(positionsOf(record), func(position intent.Layer) bool {
			return slices.Index(Positions, position) >= slices.Index(Positions, intent.Permission)
		})
}

func same(a, b normalize.Value) bool {
	if _, ok := a.(normalize.Comparable); ok {
		return normalize.Agree(a, b)
	}
	return a.String() == b.String()
}
