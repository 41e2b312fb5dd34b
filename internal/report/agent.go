package report

import (
	"twins/intent"
	"twins/internal/secret"
)

// Describe renders findings for an agent: as text, without colour, secrets or a summary.
func Describe(findings ...intent.Finding) string {
	var page textPage
	for _, finding := range findings {
		page.finding(finding)
	}
	return secret.Redact(page.String())
}

// Regressions tells an agent what its change has started and broken. It returns "" if there is neither.
func Regressions(started []intent.Finding, broken []intent.Skip) string {
	text := ""
	if len(started) > 0 {
		text = "The change makes rules differ, or keeps them from taking effect:\n\n" + Describe(started...)
	}
	if len(broken) > 0 {
		text += "The change leaves files that can no longer be read:\n\n"
	}
	for _, skip := range broken {
		text += "- " + secret.Redact(Plain(skip.String())) + "\n"
	}
	return text
}
