package commits

import (
	"slices"

	"twins/extract/internal/resolve/pass"
	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/topics"
)

// SubjectLimits settles what prose means by "subject". It is mostly the whole first line, but where a
// checker puts the same limit on the text after the type and scope, the prose describes that.
var SubjectLimits = pass.Pass{Name: "subject limits", Needs: pass.CheckerRules, Amends: true, Run: func(_ *source.Files, found *facts.Set, _ pass.Options) {
	var checked []string
	for _, record := range found.Records {
		if record.Topic == topics.CommitHeaderLength.Name && record.Facet == topics.SubjectOnly && record.Value != nil {
			checked = append(checked, record.Value.Parts()...)
		}
	}
	for i := range found.Records {
		if record := &found.Records[i]; isWrittenLimit(record) && slices.Contains(checked, record.Value.Parts()[0]) {
			record.Facet = topics.SubjectOnly
		}
	}
}}

func isWrittenLimit(record *intent.Record) bool {
	return record.Topic == topics.CommitHeaderLength.Name && record.Value != nil && (record.Layer == intent.Prose || record.Layer == intent.CommitTemplate)
}
