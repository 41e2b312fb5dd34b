// Package match turns records into findings. It touches no file.
package match

import (
	"cmp"
	"slices"

	"twins/intent"
)

// A matcher finds one class of finding among all records.
type matcher func(records []intent.Record) []intent.Finding

var (
	// checks can give errors and warnings.
	checks = []matcher{
		faults,
		divergences,
		commandClashes,
	}
	// remarks only ever give notes.
	remarks = []matcher{bypasses, unguarded}
)

// Findings returns the errors and warnings, the gravest first.
func Findings(records []intent.Record) []intent.Finding {
	return slices.DeleteFunc(run(records, checks), func(finding intent.Finding) bool {
		return finding.Severity == intent.Note
	})
}

// Audit is like [Findings] with the notes as well, which take longer to work out.
func Audit(records []intent.Record) []intent.Finding {
	return run(records, slices.Concat(checks, remarks))
}

func run(records []intent.Record, matchers []matcher) []intent.Finding {
	records = Counted(records)
	var findings []intent.Finding
	for _, find := range matchers {
		findings = append(findings, find(records)...)
	}
	findings = append(findings, staleMentions(records, findings)...)
	slices.SortStableFunc(findings, func(a, b intent.Finding) int {
		return cmp.Or(
			cmp.Compare(b.Severity, a.Severity),
			cmp.Compare(a.Topic, b.Topic),
			comparePlaces(a.Places[0].Place, b.Places[0].Place),
			cmp.Compare(a.Title, b.Title),
		)
	})
	return findings
}

func comparePlaces(a, b intent.Place) int {
	return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Start, b.Start))
}
