// Package audit turns all that is known about a rule stack into one plain model: the inventory, the map of rules by
// layer, and the bill. Its package render prints the model, and its JSON tags are the JSON format.
package audit

import (
	"slices"

	"twins/intent"
	"twins/internal/agents/commands"
	"twins/internal/audit/history"
	"twins/internal/audit/hooks"
	"twins/internal/audit/measure"
	"twins/internal/check"
	"twins/internal/facts"
	"twins/internal/report"
	"twins/internal/support/xslices"
)

// An Audit is the whole stack of a repository, of a home directory, or of both.
type Audit struct {
	// Name is that of the top folder.
	Name   string        `json:"-"`
	Report report.Report `json:"-"`
	// Twins holds the places of each finding, side by side.
	Twins [][]Twin `json:"-"`

	Inventory Inventory   `json:"inventory"`
	Records   []Statement `json:"records"`
	Rules     []Rule      `json:"map"`
	Bans      []Ban       `json:"bans"`
	Bill      Bill        `json:"bill"`
	// History is nil unless it was asked for.
	History *history.History `json:"history,omitempty"`
}

// A Bill is what is paid on every run.
type Bill struct {
	Context []Context  `json:"context"`
	Hooks   hooks.Bill `json:"hooks"`
	// Time is nil where it was not measured.
	Time *measure.Times `json:"time"`
	// Probed is nil where the agents' hooks were not run.
	Probed *Probed `json:"probe"`
}

// newAudit needs an outcome that includes the notes.
func newAudit(outcome *check.Outcome, change hooks.Change) *Audit {
	files, found := outcome.Files, outcome.Facts
	records := xslices.Map(found.Records, func(record intent.Record) intent.Record { return owned(files, record) })
	grids, mask := commands.Grids(records), maskOf(outcome)
	a := &Audit{Inventory: inventoryOf(found), Bans: bansOf(grids, mask)}

	var spare []intent.Place
	a.Rules, a.Records, spare = mapOf(files, slices.Concat(records, probedGates(grids)), outcome.Findings, found, mask)
	a.Bill = Bill{Context: contextsOf(files, facts.All[*facts.Context](found), spare), Hooks: hooks.Count(files, found, change)}
	a.Report = report.Report{Findings: outcome.Findings, Read: files.Opened(), Skipped: files.Skipped(), Files: files}
	for _, finding := range a.Report.Redacted().Findings {
		a.Twins = append(a.Twins, twinsOf(files, finding, mask))
	}
	return a
}

// maskOf knows the secrets on all lines that the audit draws on, and hides each wherever it turns up.
func maskOf(outcome *check.Outcome) report.Mask {
	places := xslices.Map(outcome.Facts.Records, func(record intent.Record) intent.Citation { return intent.Citation{Record: record} })
	for _, finding := range outcome.Findings {
		places = append(places, finding.Places...)
	}
	return report.MaskFor(places, outcome.Files)
}

// Owners returns whose the places of a finding are.
func (a *Audit) Owners(finding intent.Finding) []string {
	return xslices.Set(xslices.Map(finding.Places, func(cited intent.Citation) string { return owned(a.Report.Files, cited.Record).Owner.String() }))
}

// Empty reports whether there is nothing to show.
func (a *Audit) Empty() bool {
	return a.Inventory == Inventory{} && len(a.Rules)+len(a.Report.Findings)+len(a.Bill.Context) == 0
}

// Parting returns since when the finding with the given ID holds, or nil without a history.
func (a *Audit) Parting(id string) *history.Parting {
	if a.History == nil {
		return nil
	}
	for i, parting := range a.History.Partings {
		if parting.Finding == id {
			return &a.History.Partings[i]
		}
	}
	return nil
}
