package prose

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/facts"
	"twins/internal/source/sourcetest"
	"twins/internal/statement"
	"twins/internal/support/testenv"
)

// framings holds the ways to put a rule, each with what keeps it from binding.
var framings = map[string]string{
	"Since CI checks it, RULE.":    "",
	"**Important:** RULE.":         "",
	"Previously, RULE.":            string(statement.Past),
	"## Deprecated rules\n\nRULE.": string(statement.Past),
	"TODO: RULE.":                  string(statement.Planned),
	"## Roadmap\n\nRULE.":          string(statement.Planned),
	"~~RULE.~~":                    string(statement.Struck),
	"<!-- RULE. -->":               string(statement.Commented),
	"Is it true that RULE?":        string(statement.Question),
	"## Bad example\n\nRULE.":      string(statement.Counterexample),
	"In your own project, RULE.":   string(statement.ProductUsers),
}

// A topic joins this table by its line in topicReaders.
func TestEveryTopicInEveryFraming(t *testing.T) {
	t.Parallel()
	for _, topic := range topicReaders {
		read := func(framing string) (values []string, remarks []facts.Remark) {
			text := strings.Replace(framing, "RULE", topic.pattern.Sample, 1)
			doc := documents(sourcetest.Files(t, "-- repo/CLAUDE.md --\n# Rules\n\n"+text+"\n"))[0]
			var found facts.Set
			topic.read(doc, &found)
			return valuesOf(&found), doc.Remarks
		}
		plain, _ := read("RULE.")
		require.NotEmpty(t, plain, "the sample of %s states nothing", topic.pattern.Topic)
		for framing, objection := range framings {
			values, remarks := read(framing)
			if objection == "" || slices.Contains(topic.pattern.Mentions, statement.Mention(objection)) {
				assert.Equal(t, plain, values, "%s in %q", topic.pattern.Topic, framing)
				continue
			}
			assert.Empty(t, values, "%s in %q", topic.pattern.Topic, framing)
			for _, remark := range remarks {
				assert.Equal(t, objection, remark.Why.Shows, "%s in %q", topic.pattern.Topic, framing)
			}
		}
	}
}

// valuesOf returns the values of records, those of claims with their roles, and the types of other facts.
func valuesOf(found *facts.Set) []string {
	var values []string
	for _, record := range found.Records {
		values = append(values, record.Value.String())
	}
	for _, fact := range facts.All[facts.Fact](found) {
		if claim, ok := fact.(*facts.Claim); ok {
			values = append(values, fmt.Sprintf("%#v", claim.Value))
		} else {
			values = append(values, fmt.Sprintf("%T", fact))
		}
	}
	return values
}

func TestManualListsTheFramings(t *testing.T) {
	var table strings.Builder
	table.WriteString("| Text | Why it is no rule |\n|---|---|\n")
	for _, framing := range slices.Sorted(maps.Keys(framings)) {
		if objection := framings[framing]; objection != "" {
			text := strings.NewReplacer("RULE", "we use tabs", "\n\n", "`, and below it `").Replace(framing)
			fmt.Fprintf(&table, "| `%s` | %s |\n", text, objection)
		}
	}
	testenv.Generated(t, "../../../docs/findings.md", "framings", table.String())
}
