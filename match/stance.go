package match

import (
	"cmp"
	"slices"

	"twins/intent"
	"twins/internal/support/xslices"
	"twins/internal/topics"
	"twins/normalize"
)

// A stance is a group of records that say the same about one rule, in the same scope and with the same force.
// Comparing stances, not records, keeps a rule that is repeated a thousand times cheap.
type stance struct {
	intent.Record // the first of them

	value normalize.Comparable
	// force is the strength that is left once the record's faults are counted.
	force   intent.Strength
	records []intent.Record
	// backing counts all records of the rule that have this value, in any layer.
	backing int
	// moved is the edit that made it differ from a stance which it had agreed with.
	moved *intent.Edit
	// edit is known once isDated is set.
	edit    *intent.Edit
	isDated bool
}

// rules groups the comparable records by topic and facet, and each group into stances.
func rules(records []intent.Record) [][]*stance {
	var all [][]*stance
	for _, group := range intent.Rules(records) {
		slices.SortStableFunc(group, func(a, b *intent.Record) int { return comparePlaces(a.Place, b.Place) })
		all = append(all, stances(group))
	}
	return all
}

func stances(records []*intent.Record) []*stance {
	type identity struct {
		value  string
		scope  int
		layer  intent.Layer
		tool   intent.Tool
		force  intent.Strength
		owner  intent.Owner
		role   normalize.Role
		excuse intent.Excuse
	}
	var all []*stance
	backing, scopes := map[string]int{}, scopeNumbers{known: map[string]int{}}
	for _, same := range xslices.GroupBy(records, func(r *intent.Record) identity {
		versions, _ := r.Value.(normalize.Versions) // A pin and an entry of a matrix read alike, and compare differently.
		return identity{r.Value.String(), scopes.number(r.Scope), r.Layer, r.Tool, topics.Force(r), r.Owner, versions.Role, r.Excuse}
	}) {
		value, _ := same[0].Value.(normalize.Comparable)
		taken := &stance{Record: *same[0], value: value, force: topics.Force(same[0])}
		for _, record := range same {
			taken.Truth, taken.Tied = taken.Truth || record.Truth, taken.Tied || record.Tied
			taken.Beside = append(slices.Clip(taken.Beside), record.Beside...)
			taken.records = append(taken.records, *record)
		}
		all = append(all, taken)
		backing[value.String()] += len(same)
	}
	for _, taken := range all {
		taken.backing = backing[taken.value.String()]
	}
	return all
}

// compareAuthority orders stances by how likely each is to be the one that is meant:
// the declared source of truth, the one that changed last, the stronger, a config over prose,
// the project's over the user's, the more often stated.
func compareAuthority(a, b *stance) int {
	return cmp.Or(
		compareBools(a.Truth, b.Truth),
		compareMoves(a, b),
		cmp.Compare(a.force, b.force),
		cmp.Compare(a.authority(), b.authority()),
		compareBools(a.Owner != intent.User, b.Owner != intent.User),
		compareBools(!a.givesExamples(), !b.givesExamples()),
		cmp.Compare(a.backing, b.backing),
		cmp.Compare(len(a.records), len(b.records)),
		compareBools(!topics.OnlyImages(a.records...), !topics.OnlyImages(b.records...)),
	)
}

// pin returns the one version that a tool is set to, if that is what the stance says.
func (s *stance) pin() string {
	if versions, ok := s.value.(normalize.Versions); ok && versions.Role == normalize.Pinned && s.Layer != intent.Prose {
		return versions.Lowest()
	}
	return ""
}

func (s *stance) authority() int {
	if s.Layer == intent.Config && topics.OnlyImages(s.records...) {
		return layerAuthority(intent.CI) // Like a pipeline, an image follows what is declared elsewhere.
	}
	return layerAuthority(s.Layer)
}

func layerAuthority(layer intent.Layer) int {
	switch layer {
	case intent.CommitTemplate:
		return 0
	case intent.Prose:
		return 1
	case intent.Config:
		return 3
	default:
		return 2
	}
}

func compareBools(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	default:
		return -1
	}
}

func (s *stance) givesExamples() bool { return normalize.GivesExamples(s.value) }

// name is what a sentence calls the stance.
func (s *stance) name() string {
	if s.Tool != "" && s.force > intent.Advises {
		return string(s.Tool)
	}
	return s.Place.Path
}
