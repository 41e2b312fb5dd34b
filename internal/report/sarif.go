package report

import (
	"cmp"
	"io"
	"net/url"
	"regexp"
	"slices"
	"strings"
	"sync"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/support/xslices"
	"twins/internal/topics"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

func writeSARIF(w io.Writer, report Report) error {
	driver := sarifDriver{Name: toolName, Version: report.Version, Rules: []sarifRule{}}
	results := xslices.Map(commentsOf(report), func(c comment) sarifResult {
		result := sarifResultOf(c, report.suggestions(c.Finding))
		result.RuleIndex = slices.IndexFunc(driver.Rules, func(rule sarifRule) bool { return rule.ID == c.rule })
		if result.RuleIndex < 0 {
			result.RuleIndex, driver.Rules = len(driver.Rules), append(driver.Rules, sarifRuleOf(c))
		}
		return result
	})
	invocation := sarifInvocation{Successful: true, Notifications: xslices.Map(report.Skipped, sarifNotificationOf)}
	return EncodeJSON(w, sarifLog{sarifSchema, "2.1.0", []sarifRun{{sarifTool{driver}, []sarifInvocation{invocation}, results}}})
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

func sarifResultOf(c comment, suggestions []suggestion) sarifResult {
	result := sarifResult{
		RuleID:       c.rule,
		Level:        c.Severity.String(), // SARIF has the same three words
		Message:      sarifRichText(strings.Join(c.plainLines(), "\n"), markdownBody(c.Finding)),
		Locations:    []sarifLocation{sarifLocationOf(c.at)},
		Fingerprints: sarifFingerprints{c.fingerprint},
	}
	for i, cited := range c.related {
		location, says := sarifLocationOf(cited.Place), cmp.Or(stance(cited), string(cited.Layer))
		location.ID, location.Message = i+1, sarifRichText(Plain(says), Inline(says))
		result.Related = append(result.Related, location)
	}
	if len(suggestions) > 0 {
		result.Fixes = []sarifFix{{sarifText("Make the change that twins fix makes"), xslices.Map(suggestions, sarifChangeOf)}}
	}
	return result
}

func sarifChangeOf(s suggestion) sarifChange {
	return sarifChange{sarifArtifactOf(s.path), []sarifReplacement{{sarifRegion{s.line, s.endLine}, sarifContent{s.text}}}}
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
	return sarifLocation{Physical: sarifPhysical{sarifArtifactOf(place.Path), sarifRegion{place.Line, lastLine(place)}}}
}

// sarifArtifactOf names its bases without saying where they lie, so that the log is the same on every machine.
func sarifArtifactOf(path string) sarifArtifact {
	switch {
	case source.InHome(path):
		return sarifArtifact{(&url.URL{Path: strings.TrimPrefix(path[1:], "/")}).String(), "HOME"}
	case source.IsAbs(path):
		return sarifArtifact{URI: (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(path, "/")}).String()}
	default:
		return sarifArtifact{(&url.URL{Path: path}).String(), "%SRCROOT%"}
	}
}

var sarifPlaceholder = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\{\d+\}`) })

func sarifText(text string) sarifMessage { return sarifRichText(text, "") }

// sarifRichText escapes what a viewer would take for a link or a placeholder. Other brackets
// and braces stay, since many viewers do not undo the escapes.
func sarifRichText(text, markdown string) sarifMessage {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return sarifMessage{sarifPlaceholder().ReplaceAllString(text, "{$0}"), sarifPlaceholder().ReplaceAllString(markdown, "{$0}")}
}
