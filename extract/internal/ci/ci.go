// Package ci reads the jobs and steps of GitHub Actions and GitLab CI.
package ci

import (
	"twins/extract/internal/reader"
	"twins/internal/facts"
	"twins/internal/source"
)

// Limits on what one pipeline may cost.
const (
	// maxDepth bounds nested actions, includes, extends and variables.
	maxDepth = 5
	maxSteps = 500
	// maxVariants bounds the values that a matrix gives to one text.
	maxVariants = 16
)

// Readers lists the formats.
func Readers() []reader.Reader {
	return []reader.Reader{
		{Name: string(facts.GitHubActions), Files: []string{".github/workflows/*.{yml,yaml}"}, Read: readWorkflow},
		{Name: string(facts.GitLabCI), Files: []string{".gitlab-ci.yml"}, Read: readGitLab},
		{Name: "required checks", Files: []string{".github/settings.{yml,yaml}", ".asf.yaml", ".github/rulesets/*.json"}, Read: readRequiredChecks},
	}
}

// openExisting is for references whose target may be made while the pipeline runs, or lie out of reach.
func openExisting(files *source.Files, path string) (*source.File, bool) {
	if !files.Exists(path) {
		return nil, false
	}
	return files.Open(path)
}
