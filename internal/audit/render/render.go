// Package render prints an audit. Each format has a file of its own, and all share the sentences of words.go.
package render

import (
	"io"
	"slices"

	"twins/internal/audit"
	"twins/internal/report"
)

// HTML is the format that only an audit has.
const HTML report.Format = "html"

// Formats returns the names of all formats.
func Formats() []string { return slices.Concat(report.Formats(), []string{string(HTML)}) }

// Write renders an audit. The formats that are made for other tools hold only its findings.
func Write(w io.Writer, format report.Format, a *audit.Audit) error {
	switch format {
	case report.Text:
		return writeText(w, a)
	case report.JSON:
		return report.EncodeJSON(w, struct {
			report.JSONReport
			*audit.Audit
		}{report.JSONOf(a.Report.Redacted()), a})
	case report.Markdown:
		return writeMarkdown(w, a)
	case HTML:
		return writeHTML(w, a)
	}
	return format.Write(w, a.Report)
}
