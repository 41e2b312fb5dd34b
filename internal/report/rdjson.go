package report

import (
	"io"
	"strings"

	"twins/intent"
	"twins/internal/support/xslices"
)

// An rdResult is a DiagnosticResult of the Reviewdog Diagnostic Format.
type rdResult struct {
	Source      rdSource       `json:"source"`
	Diagnostics []rdDiagnostic `json:"diagnostics"`
}

type rdSource struct {
	Name string `json:"name"`
}

type rdDiagnostic struct {
	Message     string         `json:"message"`
	Location    rdLocation     `json:"location"`
	Severity    string         `json:"severity"`
	Code        rdCode         `json:"code"`
	Suggestions []rdSuggestion `json:"suggestions,omitempty"`
	Related     []rdRelated    `json:"related_locations,omitempty"`
}

type rdCode struct {
	Value string `json:"value"`
}

type rdLocation struct {
	Path  string  `json:"path"`
	Range rdRange `json:"range"`
}

// An rdRange without columns covers whole lines.
type rdRange struct {
	Start rdPosition `json:"start"`
	End   rdPosition `json:"end"`
}

type rdPosition struct {
	Line int `json:"line"`
}

type rdSuggestion struct {
	Range rdRange `json:"range"`
	Text  string  `json:"text"`
}

type rdRelated struct {
	Message  string     `json:"message"`
	Location rdLocation `json:"location"`
}

// writeRDJSON writes its messages in Markdown, since reviewdog posts them as they are.
func writeRDJSON(w io.Writer, report Report) error {
	return EncodeJSON(w, rdResult{rdSource{toolName}, xslices.Map(commentsOf(report), func(c comment) rdDiagnostic {
		diagnostic := rdDiagnostic{
			Message:  markdownBody(c.Finding),
			Location: rdLocationOf(c.at),
			Severity: [...]string{intent.Note: "INFO", intent.Warning: "WARNING", intent.Error: "ERROR"}[c.Severity],
			Code:     rdCode{c.rule},
		}
		for _, cited := range abridge(c.related) {
			if linkable(cited.Place.Path) {
				diagnostic.Related = append(diagnostic.Related, rdRelated{Inline(stance(cited)), rdLocationOf(cited.Place)})
			}
		}
		for _, s := range report.suggestions(c.Finding) {
			// A suggestion names no file, and reviewdog moves the comment to its lines.
			if s.path == c.at.Path && (report.Base == "" || s.line <= c.at.EndLine && c.at.Line <= s.endLine) {
				diagnostic.Suggestions = []rdSuggestion{{rdLines(s.line, s.endLine), s.text}}
			} else {
				diagnostic.Message += "\n\n**Fix:** " + Code(s.where()) + " becomes\n\n" + codeBlock(s.text)
			}
		}
		return diagnostic
	})})
}

// linkable guards the links to related locations, into which reviewdog pastes a path unescaped.
func linkable(path string) bool {
	return reviewable(path) && path == Plain(path) && !strings.ContainsAny(path, " <>[]`\\")
}

func rdLocationOf(place intent.Place) rdLocation {
	return rdLocation{place.Path, rdLines(place.Line, place.EndLine)}
}

func rdLines(first, last int) rdRange { return rdRange{rdPosition{first}, rdPosition{last}} }
