package report

import (
	"cmp"
	"fmt"
	"io"
	"net/url"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
	"twins/internal/topics"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// sourceRoot names the top of the repository.
const sourceRoot = "%SRCROOT%"

func writeSARIF(w io.Writer, report Report) error { return writeSARIFRuns(w, sarifRunOf(report)) }

func writeSARIFRuns(w io.Writer, runs ...sarifRun) error {
	return EncodeJSON(w, sarifLog{sarifSchema, "2.1.0", runs})
}

func sarifRunOf(report Report) sarifRun {
	invocation := sarifInvocation{Successful: report.Failure == "", Notifications: xslices.Map(report.Skipped, sarifNotificationOf)}
	if report.Failure != "" {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{Level: intent.Error.String(), Message: sarifText(Plain(report.Failure))})
	}
	run := sarifRun{
		Tool:        sarifTool{sarifDriver{Name: toolName, Version: report.Version, Rules: []sarifRule{}}},
		Invocations: []sarifInvocation{invocation},
		Results:     []sarifResult{},
	}
	lines := sarifLines{report, map[string]fileLines{}}
	for _, c := range commentsOf(report) {
		run.add(sarifRuleOf(c), sarifResultOf(c, lines, report.suggestions(c.Finding)))
	}
	return run
}

func (r *sarifRun) add(rule sarifRule, result sarifResult) {
	driver := &r.Tool.Driver
	result.RuleID, result.RuleIndex = rule.ID, slices.IndexFunc(driver.Rules, func(known sarifRule) bool { return known.ID == rule.ID })
	if result.RuleIndex < 0 {
		result.RuleIndex, driver.Rules = len(driver.Rules), append(driver.Rules, rule)
	}
	r.Results = append(r.Results, result)
}

func sarifRuleOf(c comment) sarifRule {
	topic := topics.Of(c.Topic)
	explanation := string(c.Kind)
	for _, kind := range topics.Kinds {
		if kind.Name == c.Kind {
			explanation = kind.Explanation
		}
	}
	return sarifRule{
		ID:       c.rule,
		Short:    sarifText(string(c.Kind) + ": " + Plain(topic.Title)),
		Full:     sarifText(explanation),
		Help:     sarifText(strings.TrimSpace(explanation + "\n\n" + topic.Explanation)),
		Defaults: sarifConfiguration{c.Kind.Severity().String()},
	}
}

func sarifResultOf(c comment, lines sarifLines, suggestions []suggestion) sarifResult {
	// GitHub shows a related location only where the message links to it.
	link := func(place intent.Place) string {
		isThere := func(cited intent.Citation) bool {
			return cited.Place.Path == place.Path && cited.Place.Line == max(1, place.Line)
		}
		return sarifLink(place.String(), slices.IndexFunc(c.related, isThere)+1)
	}
	result := sarifResult{
		Level:        c.Severity.String(), // SARIF has the same three words
		Message:      sarifLinked(strings.Join(c.lines(func(text string) string { return withoutLinks(Plain(text)) }, link), "\n"), markdownBody(c.Finding)),
		Locations:    []sarifLocation{lines.location(c.at)},
		Fingerprints: sarifFingerprints{c.fingerprint, lines.hash(c.at)},
	}
	for i, cited := range c.related {
		location, says := lines.location(cited.Place), cmp.Or(stance(cited), string(cited.Layer))
		location.ID, location.Message = i+1, sarifRichText(Plain(says), Inline(says))
		result.Related = append(result.Related, location)
	}
	if len(suggestions) > 0 {
		result.Fixes = []sarifFix{{sarifText("Make the change that twins fix makes"), xslices.Map(suggestions, sarifChangeOf)}}
	}
	return result
}

func sarifChangeOf(s suggestion) sarifChange {
	return sarifChange{sarifArtifactOf(s.path), []sarifReplacement{{sarifRegion{StartLine: s.line, EndLine: s.endLine}, sarifContent{s.text}}}}
}

func sarifNotificationOf(skip intent.Skip) sarifNotification {
	level := intent.Note
	if skip.Broken {
		level = intent.Warning
	}
	place := intent.Place{Path: skip.Path, Line: skip.Line}
	return sarifNotification{level.String(), sarifText(Plain(skip.Reason)), []sarifLocation{sarifLocationOf(place)}}
}

func sarifLocationOf(place intent.Place) sarifLocation {
	return sarifLocation{Physical: sarifPhysical{sarifArtifactOf(place.Path), sarifRegion{StartLine: place.Line, EndLine: lastLine(place)}}}
}

// sarifArtifactOf names its bases without saying where they lie, so that the log is the same on every machine.
func sarifArtifactOf(path string) sarifArtifact {
	switch {
	case source.InHome(path):
		return sarifArtifact{(&url.URL{Path: strings.TrimPrefix(path[1:], "/")}).String(), "HOME"}
	case source.IsAbs(path):
		return sarifArtifact{URI: (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String()}
	default:
		return sarifArtifact{(&url.URL{Path: path}).String(), sourceRoot}
	}
}

var sarifPlaceholder = xstrings.LazyRegexp(`\{\d+\}`)

func sarifText(text string) sarifMessage { return sarifRichText(text, "") }

// sarifRichText escapes what a viewer would take for a link or a placeholder. Other brackets
// and braces stay, since many viewers do not undo the escapes.
func sarifRichText(text, markdown string) sarifMessage {
	return sarifLinked(withoutLinks(text), markdown)
}

// sarifLinked is for a text whose links are meant.
func sarifLinked(text, markdown string) sarifMessage {
	return sarifMessage{sarifPlaceholder().ReplaceAllString(text, "{$0}"), sarifPlaceholder().ReplaceAllString(markdown, "{$0}")}
}

func withoutLinks(text string) string {
	if strings.Contains(text, "](") {
		return escapeBrackets(text)
	}
	return text
}

func escapeBrackets(text string) string {
	return strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
}

// sarifLink returns a link to a related location, or the mere text for the id 0.
func sarifLink(text string, id int) string {
	if id == 0 {
		return withoutLinks(Plain(text))
	}
	return fmt.Sprintf("[%s](%d)", escapeBrackets(Plain(text)), id)
}
