package main

import (
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"twins/intent"
	"twins/internal/check"
	"twins/internal/facts"
	"twins/internal/report"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/match"
)

// parsePlace reads FILE:LINE.
func parsePlace(name string) (intent.Place, bool) {
	colon := strings.LastIndexByte(name, ':')
	line, err := strconv.Atoi(name[colon+1:])
	return intent.Place{Path: name[:max(colon, 0)], Line: line}, colon > 0 && err == nil
}

// locate finds a file by its path from the working directory, or else as a finding gives it.
func locate(files *source.Files, name string) (string, bool) {
	names := []string{filepath.ToSlash(filepath.Clean(name))}
	if absolute, err := filepath.Abs(name); err == nil {
		dir, _ := filepath.EvalSymlinks(filepath.Dir(absolute)) // a missing folder leads to no file
		if relative, err := filepath.Rel(files.Root(), filepath.Join(dir, filepath.Base(absolute))); err == nil {
			names = slices.Insert(names, 0, filepath.ToSlash(relative))
		}
	}
	at := slices.IndexFunc(names, files.Exists)
	return names[max(at, 0)], at >= 0
}

func explainLine(place intent.Place, outcome *check.Outcome) (string, error) {
	read := outcome.Files.Opened()
	text, err := outcome.Files.Read(place.Path)
	if err != nil {
		return "", fmt.Errorf("reading %s: %w", place.Path, err)
	}
	lines := slices.Collect(strings.Lines(text))
	if place.Line < 1 || place.Line > len(lines) {
		return "", fmt.Errorf("%s has no line %d", place.Path, place.Line)
	}
	place.Start = len(strings.Join(lines[:place.Line-1], ""))
	place.End = place.Start + len(lines[place.Line-1])

	line := report.Line{Place: place, Otherwise: "states no rule that twins knows"}
	if !slices.Contains(read, place.Path) {
		line.Otherwise = "lies in a file in which twins looks for no rules"
	}
	for _, doc := range facts.All[*facts.Document](outcome.Facts) {
		if doc.Path == place.Path || slices.Contains(doc.Aliases, place.Path) {
			place.Path = doc.Path
			line.Remarks = remarksOn(doc, place.Span)
		}
	}
	line.Statements = match.Explain(outcome.Stated, place.Path, place.Line)
	line.Findings = xslices.Filter(outcome.Findings, func(finding intent.Finding) bool {
		return slices.ContainsFunc(finding.Places, func(cited intent.Citation) bool {
			return cited.Place.Path == place.Path && cited.Place.Line <= place.Line && place.Line <= cited.Place.EndLine
		})
	})
	return line.Explain(outcome.Files), nil
}

func remarksOn(doc *facts.Document, line intent.Span) []facts.Remark {
	remarks := xslices.Without(doc.Remarks, func(remark facts.Remark) bool { return remark.End <= line.Start || line.End <= remark.Start })
	return xslices.Distinct(remarks, func(remark facts.Remark) string { return string(remark.Topic) + remark.Why.String() })
}
