package policy

import (
	"slices"
	"strconv"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
	"twins/internal/topics"
)

// Ignores holds the twins:ignore comments of the files that were read.
type Ignores []directive

// IgnoresOf finds the comments. Call it once the readers are done.
func IgnoresOf(files *source.Files) Ignores {
	var all Ignores
	for _, path := range files.Opened() {
		if file, ok := files.Open(path); ok && !files.Config.Exclude.Match(path) {
			all = append(all, directivesOf(file)...)
		}
	}
	return all
}

// Wordings returns what each comment says, wherever it stands.
func (ignores Ignores) Wordings() []string {
	wordings := make([]string, len(ignores))
	for i, d := range ignores {
		wordings[i] = d.name + " " + d.reason
	}
	return wordings
}

// Paths returns the file of each comment.
func (ignores Ignores) Paths() []string {
	return xslices.Map(ignores, func(d directive) string { return d.place.Path })
}

// Among returns the comments that have one of the wordings. Each wording serves one comment, so a copy is left out.
func (ignores Ignores) Among(wordings []string) Ignores {
	var kept Ignores
	left := slices.Clone(wordings)
	for i, wording := range ignores.Wordings() {
		if at := slices.Index(left, wording); at >= 0 {
			kept, left = append(kept, ignores[i]), slices.Delete(left, at, at+1)
		}
	}
	return kept
}

// Unused returns the comments that speak of none of the findings. One for the model pass keeps its statement from being sent,
// and so never has a finding.
func (ignores Ignores) Unused(findings []intent.Finding) Ignores {
	return xslices.Without(ignores, func(d directive) bool {
		return d.name == string(topics.Model.Name) || slices.ContainsFunc(findings, d.covers)
	})
}

// OnCode returns the comments on the topics of `twins code`.
func (ignores Ignores) OnCode() Ignores {
	return xslices.Filter(ignores, func(d directive) bool { return topics.AboutCode(intent.Key(d.name)) })
}

// Touch reports whether one of the comments stands at a place.
func (ignores Ignores) Touch(place intent.Place) bool {
	return slices.ContainsFunc(ignores, func(d directive) bool { return d.touches(place) })
}

// Withdraw takes the ignored statements out of the comparison, so that their twins are still compared with each other.
func (ignores Ignores) Withdraw(records []intent.Record, findings []intent.Finding) {
	for _, d := range ignores {
		for _, finding := range findings {
			if !d.covers(finding) {
				continue
			}
			for i := range records {
				if r := &records[i]; r.Topic == finding.Topic && d.touches(r.Place) && compares(finding) {
					r.Value, r.Tokens, r.Gate = nil, nil, nil
				}
			}
		}
	}
}

func compares(finding intent.Finding) bool {
	return finding.Kind == intent.Conflict || finding.Kind == intent.Drift || finding.Kind == intent.Stale
}

// Filter drops the findings that a comment speaks of.
func (ignores Ignores) Filter(findings []intent.Finding) []intent.Finding {
	return slices.DeleteFunc(findings, func(finding intent.Finding) bool {
		return slices.ContainsFunc(ignores, func(d directive) bool { return d.covers(finding) })
	})
}

// Faults returns a record for each comment that is malformed or among the unused ones.
func (ignores Ignores) Faults(unused Ignores) []intent.Record {
	known := slices.Concat(topics.Names(), topics.KindNames())
	var records []intent.Record
	for _, d := range ignores {
		subject := marker + " " + d.name
		switch {
		case !slices.Contains(known, d.name):
			records = append(records, idle(subject, "no-topic", d.place, "an ignore comment names no topic",
				strconv.Quote(d.name)+" is no topic or kind", phrase.Suggest(d.name, known)))
		case slices.Contains(unused, d):
			records = append(records, idle(subject, "unused", d.place, "an ignore comment matches nothing",
				"no finding on "+d.name+" cites the statement here",
				"remove the comment, or move it to the line above the one that the finding names"))
		case d.reason == "":
			records = append(records, idle(subject, "no-reason", d.place, "an ignore comment gives no reason",
				"nothing follows "+d.name, "say after the topic why this statement may differ"))
		}
	}
	return records
}
