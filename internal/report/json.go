package report

import (
	"io"

	"twins/intent"
	"twins/internal/support/xslices"
	"twins/internal/topics"
)

// jsonVersion changes only if a field changes its meaning or goes away.
const jsonVersion = 1

// A JSONReport is the document that schema/report.schema.json describes.
type JSONReport struct {
	Version   int           `json:"version"`
	Directory string        `json:"directory,omitempty"`
	Error     string        `json:"error,omitempty"`
	Findings  []jsonFinding `json:"findings"`
	Read      []string      `json:"read"`
	Skipped   []jsonSkip    `json:"skipped"`
	Functions *Functions    `json:"functions,omitempty"`
}

type jsonFinding struct {
	ID       string       `json:"id"`
	Kind     intent.Kind  `json:"kind"`
	Severity string       `json:"severity"`
	Topic    intent.Topic `json:"topic"`
	Message  string       `json:"message"`
	Witness  string       `json:"witness"`
	Help     string       `json:"help"`
	Places   []jsonPlace  `json:"places"`
	// ModelJudged is only written where it is true.
	ModelJudged bool `json:"model_judged,omitempty"`
}

type jsonPlace struct {
	Path    string       `json:"path"`
	Line    int          `json:"line"`
	EndLine int          `json:"end_line"`
	Layer   intent.Layer `json:"layer"`
	Value   []string     `json:"value"`
	Note    string       `json:"note"`
}

type jsonSkip struct {
	Path   string `json:"path"`
	Line   int    `json:"line,omitempty"`
	Reason string `json:"reason"`
}

func writeJSON(w io.Writer, report Report) error { return EncodeJSON(w, JSONOf(report)) }

func writeJSONLine(w io.Writer, report Report) error { return encode(w, JSONOf(report), "") }

// JSONOf returns the document for a [Report.Redacted] report.
func JSONOf(report Report) JSONReport {
	return JSONReport{
		Version:   jsonVersion,
		Directory: report.Directory,
		Error:     report.Failure,
		Functions: report.Functions,
		Findings:  xslices.Map(report.Findings, newJSONFinding),
		Read:      append([]string{}, report.Read...),
		Skipped:   xslices.Map(report.Skipped, func(s intent.Skip) jsonSkip { return jsonSkip{s.Path, s.Line, s.Reason} }),
	}
}

func newJSONFinding(f intent.Finding) jsonFinding {
	return jsonFinding{
		ID: f.ID(), Kind: f.Kind, Severity: f.Severity.String(), Topic: f.Topic,
		Message: f.Message(), Witness: f.Witness, Help: f.Help, Places: xslices.Map(f.Places, newJSONPlace),
		ModelJudged: f.Topic == topics.Model.Name,
	}
}

func newJSONPlace(c intent.Citation) jsonPlace {
	place := jsonPlace{
		Path: c.Place.Path, Line: c.Place.Line, EndLine: lastLine(c.Place),
		Layer: c.Layer, Value: []string{}, Note: c.Note,
	}
	if c.Value != nil {
		place.Value = append(place.Value, c.Value.Parts()...)
	}
	return place
}
