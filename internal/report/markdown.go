package report

import (
	"fmt"
	"io"
	"strings"

	"twins/intent"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
)

const (
	// commentMarker lets a bot find its earlier comment and replace it.
	commentMarker = "<!-- twins -->"
	// longestComment leaves room for a heading within the 65,536 characters of a comment on GitHub.
	longestComment = 60_000
)

// writeMarkdown prints one comment for a pull request.
func writeMarkdown(w io.Writer, report Report) error {
	var page strings.Builder
	fmt.Fprintf(&page, "%s\n## %s\n\n%s\n", commentMarker, toolName, Inline(summary(report)))
	for i, finding := range report.Findings {
		section := "\n" + MarkdownFinding(finding)
		if page.Len()+len(section) > longestComment {
			fmt.Fprintf(&page, "\nThis comment has no room for %s; `twins check` lists all.\n", phrase.Count(len(report.Findings)-i, "more findings"))
			break
		}
		page.WriteString(section)
	}
	_, err := io.WriteString(w, ForLog(page.String()))
	return err
}

// MarkdownFinding renders a finding of a [Report.Redacted] report as a section with a third-level heading.
func MarkdownFinding(f intent.Finding) string {
	return fmt.Sprintf("### %s: %s in %s\n\n%s\n", f.Severity, f.Kind, Code(string(f.Topic)), markdownBody(f))
}

// markdownBody lists the places, and uses no table, since renderers disagree on how a cell escapes a bar.
func markdownBody(f intent.Finding) string {
	shown := abridge(f.Places)
	items := xslices.Map(shown, func(cited intent.Citation) string {
		return strings.TrimSpace("- " + Code(cited.Place.String()) + " " + Inline(stance(cited)))
	})
	if hidden := len(f.Places) - len(shown); hidden > 0 {
		items = append(items, "- "+morePlaces(hidden))
	}
	blocks := []string{Inline(f.Message()), strings.Join(items, "\n")}
	if f.Witness != "" {
		blocks = append(blocks, "**Witness:** "+Code(f.Witness))
	}
	if f.Help != "" {
		blocks = append(blocks, "**Help:** "+Inline(f.Help))
	}
	return strings.Join(blocks, "\n\n")
}
