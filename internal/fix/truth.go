package fix

import (
	"errors"
	"slices"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/support/xslices"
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
	Latest     Ground = "the side that changed last"
	Blocking   Ground = "the layer that blocks"
	Applied    Ground = "what a tool is set to"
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
	for _, ground := range [...]struct {
		Ground
		holds func(intent.Record) bool
	}{
		{Latest, func(r intent.Record) bool { return slices.Contains(p.changedLast, r.Place) }},
		{Blocking, func(r intent.Record) bool { return topics.Force(&r) == intent.Blocks }},
		{Applied, func(r intent.Record) bool { return !isAdvice(r) }},
	} {
		if records := p.where(ground.holds); len(records) > 0 {
			return unanimous(records, ground.Ground)
		}
	}
	return Truth{}, errNoTruth
}

// isDoubtful reports whether a truth that nobody has named may be the side that is wrong.
func (p *planner) isDoubtful(truth Truth) bool {
	if truth.told() {
		return false
	}
	_, isList := truth.Value.(normalize.Set)
	_, isFloor := truth.Value.(normalize.Min)
	toChange := p.twins[0]
	switch {
	case !p.strays(toChange, truth): // The help names another place.
		return true
	case isFloor && len(beyond(truth.Value, toChange.Value)) > 0: // A stated goal is not lowered to fit a lax gate.
		return true
	}
	return !isList && truth.Origin != "" && !truth.Live() // A number that somebody chose does not yield to an idle tool's default.
}

// mayLead refuses to let one person's file decide for the team, or one repository for all of the user's.
func (p *planner) mayLead(truth Truth, follower intent.Record) error {
	leader := truth.Place.Path
	info, _ := p.files.Stat(leader)
	switch {
	case follower.Owner == intent.User && source.Outside(follower.Place.Path) && !source.Outside(leader):
		return errors.New("one repository does not decide your rules for all others")
	case p.files.Personal(follower.Place.Path):
		return nil
	case p.files.Personal(leader):
		return errors.New("a personal file does not decide for the team")
	case !info.Tracked && p.files.Git().Exists():
		return errors.New("git does not track that file, so the team does not have it")
	}
	return nil
}

func (p *planner) where(keep func(intent.Record) bool) []intent.Record {
	return xslices.Filter(p.twins, keep)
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
