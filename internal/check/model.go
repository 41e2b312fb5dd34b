package check

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/config/policy"
	"twins/internal/topics"
)

// Admit adds a model's findings with the project's severities, unless the baseline has them. It removes no other finding.
func (v *Verdict) Admit(judged []intent.Finding) {
	for _, finding := range policy.Rate(v.Files.Config, judged) {
		if slices.ContainsFunc(finding.Keys, v.recorded.Covers) {
			v.Known++
		} else {
			v.Findings = append(v.Findings, finding)
		}
	}
	slices.SortStableFunc(v.Findings, func(a, b intent.Finding) int { return int(b.Severity - a.Severity) })
}

// examines reports whether this kind of run looks for the difference.
func (o *Outcome) examines(key intent.Key) bool {
	aboutCode := o.SimilarFunctions != nil
	if rest, judged := strings.CutPrefix(string(key), string(topics.Model.Name)+" "); judged {
		return o.Reviewed && strings.HasPrefix(rest, string(intent.Clone)) == aboutCode
	}
	return topics.AboutCode(key) == aboutCode
}
