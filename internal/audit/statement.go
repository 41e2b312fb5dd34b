package audit

import (
	"fmt"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/agents/commands"
	"twins/internal/audit/items"
	"twins/internal/report"
	"twins/internal/source"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
	"twins/internal/topics"
	"twins/normalize"
)

// Positions are the columns of the map. A config stands where its tool is run, and in its own column if nothing runs it.
var Positions = []intent.Layer{
	intent.Prose, intent.CommitTemplate, intent.Config, intent.Alias, intent.Permission, intent.AgentGuard,
	intent.CommitHook, intent.PushHook, intent.CI,
}

// A State says whether a statement takes effect.
type State string

// The states.
const (
	Live     State = "live"
	Dead     State = "dead"
	Shadowed State = "shadowed"
)

// A Statement is a record, ready to print.
type Statement struct {
	Topic     intent.Topic   `json:"topic"`
	Facet     string         `json:"facet"`
	Value     []string       `json:"value"`
	Scope     string         `json:"scope"`
	Path      string         `json:"path"`
	Line      int            `json:"line"`
	EndLine   int            `json:"end_line"`
	Layer     intent.Layer   `json:"layer"`
	Positions []intent.Layer `json:"positions"`
	Tool      intent.Tool    `json:"tool"`
	Origin    string         `json:"origin"`
	Strength  string         `json:"strength"`
	Owner     string         `json:"owner"`
	State     State          `json:"state"`
}

func statementOf(record intent.Record, mask report.Mask) Statement {
	s := Statement{
		Topic: record.Topic, Facet: mask(string(record.Facet)), Value: []string{}, Scope: record.Scope.String(),
		Path: record.Place.Path, Line: record.Place.Line, EndLine: max(record.Place.Line, record.Place.EndLine),
		Layer: record.Layer, Positions: positionsOf(record), Tool: record.Tool, Origin: record.Origin,
		Strength: record.Strength.String(), Owner: record.Owner.String(), State: stateOf(record),
	}
	for _, part := range record.Value.Parts() {
		s.Value = append(s.Value, mask(part))
	}
	return s
}

func stateOf(record intent.Record) State {
	switch {
	case record.Has(intent.Shadowed):
		return Shadowed
	case record.Has(intent.Dead):
		return Dead
	}
	return Live
}

func positionsOf(record intent.Record) []intent.Layer {
	layers := []intent.Layer{record.Layer}
	switch {
	case record.Layer == intent.CommitPrompt:
		layers[0] = intent.CommitTemplate
	case record.Layer == intent.Config && len(record.RunsAt) > 0:
		layers = record.RunsAt
	}
	return xslices.Filter(Positions, func(position intent.Layer) bool { return slices.Contains(layers, position) })
}

// longestSet is the most items that a cell names.
const longestSet = 4

// brief renders a value for a cell.
func brief(record intent.Record, mask report.Mask) string {
	if rule, ok := record.Value.(commands.Rule); ok { // the row's title names the program
		verb, rest := "forbid", strings.TrimPrefix(mask(rule.Shown()), mask(string(record.Facet)))
		if rule.Verdict == intent.Ask {
			verb = "ask"
		}
		return strings.TrimSpace(verb + " " + strings.TrimSpace(rest))
	}
	unit := topics.Of(record.Topic).Unit
	set, ok := record.Value.(normalize.Set)
	switch {
	case !ok || len(set.Items) <= longestSet:
		return mask(phrase.Measure(record.Value.String(), unit))
	case set.Open:
		return phrase.Count(len(set.Items), "examples")
	case unit == "":
		unit = "items"
	}
	return fmt.Sprint(len(set.Items), " ", unit)
}

// owned also goes by the place, since most readers know no owner but the repository and the home directory.
func owned(files *source.Files, record intent.Record) intent.Record {
	switch {
	case items.OwnerOf(files, record.Place.Path) == intent.User:
		record.Owner = intent.User
	case record.Layer == intent.CI:
		record.Owner = intent.Team
	}
	return record
}
