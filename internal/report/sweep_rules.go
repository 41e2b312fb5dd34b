package report

import (
	"cmp"
	"slices"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
	"twins/internal/topics"
	"twins/normalize"
)

// A rule is what can be compared between repositories. The language is empty for one on all files.
type rule struct {
	topic    intent.Topic
	facet    intent.Facet
	language normalize.Language
}

// A position is what one repository holds on a rule.
type position struct {
	rule
	value normalize.Value
	// shown is the value without secrets.
	shown     string
	place     intent.Place
	directory string
	top       string
}

// positionsOf returns, for each rule of the repository as a whole, the statement that has the most say.
func positionsOf(records []intent.Record, files *source.Files) []position {
	records = xslices.Without(records, func(r intent.Record) bool {
		isWhole := r.Scope.Dir == "" && (len(r.Scope.Globs) == 0 || len(r.Scope.Languages) > 0)
		return !r.Compared() || !r.Live() || r.Excuse != "" || !isWhole || !topics.Of(r.Topic).Portable ||
			normalize.GivesExamples(r.Value) || !reviewable(r.Place.Path) || files.Personal(r.Place.Path)
	})
	slices.SortStableFunc(records, func(a, b intent.Record) int { return cmp.Or(say(b)-say(a), int(b.Strength-a.Strength)) })
	var all []position
	for _, r := range records {
		languages := r.Scope.Languages
		if len(languages) == 0 {
			languages = []normalize.Language{""}
		}
		for _, language := range languages {
			if about := (rule{r.Topic, r.Facet, language}); !slices.ContainsFunc(all, func(p position) bool { return p.rule == about }) {
				mask := MaskFor([]intent.Citation{{Record: r}}, files)
				all = append(all, position{rule: about, value: r.Value, shown: mask(r.Value.String()), place: r.Place})
			}
		}
	}
	return all
}

// say ranks a record: the source of truth, then anything before prose, a pin before a range, and a config before its uses.
func say(r intent.Record) int {
	versions, isVersion := r.Value.(normalize.Versions)
	rank := 0
	for _, holds := range []bool{r.Truth, r.Layer != intent.Prose, !isVersion || versions.Role == normalize.Pinned, r.Layer == intent.Config} {
		if rank *= 2; holds {
			rank++
		}
	}
	return rank
}

// A difference is a rule on which repositories disagree. Those that do not state it take no part.
type difference struct {
	rule
	// languages are those for which the camps are the same.
	languages []normalize.Language
	// camps hold the positions of one value each, the largest first.
	camps [][]position
}

func (d difference) title() string {
	title := topics.Of(d.topic).TitleOf(d.facet)
	if d.language != "" {
		title += " in " + phrase.List(xslices.As[string](d.languages))
	}
	return title
}

func (s Sweep) differences() []difference {
	var all []position
	for _, r := range xslices.Distinct(slices.Clone(s.Repositories), func(r Repository) string { return r.top }) {
		for _, p := range r.positions {
			p.directory, p.top = r.report.Directory, r.top
			all = append(all, p)
		}
	}
	slices.SortStableFunc(all, func(a, b position) int {
		return cmp.Or(cmp.Compare(a.topic, b.topic), cmp.Compare(a.facet, b.facet), cmp.Compare(a.language, b.language))
	})
	var found []difference
	for _, positions := range xslices.GroupBy(all, func(p position) rule { return p.rule }) {
		d := difference{rule: positions[0].rule, camps: xslices.GroupBy(positions, func(p position) string { return p.shown })}
		if !disagree(d.camps) {
			continue
		}
		slices.SortStableFunc(d.camps, func(a, b []position) int { return len(b) - len(a) })
		i := slices.IndexFunc(found, d.repeats)
		if i < 0 {
			i, found = len(found), append(found, d)
		}
		found[i].languages = append(found[i].languages, d.language)
	}
	return found
}

// disagree is false for values that are only spelt differently, such as 22 and 22.4.
func disagree(camps [][]position) bool {
	for i, camp := range camps {
		if slices.ContainsFunc(camps[:i], func(other []position) bool { return !normalize.Agree(camp[0].value, other[0].value) }) {
			return true
		}
	}
	return false
}

// repeats reports whether two differences are the same but for their language, as under one formatter's settings.
func (d difference) repeats(other difference) bool {
	return d.topic == other.topic && d.facet == other.facet && slices.EqualFunc(slices.Concat(d.camps...), slices.Concat(other.camps...),
		func(a, b position) bool { return a.top == b.top && a.place == b.place && a.shown == b.shown })
}
