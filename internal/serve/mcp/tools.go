package mcp

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/check"
	"twins/internal/report"
	"twins/internal/serve"
	"twins/internal/source"
	"twins/internal/support/phrase"
)

type checkQuery struct {
	Files []string `json:"files,omitempty" jsonschema:"only the findings that cite one of these files"`
	Since string   `json:"since,omitempty" jsonschema:"only what has started or widened since this revision; HEAD gives the uncommitted changes"`
}

type explainQuery struct {
	Name string `json:"name" jsonschema:"a finding's id, FILE:LINE, a kind, a topic, or a command line"`
}

type twinsQuery struct {
	File string `json:"file" jsonschema:"the path, from the repository's top or absolute"`
	Line int    `json:"line" jsonschema:"the number of the line, from 1"`
}

// nameIn returns the name, after links, of a file that is given by its name or its absolute path.
func nameIn(files *source.Files, path string) (string, error) {
	name := filepath.ToSlash(filepath.Clean(path))
	if resolved, err := filepath.EvalSymlinks(path); err == nil && filepath.IsAbs(path) {
		name = files.Git().Name(resolved)
	}
	info, exists := files.Stat(name)
	if !exists || info.Dir {
		return "", fmt.Errorf("%s is no file of this repository", path)
	}
	return info.Real, nil
}

func checkTool(q checkQuery) (string, error) {
	verdict, err := check.Check(check.Request{Since: q.Since})
	if err != nil {
		return "", err
	}
	defer verdict.Files.Close()
	names := make([]string, len(q.Files))
	for i, file := range q.Files {
		if names[i], err = nameIn(verdict.Files, file); err != nil {
			return "", err
		}
	}
	if len(names) > 0 {
		verdict.Findings = serve.Citing(verdict.Files, verdict.Findings, names...)
	}
	var text strings.Builder
	for _, finding := range (report.Report{Findings: verdict.Findings, Files: verdict.Files}).Redacted().Findings {
		fmt.Fprintf(&text, "%s\n  id: %s\n\n", strings.TrimSpace(report.Describe(finding)), finding.ID())
	}
	for _, skip := range verdict.Files.Skipped() {
		if skip.Broken {
			fmt.Fprintln(&text, "Not compared:", report.Safe(skip.String()))
		}
	}
	return text.String() + fmt.Sprintf("%s; %d more known from the baseline or the earlier state.\n", phrase.Count(len(verdict.Findings), "findings"), verdict.Known), nil
}

func twinsTool(q twinsQuery) (string, error) {
	verdict, err := check.Check(check.Request{})
	if err != nil {
		return "", err
	}
	defer verdict.Files.Close()
	name, err := nameIn(verdict.Files, q.File)
	if err != nil {
		return "", err
	}
	if text := verdict.Files.Text(name); q.Line < 1 || q.Line > len(slices.Collect(strings.Lines(text))) {
		return "", fmt.Errorf("%s has no line %d", name, q.Line)
	}
	here, twins := serve.TwinsOf(verdict.Outcome, name, q.Line)
	if len(here) == 0 {
		return "twins reads no rule on this line. It may still have twins in other words; rule_stack shows where they could be.\n", nil
	}
	text := "This line:\n" + listOf(here, verdict.Files)
	if len(twins) == 0 {
		return text + "twins knows no other statement of it.\n", nil
	}
	return text + "Its twins:\n" + listOf(twins, verdict.Files), nil
}

func listOf(records []intent.Record, files *source.Files) string {
	var list strings.Builder
	for _, record := range records {
		says := ""
		if record.Value != nil {
			says = fmt.Sprintf(" %s: %s", record.Topic, report.MaskFor([]intent.Citation{{Record: record}}, files)(record.Value.String()))
		}
		list.WriteString("  " + report.Plain(fmt.Sprintf("%s (%s)%s", record.Place, record.Layer, says)) + "\n")
	}
	return list.String()
}
