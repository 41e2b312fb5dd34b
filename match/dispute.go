package match

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
	"twins/internal/topics"
	"twins/normalize"
)

// finding describes the dispute by its gravest difference, and cites every party. The excuse may be nil.
func (d dispute) finding(excuse *Excuse) intent.Finding {
	truth := d.parties[len(d.parties)-1]
	topic := topics.Of(truth.Topic)
	gravest := slices.MaxFunc(d.differences, func(a, b difference) int { return compareGravity(a, b, truth) })
	stray := gravest.offers
	if compareAuthority(stray, gravest.lacks) > 0 || stray == truth {
		stray = gravest.lacks
	}

	finding := intent.Finding{Kind: intent.Drift, Topic: topic.Name, Places: d.citations(stray, truth, topic)}
	if gravest.refused() || gravest.Exclusive && !topic.Interchangeable {
		finding.Kind = intent.Conflict
	}
	finding.Severity = finding.Kind.Severity()
	finding.Title = fmt.Sprintf("%s differ in %d places", topic.TitleOf(truth.Facet), len(finding.Places))
	if topic.Witness != nil {
		finding.Witness = topic.Witness(truth.Facet, gravest.Item)
	}
	finding.Detail = d.detail(gravest, topic)
	finding.Help = d.help(stray, gravest.other(stray), topic)
	finding.Keys, finding.Implied = xslices.Set(xslices.Map(d.differences, difference.key)), d.implied(truth)
	if truth.moved != nil {
		finding.Detail += " " + tell(truth.moved.Change, "updated "+truth.Place.Path+" and left a twin behind")
	}
	if excuse != nil {
		finding.Kind, finding.Severity, finding.Excuse = intent.Drift, intent.Note, excuse.Name
		finding.Detail, finding.Help = finding.Detail+" "+excuse.Reason, "nothing to do if that is meant"
	}
	return finding
}

func compareGravity(a, b difference, truth *stance) int {
	return cmp.Or(
		compareBools(a.refused(), b.refused()),
		compareBools(a.Exclusive, b.Exclusive),
		compareBools(a.lacks == truth, b.lacks == truth),
		compareBools(a.offers == truth, b.offers == truth),
	)
}

func (d difference) other(than *stance) *stance {
	if d.offers == than {
		return d.lacks
	}
	return d.offers
}

// items returns all that one party offers and another lacks.
func (d dispute) items(offers, lacks *stance) []string {
	var items []string
	for _, single := range d.differences {
		if single.offers == offers && single.lacks == lacks {
			items = append(items, single.Item)
		}
	}
	return items
}

func (d dispute) citations(stray, truth *stance, topic *topics.Definition) []intent.Citation {
	others := xslices.Without(d.parties, func(s *stance) bool { return s == stray })
	var cited []intent.Citation
	for _, party := range slices.Concat([]*stance{stray}, others) {
		for _, record := range party.records {
			if slices.ContainsFunc(cited, func(c intent.Citation) bool { return sameStatement(c.Record, record) }) {
				continue
			}
			note := summary(party.value, truth.value, topic.Unit)
			if record.Origin != "" {
				note += ", from " + record.Origin
			}
			if party.force < record.Strength {
				note += " (never runs)"
			}
			cited = append(cited, intent.Citation{Record: record, Note: note, ChangedLast: party.hasDecided()})
		}
	}
	return cited
}

// sameStatement reports whether two records are one statement, read for two scopes.
func sameStatement(a, b intent.Record) bool {
	return a.Place == b.Place && a.Value.String() == b.Value.String()
}

// summary renders a value, and a list by how it departs from the one that is meant.
func summary(value, truth normalize.Value, unit string) string {
	set, isList := value.(normalize.Set)
	if !isList {
		return phrase.Measure(value.String(), unit)
	}
	if set.Open {
		return set.String()
	}
	text := phrase.Count(len(set.Items), cmp.Or(unit, "items"))
	meant, _ := truth.(normalize.Set)
	if extra := itemsOf(set.Beyond(meant)); len(extra) > 0 {
		text += ", with " + phrase.List(extra)
	}
	if missing := itemsOf(meant.Beyond(set)); len(missing) > 0 {
		text += ", without " + phrase.List(missing)
	}
	return text
}

func itemsOf(excess []normalize.Excess) []string {
	return xslices.Map(excess, func(one normalize.Excess) string { return one.Item })
}

func (d dispute) detail(gravest difference, topic *topics.Definition) string {
	offers, lacks := gravest.offers, gravest.lacks
	first, second := offers.name(), lacks.name()
	if first == second {
		first, second = offers.Place.String(), lacks.Place.String()
	}
	if offered, isVersion := offers.value.(normalize.Versions); isVersion {
		limit, _ := lacks.value.(normalize.Versions)
		return fmt.Sprintf("%s %s, and %s %s.", first, versionClause(offers, offered), second, versionClause(lacks, limit))
	}
	if _, isList := offers.value.(normalize.Set); !isList {
		return fmt.Sprintf("%s %s %s, and %s %s %s.",
			first, offers.verb(), phrase.Measure(offers.value.String(), topic.Unit),
			second, lacks.verb(), phrase.Measure(lacks.value.String(), topic.Unit))
	}
	items := d.items(offers, lacks)
	gives, withholds := "offers", "does not list"
	if offers.force == intent.Blocks {
		gives = "accepts"
	}
	if lacks.force == intent.Blocks {
		withholds = "refuses"
	} else if lacks.givesExamples() {
		withholds = "rules out"
	}
	return fmt.Sprintf("%s %s %s, and %s %s %s.",
		first, gives, phrase.List(items), second, withholds, phrase.Pronoun(len(items)))
}

func (s *stance) verb() string {
	return [...]string{intent.Advises: "says", intent.Rewrites: "applies", intent.Blocks: "enforces"}[s.force]
}

func (d dispute) help(stray, meant *stance, topic *topics.Definition) string {
	if has, isVersion := stray.value.(normalize.Versions); isVersion {
		wants, _ := meant.value.(normalize.Versions)
		return versionHelp(stray, meant, has, wants)
	}
	if stray.Origin == topics.LockFile {
		return fmt.Sprintf("delete %s, or bring %s in line with it", stray.Place.Path, meant.Place)
	}
	if meant.Origin == topics.LockFile {
		return fmt.Sprintf("change %s to %s", stray.Place, meant.value)
	}
	if _, isFloor := stray.value.(normalize.Min); isFloor && len(d.items(meant, stray)) > 0 {
		// Lowering a stated goal to fit a lax gate is rarely what is wanted.
		return fmt.Sprintf("raise %s to %s, or say at %s that only %s is required", meant.Place,
			phrase.Measure(stray.value.String(), topic.Unit), stray.Place, phrase.Measure(meant.value.String(), topic.Unit))
	}
	if _, isList := stray.value.(normalize.Set); !isList {
		return fmt.Sprintf("change %s to %s, or bring %s in line with it",
			stray.Place, phrase.Measure(meant.value.String(), topic.Unit), meant.Place)
	}
	var edits []string
	if extra := d.items(stray, meant); len(extra) > 0 {
		edits = append(edits, "remove "+phrase.List(extra))
	}
	if missing := d.items(meant, stray); len(missing) > 0 {
		edits = append(edits, "add "+phrase.List(missing))
	}
	return fmt.Sprintf("in %s, %s; or bring %s in line with it", stray.Place, strings.Join(edits, ", and "), meant.Place)
}
