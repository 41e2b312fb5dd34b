// Package items says what counts as a rule line and whose a file is, for all parts of the audit alike.
package items

import (
	"slices"
	"strings"
	"unicode"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/syntax/markup"
)

// RuleDocuments returns the files that are written for agents.
func RuleDocuments(found *facts.Set) []*facts.Document {
	return slices.DeleteFunc(facts.All[*facts.Document](found), func(doc *facts.Document) bool {
		return doc.Role != facts.AgentRules && !doc.Role.ForOneTask()
	})
}

// RuleLines returns the lines that say something, trimmed: no frontmatter, heading, fence or mere punctuation.
func RuleLines(text string) []string {
	var lines []string
	for line := range strings.Lines(text[markup.New(text, markup.Markdown).Frontmatter.End:]) {
		line = strings.TrimSpace(line)
		if !strings.HasPrefix(line, "#") && !strings.HasPrefix(line, "```") && strings.ContainsFunc(line, unicode.IsLetter) {
			lines = append(lines, line)
		}
	}
	return lines
}

// OwnerOf tells a file that one person has set up from one that comes with the repository.
func OwnerOf(files *source.Files, name string) intent.Owner {
	if files.Personal(name) || files.AgentFolder() != "" {
		return intent.User
	}
	return intent.Repository
}
