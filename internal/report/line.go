package report

import (
	"fmt"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
	"twins/internal/topics"
	"twins/match"
)

// mostTwins is how many twins of one statement are listed. Those that differ come first.
const mostTwins = 20

// A Line is all that a run has learnt about one line of a file.
type Line struct {
	Place      intent.Place
	Statements []match.Explanation
	// Remarks are the values on it that state no rule.
	Remarks []facts.Remark
	// Findings are those that cite it.
	Findings []intent.Finding
	// Otherwise says why nothing was read there.
	Otherwise string
}

// Explain says what was read on the line, what that was compared with, and what keeps a difference quiet.
func (l Line) Explain(files *source.Files) string {
	var page strings.Builder
	say := func(indent int, format string, args ...any) {
		page.WriteString(Wrap(strings.Repeat(" ", indent), Plain(fmt.Sprintf(format, args...)), indent+2))
	}
	mask := l.mask(files)
	page.WriteString(Plain(l.Place.String()) + "\n")
	for _, stated := range l.Statements {
		say(2, "states %s: %s", ruleOf(stated.Record), mask(valueOf(stated.Record)))
		excuses := []*match.Excuse{stated.Excused}
		twins := slices.Clone(stated.Twins)
		slices.SortStableFunc(twins, func(a, b match.Twin) int { return strings.Compare(relationOf(b), relationOf(a)) })
		for _, twin := range twins[:min(len(twins), mostTwins)] {
			say(4, "%s: %s (%s)", twin.Place, mask(valueOf(twin.Record)), relationOf(twin))
			excuses = append(excuses, twin.Excused)
		}
		if len(twins) > mostTwins {
			say(4, "and %s", phrase.Count(len(twins)-mostTwins, "more places"))
		} else if len(twins) == 0 && stated.Compared() {
			say(4, "Nothing else states this rule for the same files.")
		}
		if len(l.Findings) == 0 && slices.ContainsFunc(twins, func(twin match.Twin) bool { return twin.Differs && twin.Excused == nil }) {
			say(4, "No excuse fits, so an ignore comment or the configuration keeps this quiet.")
		}
		for _, excuse := range xslices.Distinct(excuses, func(excuse *match.Excuse) *match.Excuse { return excuse }) {
			if excuse != nil {
				say(4, "%s (%s): %s", excuse.Name, excuse.Effect, excuse.Reason)
			}
		}
	}
	for _, remark := range l.Remarks {
		say(2, "speaks of %s, and states no rule: it is %s", remark.Topic, remark.Why)
	}
	for _, finding := range (Report{Findings: l.Findings, Files: files}).Redacted().Findings {
		say(2, "is cited by %s[%s]: %s", finding.Severity, finding.Kind, finding.Title)
	}
	if len(l.Statements)+len(l.Remarks)+len(l.Findings) == 0 {
		say(2, "%s", l.Otherwise)
	}
	return ForLog(page.String())
}

func (l Line) mask(files *source.Files) Mask {
	var places []intent.Citation
	for _, stated := range l.Statements {
		places = append(places, intent.Citation{Record: stated.Record})
		for _, twin := range stated.Twins {
			places = append(places, intent.Citation{Record: twin.Record})
		}
	}
	return MaskFor(places, files)
}

func ruleOf(record intent.Record) string {
	rule := strings.TrimSpace(string(record.Topic) + " " + string(record.Facet))
	if record.Topic == topics.Prose.Name {
		rule = string(record.Topic) // its facet is the whole sentence
	}
	return rule
}

func valueOf(record intent.Record) string {
	if record.Origin != "" {
		return record.Value.String() + ", from " + record.Origin
	}
	return record.Value.String()
}

func relationOf(twin match.Twin) string {
	switch {
	case twin.Excused != nil:
		return "differs, excused as " + string(twin.Excused.Name)
	case twin.Differs:
		return "differs"
	}
	return "agrees"
}
