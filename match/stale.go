package match

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
	"twins/internal/topics"
	"twins/normalize"
)

// A mention is a record whose value is an [intent.Mention].
type mention struct {
	intent.Record
	intent.Mention
}

// staleMentions gives each cause one finding, however many lines it has left stale.
// A value that a topic has compared already is left to that finding.
func staleMentions(records []intent.Record, compared []intent.Finding) []intent.Finding {
	var all []mention
	for _, record := range records {
		if value, ok := record.Value.(intent.Mention); ok && (record.Topic != topics.Value.Name || !isCited(record.Place, value.Text, compared)) {
			all = append(all, mention{record, value})
		}
	}
	shareProofs(all)
	type cause struct {
		topic           intent.Topic
		commit, subject string
		parted, moved   bool
	}
	return xslices.Map(xslices.GroupBy(all, func(m mention) cause {
		c := cause{topic: m.Topic, subject: m.Subject, parted: m.Parted != nil, moved: m.Definition.Successor != ""}
		if c.parted {
			c.commit = m.Parted.ID
		}
		switch {
		case m.Topic == topics.Value.Name:
			c.subject = strings.ToLower(m.Cause)
		case c.parted:
			c.subject = "" // all that one commit took away is one piece of work
		case m.Topic == topics.Path.Name && !c.moved:
			c.subject = path.Dir(m.Subject) // and so is the list of one folder
		}
		return c
	}), staleFinding)
}

// shareProofs lets a mention that was wrong from the start join one of the same thing that history explains.
func shareProofs(all []mention) {
	proven := map[string]intent.Mention{}
	for _, m := range all {
		if m.Parted != nil {
			proven[m.Subject] = m.Mention
		}
	}
	for i, m := range all {
		if twin, ok := proven[m.Subject]; ok && m.Parted == nil {
			all[i].Parted, all[i].Cause, all[i].Definition.Successor = twin.Parted, twin.Cause, twin.Definition.Successor
		}
	}
}

func isCited(place intent.Place, value string, findings []intent.Finding) bool {
	return slices.ContainsFunc(findings, func(f intent.Finding) bool {
		return f.Severity > intent.Note && slices.ContainsFunc(f.Places, func(c intent.Citation) bool {
			isThere := c.Place.Holds(place) || c.Place.Path == place.Path && c.Place.Line == place.Line
			return isThere && c.Value != nil && spells(c.Value.String(), strings.TrimRight(value, ".x"))
		})
	})
}

func staleFinding(same []mention) intent.Finding {
	slices.SortStableFunc(same, func(a, b mention) int { return cmp.Or(compareBools(a.Minor, b.Minor), comparePlaces(a.Place, b.Place)) })
	first := same[0]
	finding := intent.Finding{Kind: intent.Stale, Topic: first.Topic}
	var definitions []intent.Citation
	for _, m := range same {
		if m.Layer != intent.Prose {
			finding.Kind = intent.Conflict
		}
		finding.Keys = append(finding.Keys, intent.NewKey(m.Topic, string(intent.Stale), m.Subject))
		finding.Places = append(finding.Places, intent.Citation{Record: m.Record, Note: m.Text, Remedy: intent.Remedy{Write: m.Definition.Replacement}})
		if place := m.Definition.Place; place.Path != "" {
			definitions = append(definitions, intent.Citation{Record: intent.Record{Topic: m.Topic, Place: place, Layer: intent.Config}, Note: m.Definition.Text})
		}
	}
	finding.Keys = xslices.Set(finding.Keys)
	finding.Places = append(finding.Places, xslices.Distinct(definitions, func(c intent.Citation) string { return c.Place.String() + c.Note })...)
	if finding.Severity = finding.Kind.Severity(); first.Minor {
		finding.Severity = intent.Note
	}
	finding.Title, finding.Detail, finding.Help = describeStale(same)
	return finding
}

func describeStale(same []mention) (title, detail, help string) {
	first := same[0]
	lines := len(xslices.Distinct(slices.Clone(same), func(m mention) string { return m.Place.String() }))
	causes := xslices.Distinct(slices.Clone(same), func(m mention) string { return strings.ToLower(m.Cause) })
	names := phrase.Some(xslices.Map(causes, func(m mention) string { return m.Cause }))
	isOneThing := !slices.ContainsFunc(same, func(m mention) bool { return m.Subject != first.Subject })
	switch {
	case isOneThing && first.Topic == topics.Task.Name:
		names = "the " + first.Noun + " " + names
	case isOneThing && first.Definition.Successor == "" && normalize.Below(first.Subject, first.Cause):
		names = first.Subject // and not the folder that went with it
	}
	successors := phrase.Some(slices.Compact(xslices.Map(causes, func(m mention) string { return m.Definition.Successor })))
	it, words := phrase.Pronoun(len(causes)), wordingOf(first)

	state := words.one
	if len(causes) > 1 {
		state = words.many
	}
	title = fmt.Sprintf("%s %s, which %s", subjectOf(lines), names, strings.ReplaceAll(state, "NEW", successors))
	help = "correct the text, or take it out"
	switch {
	case first.Noun == intent.CountNoun: // the text may count in another way
		help = "correct the number, or leave it out"
	case first.Definition.Successor != "":
		help = "write " + phrase.Some(slices.Compact(xslices.Map(causes, asToBeWritten)))
	case first.Definition.Guess != "" && isOneThing:
		help = "write " + first.Definition.Guess + " if that is meant, or take it out"
	case first.Layer != intent.Prose || first.Topic == topics.Task.Name:
		help = "name a " + cmp.Or(first.Noun, "file") + " that exists, or take the command out"
	}
	deed := strings.NewReplacer("IT", it, "NEW", successors).Replace(words.deed)
	if first.Parted != nil {
		detail = tell(*first.Parted, deed)
	}
	return title, detail, help
}

// asToBeWritten returns a successor in the spelling of the line that names it, where that is known.
func asToBeWritten(m mention) string {
	if m.Definition.Replacement != "" && (m.Topic != topics.Path.Name || m.Cause == m.Subject) {
		return strings.TrimSuffix(m.Definition.Replacement, "/")
	}
	return m.Definition.Successor
}

func subjectOf(lines int) string {
	if lines == 1 {
		return "a line names"
	}
	return phrase.Count(lines, "lines") + " name"
}

// A wording says what became of one cause and of many, and what the commit did. IT and NEW stand for the causes and their successors.
type wording struct{ one, many, deed string }

func wordingOf(m mention) wording {
	changed := "was the first to change" // later commits may have changed it again
	if m.Parted != nil && m.Parted.ID == "" {
		changed = "altered"
	}
	switch {
	case m.Noun == intent.CountNoun:
		return wording{"now has NEW", "now have NEW", changed + " that"}
	case m.Topic == topics.Value.Name:
		return wording{"is now NEW", "are now NEW", changed + " IT"}
	case m.Parted == nil:
		return wording{"does not exist", "do not exist", ""}
	case m.Definition.Successor == "":
		return wording{"is gone", "are gone", "removed IT"}
	case m.Topic == topics.Path.Name:
		return wording{"has moved", "have moved", "moved IT to NEW"}
	}
	return wording{"has been renamed", "have been renamed", "renamed IT to NEW"}
}
