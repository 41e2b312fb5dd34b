package fix

import (
	"errors"
	"slices"

	"twins/intent"
	"twins/internal/topics"
	"twins/normalize"
)

// A Truth is the record that its twins follow.
type Truth struct {
	intent.Record

	Ground Ground
}

// A Ground says why a record is the source of truth.
type Ground string

// The grounds, in the order in which they are tried.
const (
	Named      Ground = "named with --from"
	Configured Ground = "the configured source of truth"
	Blocking   Ground = "the layer that blocks"
	Applied    Ground = "what a tool is set to"
	Newest     Ground = "the newest pin"
	Fullest    Ground = "the list that holds all the others"
)

// told reports whether the user chose the truth.
func (t Truth) told() bool { return t.Ground == Named || t.Ground == Configured }

var errNoTruth = errors.New("nothing shows which of these is meant; name its file with --from")

// chooseTruth does not go by majority: the copy that stands alone may be the one that was just brought up to date.
func (p *planner) chooseTruth() (Truth, error) {
	for _, name := range p.From {
		if named := p.where(func(r intent.Record) bool { return p.sameFile(r.Place.Path, name) }); len(named) > 0 {
			return unanimous(named, Named)
		}
	}
	if configured := p.where(func(r intent.Record) bool { return r.Truth }); len(configured) > 0 {
		return unanimous(configured, Configured)
	}
	blocking := p.where(func(r intent.Record) bool { return topics.Force(&r) == intent.Blocks })
	applied := p.where(func(r intent.Record) bool { return !isAdvice(r) })
	switch {
	case len(blocking) > 0:
		return unanimous(blocking, Blocking)
	case len(applied) == 0:
		return p.fullest()
	}
	truth, err := unanimous(applied, Applied)
	if err != nil {
		return p.newest(applied)
	}
	if _, isList := truth.Value.(normalize.Set); !isList && truth.Origin != "" && !truth.Live() {
		return Truth{}, errNoTruth // A number that somebody chose does not yield to the default of an idle tool.
	}
	return truth, nil
}

func (p *planner) where(keep func(intent.Record) bool) []intent.Record {
	return slices.DeleteFunc(slices.Clone(p.twins), func(r intent.Record) bool { return !keep(r) })
}

func (p *planner) sameFile(a, b string) bool {
	first, found := p.files.Stat(a)
	second, _ := p.files.Stat(b)
	return found && first.Real == second.Real
}

// isAdvice reports whether only people and agents read a record, so that changing it changes no tool's behaviour.
func isAdvice(r intent.Record) bool {
	return r.Layer == intent.Prose || r.Layer == intent.CommitTemplate
}

// unanimous returns the most telling of records that all agree. The last citation has the most authority.
func unanimous(records []intent.Record, ground Ground) (Truth, error) {
	best := records[len(records)-1]
	for _, record := range records {
		if slices.ContainsFunc(records, func(other intent.Record) bool { return differ(record, other) }) {
			if ground == Named || ground == Configured {
				return Truth{}, errors.New(record.Place.Path + " is the source of truth, and disagrees with itself")
			}
			return Truth{}, errNoTruth
		}
		if normalize.GivesExamples(best.Value) && !normalize.GivesExamples(record.Value) {
			best = record
		}
	}
	return Truth{best, ground}, nil
}

// fullest returns the closed list that the others reach by additions alone.
func (p *planner) fullest() (Truth, error) {
	for _, record := range slices.Backward(p.twins) {
		_, isList := record.Value.(normalize.Set)
		exceeds := func(other intent.Record) bool { return len(beyond(other.Value, record.Value)) > 0 }
		if isList && !normalize.GivesExamples(record.Value) && !slices.ContainsFunc(p.twins, exceeds) {
			return Truth{record, Fullest}, nil
		}
	}
	return Truth{}, errNoTruth
}

// newest takes pins that differ for an upgrade that missed a place. A lone job on a later major version
// may be a trial, so it does not move what the project has declared.
func (p *planner) newest(applied []intent.Record) (Truth, error) {
	var best intent.Record
	for _, record := range applied {
		versions, ok := record.Value.(normalize.Versions)
		if !ok || versions.IsRange() {
			return Truth{}, errNoTruth
		}
		if versions.Role == normalize.Pinned && normalize.CompareVersions(versions.Lowest(), lowestOf(best)) >= 0 {
			best = record
		}
	}
	if best.Value == nil {
		return Truth{}, errNoTruth
	}
	backers := p.where(func(r intent.Record) bool { return !differ(r, best) })
	isDeclared := func(r intent.Record) bool { return r.Layer == intent.Config }
	outranks := func(r intent.Record) bool {
		return isDeclared(r) && cut(lowestOf(r), 1) != cut(lowestOf(best), 1)
	}
	if len(backers) == 1 && !isDeclared(best) && slices.ContainsFunc(applied, outranks) {
		return Truth{}, errNoTruth
	}
	// Nor do images, where a version file or a manifest has made the choice.
	if topics.OnlyImages(backers...) && slices.ContainsFunc(applied, func(r intent.Record) bool { return outranks(r) && !topics.OnlyImages(r) }) {
		return Truth{}, errNoTruth
	}
	return Truth{best, Newest}, nil
}

func comparableOf(r intent.Record) (normalize.Comparable, bool) {
	value, ok := r.Value.(normalize.Comparable)
	return value, ok
}

// beyond returns what a allows and b does not.
func beyond(a, b normalize.Value) []string {
	var items []string
	if value, ok := a.(normalize.Comparable); ok {
		for _, excess := range value.Beyond(b) {
			items = append(items, excess.Item)
		}
	}
	return items
}

func differ(a, b intent.Record) bool {
	return !normalize.Agree(a.Value, b.Value) && a.Scope.Overlaps(b.Scope)
}
