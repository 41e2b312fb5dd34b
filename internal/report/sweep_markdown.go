package report

import (
	"fmt"
	"io"
	"strings"

	"twins/internal/support/phrase"
)

func writeSweepMarkdown(w io.Writer, sweep Sweep) error {
	var page strings.Builder
	differences := sweep.differences()
	fmt.Fprintf(&page, "# %s\n\n%s\n", toolName, sweep.summary(differences))
	troubled, clean := sweep.split()
	for _, r := range troubled {
		fmt.Fprintf(&page, "\n## %s\n\n%s\n", Code(r.report.Directory), Inline(r.outcome()))
		for _, line := range r.badInput() {
			page.WriteString("\n" + Inline(line) + "\n")
		}
		for _, finding := range r.report.Findings {
			page.WriteString("\n" + MarkdownFinding(finding))
		}
	}
	if len(clean) > 0 {
		page.WriteString("\n## Without findings\n\n")
	}
	for _, r := range clean {
		fmt.Fprintf(&page, "- %s: %s\n", Code(r.report.Directory), Inline(r.outcome()))
	}
	if len(differences) > 0 {
		page.WriteString("\n## Where the repositories differ\n")
	}
	for _, d := range differences {
		fmt.Fprintf(&page, "\n### %s (%s)\n\n", Inline(d.title()), Code(string(d.topic)))
		for _, camp := range d.camps {
			fmt.Fprintf(&page, "- %s in %s\n", Code(camp[0].shown), phrase.Count(len(camp), "folders"))
			for _, p := range camp {
				fmt.Fprintf(&page, "  - %s, at %s\n", Code(p.directory), Code(p.place.String()))
			}
		}
	}
	_, err := io.WriteString(w, ForLog(page.String()))
	return err
}
