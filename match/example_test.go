package match_test

import (
	"fmt"

	"twins/intent"
	"twins/match"
	"twins/normalize"
)

func ExampleFindings() {
	records := []intent.Record{{
		Topic: "commit.types", Value: normalize.Closed("feat", "fix", "wip"),
		Place: intent.Place{Path: "CLAUDE.md", Line: 4}, Layer: intent.Prose,
	}, {
		Topic: "commit.types", Value: normalize.Closed("feat", "fix"),
		Place: intent.Place{Path: ".commitlintrc", Line: 2}, Layer: intent.Config,
		Tool: "commitlint", Strength: intent.Blocks,
	}}
	for _, finding := range match.Findings(records) {
		fmt.Println(finding.Kind, finding.Places[0].Place, finding.Witness)
	}
	// Output: conflict CLAUDE.md:4 wip: example
}
