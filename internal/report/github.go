package report

import (
	"fmt"
	"io"
	"strings"

	"twins/intent"
)

// writeGitHub prints workflow commands, which GitHub Actions shows as annotations.
func writeGitHub(w io.Writer, report Report) error {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	separators := strings.NewReplacer(":", "%3A", ",", "%2C")
	property := func(text string) string { return separators.Replace(data.Replace(Plain(text))) }

	var page strings.Builder
	for _, c := range commentsOf(report) {
		command := [...]string{intent.Note: "notice", intent.Warning: "warning", intent.Error: "error"}[c.Severity]
		fmt.Fprintf(&page, "::%s ", command)
		if reviewable(c.at.Path) {
			fmt.Fprintf(&page, "file=%s,line=%d,endLine=%d,", property(c.at.Path), c.at.Line, c.at.EndLine)
		}
		lines := c.plainLines()
		for _, s := range report.suggestions(c.Finding) {
			lines = append(lines, s.plainLines()...)
		}
		fmt.Fprintf(&page, "title=%s::%s\n", property(toolName+" "+c.rule), data.Replace(ForLog(strings.Join(lines, "\n"))))
	}
	page.WriteString(ForLog(Plain(summary(report)) + "\n"))
	_, err := io.WriteString(w, page.String())
	return err
}
