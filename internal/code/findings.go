package code

import (
	"fmt"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/code/behaviour"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
	"twins/internal/topics"
)

// id names a function without its file or line.
func (f *function) id() string { return f.Package.Path() + "." + f.Name }

func (f *function) cite(topic intent.Topic, note string) intent.Citation {
	return intent.Citation{Record: intent.Record{Topic: topic, Place: f.Excerpt.Place, Layer: intent.Code}, Note: note}
}

func (a *analysis) ignored(kind intent.Kind, topic intent.Topic, f *function) bool {
	return a.Ignored != nil && a.Ignored(kind, topic, f.Excerpt)
}

// cloneFinding returns the finding for a class, or none if too little of it is left to report.
func (a *analysis) cloneFinding(c *class) []intent.Finding {
	topic := topics.CodeBehaviour.Name
	if c.byStructure {
		topic = topics.CodeStructure.Name
	}
	members := xslices.Without(c.members, func(m member) bool { return a.ignored(intent.Clone, topic, m.function) })
	if len(members) < 2 && c.library == "" || !slices.ContainsFunc(members, func(m member) bool { return m.changed }) {
		return nil
	}
	// The first place is the one to change: what is new, or else what others cannot be using.
	slices.SortStableFunc(members, func(x, y member) int { return x.standing() - y.standing() })

	finding := intent.Finding{Kind: intent.Clone, Severity: intent.Clone.Severity(), Topic: topic}
	for _, m := range members {
		finding.Places = append(finding.Places, m.cite(topic, m.Excerpt.Name+m.remark()))
		finding.Keys = append(finding.Keys, intent.NewKey(topic, m.id(), "has a twin"))
	}
	switch subject := nameAll(members); {
	case c.byStructure:
		finding.Title = subject + " have the same structure"
		finding.Detail = "They make the same calls with the same constants, and differ only in names, " +
			"in the order of declarations and operands, or in which way round a condition is put."
		finding.Help = "keep one, and call it in place of the rest"
	case c.library != "":
		finding.Title = subject + " behave like " + c.library
		if len(members) == 1 {
			finding.Title = subject + " behaves like " + c.library
		}
		finding.Detail, finding.Help = agreement(c.members), "use "+c.library
	default:
		finding.Title = subject + " behave alike"
		finding.Detail, finding.Help = agreement(c.members), "keep one, and call it in place of the rest"
	}
	return []intent.Finding{finding}
}

// standing is the higher, the more reason there is to keep a function.
func (m member) standing() int {
	switch {
	case !m.changed:
		return 2
	case m.Decl.Name.IsExported():
		return 1
	}
	return 0
}

func nameAll(members []member) string {
	const most = 3
	var names []string
	for _, m := range members {
		names = xslices.AppendNew(names, m.Name)
	}
	switch {
	case len(names) == 1 && len(members) > 1:
		return fmt.Sprintf("%d functions called %s", len(members), names[0])
	case len(members) > most || len(names) < len(members):
		return names[0] + " and " + phrase.Count(len(members)-1, "other functions")
	}
	return phrase.List(names)
}

// remark says in what a member differs from the function that it was compared with.
func (m member) remark() string {
	if m.evidence == nil {
		return ""
	}
	var differences []string
	if m.evidence.OnePanics > 0 {
		differences = append(differences, "in when it panics")
	}
	if m.evidence.OtherEffects > 0 {
		differences = append(differences, "in what it does to its arguments")
	}
	if m.evidence.NilDiffers {
		differences = append(differences, "in returning nil or empty")
	}
	switch {
	case len(differences) == 0:
		return ""
	case m.against == nil:
		return ", which differs " + phrase.List(differences)
	}
	return ", which differs from " + m.against.Excerpt.Name + " " + phrase.List(differences)
}

// agreement states the weakest evidence among the members.
func agreement(members []member) string {
	var weakest *behaviour.Comparison
	comparisons, loose, blocks := 0, false, "every block"
	for _, m := range members {
		if m.evidence == nil {
			continue
		}
		if comparisons++; weakest == nil || m.evidence.Agreed < weakest.Agreed {
			weakest = m.evidence
		}
		loose = loose || m.evidence.Differed() > 0
		if m.evidence.Unreached > 0 {
			blocks = "nearly every block"
		}
	}
	var text strings.Builder
	text.WriteString("They agreed on ")
	if comparisons > 1 {
		text.WriteString("at least ")
	}
	fmt.Fprintf(&text, "%d inputs, %s run.", weakest.Agreed, blocks)
	if loose {
		text.WriteString(" That is wherever both return, and counts only their results.")
	}
	return text.String()
}

func (a *analysis) driftFinding(d drift) []intent.Finding {
	topic := topics.CodeBehaviour.Name
	x, y := d.pair[0], d.pair[1]
	// Both are asked about, so that neither comment seems unused.
	if first, second := a.ignored(intent.Drift, topic, x), a.ignored(intent.Drift, topic, y); first || second {
		return nil
	}
	witness := d.witness.Calls[0]
	if d.witness.Calls[1] != witness {
		witness += " against " + d.witness.Calls[1]
	}
	agreed := d.evidence.Agreed - d.evidence.OtherEffects
	return []intent.Finding{{
		Kind: intent.Drift, Severity: intent.Drift.Severity(), Topic: topic,
		Title:   nameAll([]member{{candidate: candidate{function: x}}, {candidate: candidate{function: y}}}) + " look like twins and differ",
		Detail:  fmt.Sprintf("They agreed on %d of %d inputs.", agreed, agreed+d.evidence.Differed()),
		Witness: witness,
		Help:    "if one of them was mended, mend the other, or keep only one",
		Places: []intent.Citation{
			x.cite(topic, x.Excerpt.Name+" "+d.witness.Outcomes[0]),
			y.cite(topic, y.Excerpt.Name+" "+d.witness.Outcomes[1]),
		},
		Keys: []intent.Key{intent.NewKey(topic, min(x.id(), y.id()), "differs from", max(x.id(), y.id()))},
	}}
}
