package report

import (
	"fmt"
	"io"

	"twins/intent"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
)

// HTML is a format of sweeps only.
const HTML Format = "html"

// A Repository is what a sweep keeps of one folder. It holds no snapshot, and nothing that looks like a secret.
type Repository struct {
	report Report
	// top is the path of the repository's top, from where the sweep was started.
	top       string
	positions []position
	run       sarifRun
}

// A Sweep is the report on many repositories.
type Sweep struct {
	Repositories []Repository
	// Version is that of twins.
	Version string
}

// Keep prepares a folder's report, and the records that it was made from, for [Format.WriteSweep].
func (f Format) Keep(report Report, top string, records []intent.Record) Repository {
	kept := Repository{report: report.Redacted(), top: top, positions: positionsOf(records, report.Files)}
	if f == SARIF {
		kept.run = sarifRunOf(kept.report)
	}
	kept.report.Files = nil
	for _, finding := range kept.report.Findings {
		for i := range finding.Places {
			finding.Places[i].Past, finding.Places[i].Gate = nil, nil // these lead to the snapshot
		}
	}
	return kept
}

var sweepWriters = map[Format]func(io.Writer, Sweep) error{Markdown: writeSweepMarkdown, HTML: writeSweepHTML, SARIF: writeSweepSARIF}

// Gathers reports whether the format makes one report of a sweep.
func (f Format) Gathers() bool { return sweepWriters[f] != nil }

// WriteSweep renders a sweep in a format that [Format.Gathers].
func (f Format) WriteSweep(w io.Writer, sweep Sweep) error { return sweepWriters[f](w, sweep) }

// needsWork reports whether the repository has findings, or could not be checked in full.
func (r Repository) needsWork() bool {
	return r.report.Failure != "" || len(r.report.Findings) > 0 || len(r.badInput()) > 0
}

// badInput names the files that do not parse, and so may hide findings.
func (r Repository) badInput() []string {
	var lines []string
	for _, skip := range r.report.Skipped {
		if skip.Broken {
			lines = append(lines, "Skipped "+skip.String())
		}
	}
	return lines
}

// outcome is one sentence on the repository.
func (r Repository) outcome() string {
	if r.report.Failure != "" {
		return "Could not be checked: " + r.report.Failure
	}
	return summary(r.report)
}

// split keeps the order in which the folders were given.
func (s Sweep) split() (troubled, clean []Repository) {
	return xslices.Filter(s.Repositories, Repository.needsWork), xslices.Without(s.Repositories, Repository.needsWork)
}

func (s Sweep) summary(differences []difference) string {
	findings, affected, failed := 0, 0, 0
	for _, r := range s.Repositories {
		findings += len(r.report.Findings)
		if r.report.Failure != "" {
			failed++
		} else if len(r.report.Findings) > 0 {
			affected++
		}
	}
	checked := phrase.Count(len(s.Repositories)-failed, "folders")
	text := fmt.Sprintf("%s in %d of %s.", phrase.Count(findings, "findings"), affected, checked)
	if findings == 0 {
		text = "No findings in " + checked + "."
	}
	if failed > 0 {
		text += fmt.Sprintf(" %d more could not be checked.", failed)
	}
	if len(differences) > 0 {
		text += " They differ from each other on " + phrase.Count(len(differences), "rules") + "."
	}
	return text
}
