package match_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/match"
	"twins/normalize"
)

func advice(path string, value normalize.Value) intent.Record {
	return intent.Record{Topic: "commit.types", Value: value, Place: intent.Place{Path: path, Line: 1, EndLine: 1}, Layer: intent.Prose}
}

func linter(value normalize.Value) intent.Record {
	record := advice("commitlint.config.js", value)
	record.Layer, record.Tool, record.Strength = intent.Config, "commitlint", intent.Blocks
	return record
}

func personal(value normalize.Value) intent.Record {
	record := advice("~/.claude/CLAUDE.md", value)
	record.Owner = intent.User
	return record
}

func in(dir string, record intent.Record) intent.Record {
	record.Scope.Dir = dir
	return record
}

func afflicted(record intent.Record, kind intent.Kind, topic intent.Topic) intent.Record {
	record.Faults = []intent.Fault{{Kind: kind, Topic: topic, Minor: true, Reasons: []intent.Reason{{Place: record.Place}}}}
	return record
}

var (
	narrow = normalize.Closed("feat", "fix")
	wide   = normalize.Closed("feat", "fix", "wip")
	wider  = normalize.Closed("feat", "fix", "wip", "deps")
)

func TestKinds(t *testing.T) {
	conflict, drift := []intent.Kind{intent.Conflict}, []intent.Kind{intent.Drift}
	for name, test := range map[string]struct {
		records []intent.Record
		want    []intent.Kind
	}{
		"agreement":                  {[]intent.Record{advice("a", wide), linter(wide)}, nil},
		"offered and refused":        {[]intent.Record{advice("a", wide), linter(narrow)}, conflict},
		"accepted and not offered":   {[]intent.Record{advice("a", narrow), linter(wide)}, drift},
		"three layers, one finding":  {[]intent.Record{advice("a", wide), advice("b", wider), linter(narrow)}, conflict},
		"choices":                    {[]intent.Record{advice("a", normalize.Choice("x")), advice("b", normalize.Choice("y"))}, conflict},
		"dead linter":                {[]intent.Record{advice("a", wide), afflicted(linter(narrow), intent.Dead, "hook")}, drift},
		"linter not installed here":  {[]intent.Record{advice("a", wide), afflicted(linter(narrow), intent.Dead, "install")}, conflict},
		"shadowed linter":            {[]intent.Record{advice("a", wide), afflicted(linter(narrow), intent.Shadowed, "config")}, nil},
		"sibling folders":            {[]intent.Record{in("web", advice("a", wide)), in("api", advice("b", narrow))}, nil},
		"one statement, two folders": {[]intent.Record{in("web", advice("a", wide)), in("api", advice("a", wide)), in("web", advice("b", narrow)), in("api", advice("c", narrow))}, drift},
		"project overrides user":     {[]intent.Record{personal(wide), advice("a", narrow)}, nil},
		"user's rule can be obeyed":  {[]intent.Record{personal(narrow), linter(wide)}, nil},
		"user's rule is refused":     {[]intent.Record{personal(wide), linter(narrow)}, conflict},
	} {
		t.Run(name, func(t *testing.T) {
			var kinds []intent.Kind
			for _, finding := range match.Findings(test.records) {
				kinds = append(kinds, finding.Kind)
			}
			assert.Equal(t, test.want, kinds)
		})
	}
}

func only(t *testing.T, findings []intent.Finding) intent.Finding {
	t.Helper()
	require.Len(t, findings, 1)
	return findings[0]
}

func TestOverrideIsANote(t *testing.T) {
	finding := only(t, match.Audit([]intent.Record{personal(wide), advice("a", narrow)}))
	assert.Equal(t, intent.Note, finding.Severity)
}

func TestFindingNamesThePlaceToChangeAndAWitness(t *testing.T) {
	finding := only(t, match.Findings([]intent.Record{linter(narrow), advice("CLAUDE.md", wide)}))
	assert.Equal(t, "CLAUDE.md", finding.Places[0].Place.Path)
	assert.Equal(t, "wip: example", finding.Witness)
	assert.Equal(t, "CLAUDE.md offers wip, and commitlint refuses it.", finding.Detail)
}

func TestKeysSurviveMovesAndShrinkWithTheDifference(t *testing.T) {
	before := only(t, match.Findings([]intent.Record{advice("a", wider), linter(narrow)}))

	moved := advice("a", wider)
	moved.Place.Line = 40
	assert.Equal(t, before.ID(), only(t, match.Findings([]intent.Record{moved, linter(narrow)})).ID())
	assert.Equal(t, before.Keys, only(t, match.Findings([]intent.Record{advice("renamed", wider), linter(narrow)})).Keys)

	narrowed := only(t, match.Findings([]intent.Record{advice("a", wide), linter(narrow)}))
	assert.Subset(t, before.Keys, narrowed.Keys)
	assert.Len(t, narrowed.Keys, len(before.Keys)-1)
}

func TestAVersionThatIsOnlyTestedIsNotCitedWithAPin(t *testing.T) {
	t.Parallel()
	twenty, _ := normalize.Pin("20")
	later, _ := normalize.Pin("22")
	findings := match.Findings([]intent.Record{advice("a", twenty.As(normalize.Tested)), advice("b", twenty), advice("c", later)})
	require.Len(t, findings, 1)
	var cited []string
	for _, place := range findings[0].Places {
		cited = append(cited, place.Place.Path)
	}
	assert.ElementsMatch(t, []string{"b", "c"}, cited)
}
