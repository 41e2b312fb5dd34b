package report

import (
	"io"
	"strings"

	"twins/intent"
	"twins/internal/support/xslices"
)

// A gitlabIssue is one entry of a GitLab Code Quality report.
type gitlabIssue struct {
	Description string         `json:"description"`
	CheckName   string         `json:"check_name"`
	Fingerprint string         `json:"fingerprint"`
	Severity    string         `json:"severity"`
	Location    gitlabLocation `json:"location"`
}

type gitlabLocation struct {
	Path  string      `json:"path"`
	Lines gitlabLines `json:"lines"`
}

type gitlabLines struct {
	Begin int `json:"begin"`
	End   int `json:"end"`
}

func writeGitLab(w io.Writer, report Report) error {
	return EncodeJSON(w, xslices.Map(commentsOf(report), func(c comment) gitlabIssue {
		return gitlabIssue{
			Description: strings.Join(c.plainLines(), " · "), // shown as one line of plain text
			CheckName:   c.rule,
			Fingerprint: c.fingerprint,
			Severity:    [...]string{intent.Note: "info", intent.Warning: "minor", intent.Error: "major"}[c.Severity],
			Location:    gitlabLocation{c.at.Path, gitlabLines{c.at.Line, c.at.EndLine}},
		}
	}))
}
