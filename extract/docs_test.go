package extract

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"twins/extract/internal/prose"
	"twins/internal/support/testenv"
	"twins/internal/topics"
)

const topicsPage = "../docs/topics.md"

func TestManualListsTheTopics(t *testing.T) {
	var table strings.Builder
	table.WriteString("| Topic | What is compared |\n|---|---|\n")
	for _, topic := range topics.All() {
		fmt.Fprintf(&table, "| `%s` | %s |\n", topic.Name, topic.Explanation)
	}
	testenv.Generated(t, topicsPage, "topics", table.String())
}

func TestManualListsTheRuleFiles(t *testing.T) {
	var rows fileTable
	for agent, pattern := range prose.RuleFiles() {
		rows.add(agent, pattern)
	}
	testenv.Generated(t, topicsPage, "rule files", rows.markdown("Agent"))
}

func TestManualListsTheFormats(t *testing.T) {
	var rows fileTable
	for _, format := range readers() {
		rows.add(format.Name, format.Files...)
	}
	testenv.Generated(t, topicsPage, "formats", rows.markdown("Format"))
}

type fileRow struct {
	name     string
	patterns []string
}

type fileTable []*fileRow

func (rows *fileTable) add(name string, patterns ...string) {
	for _, pattern := range patterns {
		i := slices.IndexFunc(*rows, func(row *fileRow) bool { return row.name == name })
		if i < 0 {
			i, *rows = len(*rows), append(*rows, &fileRow{name: name})
		}
		if row, shown := (*rows)[i], strings.TrimPrefix(pattern, "**/"); !slices.Contains(row.patterns, shown) {
			row.patterns = append(row.patterns, shown)
		}
	}
}

func (rows fileTable) markdown(subject string) string {
	var table strings.Builder
	fmt.Fprintf(&table, "| %s | Files |\n|---|---|\n", subject)
	for _, row := range rows {
		fmt.Fprintf(&table, "| %s | `%s` |\n", row.name, strings.Join(row.patterns, "`, `"))
	}
	return table.String()
}
