// Package report renders findings. Each format has a file of its own.
package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/source"
)

// A Report is the result of one run.
type Report struct {
	Findings []intent.Finding
	// Read holds the paths of the files that were read.
	Read    []string
	Skipped []intent.Skip
	// Known counts the findings that were left out because they are not new.
	Known int
	// Elsewhere counts those that were left out because they cite none of the files that were asked about.
	Elsewhere int
	// Functions is set where Go functions were compared.
	Functions *Functions

	// Files, where it is set, supplies the text for suggestions and for telling secrets.
	Files *source.Files
	// Base is the commit that a change was compared with. Comments then stand at the changed lines.
	Base string
	// Version is that of twins.
	Version string
	// Directory is set in a sweep, and so is Failure where the folder could not be checked.
	Directory, Failure string
}

// Functions counts Go functions by how far they could be compared.
type Functions struct {
	Run           int `json:"run"`
	StructureOnly int `json:"structure_only"`
	Skipped       int `json:"skipped"`
}

// Worst returns the gravest severity among the findings, or false where there are none.
func (r Report) Worst() (intent.Severity, bool) {
	worst := intent.Note
	for _, finding := range r.Findings {
		worst = max(worst, finding.Severity)
	}
	return worst, len(r.Findings) > 0
}

// A Format is a way to render a report.
type Format string

// The formats.
const (
	Text      Format = "text"
	JSON      Format = "json"
	JSONLines Format = "jsonl"
	SARIF     Format = "sarif"
	RDJSON    Format = "rdjson"
	GitHub    Format = "github"
	GitLab    Format = "gitlab"
	Markdown  Format = "markdown"
)

type renderer struct {
	format Format
	write  func(io.Writer, Report) error
}

var renderers = []renderer{
	{Text, writeText},
	{JSON, writeJSON},
	{JSONLines, writeJSONLine},
	{SARIF, writeSARIF},
	{RDJSON, writeRDJSON},
	{GitHub, writeGitHub},
	{GitLab, writeGitLab},
	{Markdown, writeMarkdown},
}

// Formats returns the names of all formats.
func Formats() []string {
	names := make([]string, len(renderers))
	for i, r := range renderers {
		names[i] = string(r.format)
	}
	return names
}

// Write renders the report, without what looks like a secret.
func (f Format) Write(w io.Writer, report Report) error {
	i := slices.IndexFunc(renderers, func(r renderer) bool { return r.format == f })
	if i < 0 {
		return fmt.Errorf("unknown format %q; the formats are %s", f, strings.Join(Formats(), ", "))
	}
	return renderers[i].write(w, report.Redacted())
}
