package match

import (
	"slices"

	"twins/intent"
	"twins/internal/support/xslices"
	"twins/normalize"
)

// A difference is one thing that one stance offers and another does not allow.
type difference struct {
	normalize.Excess

	offers, lacks *stance
}

// divergences gives one finding for each rule and scope in which stances differ.
func divergences(records []intent.Record) []intent.Finding {
	var findings []intent.Finding
	for _, rule := range rules(records) {
		all := differences(rule)
		markMoves(all)
		excuses := map[difference]*Excuse{}
		for _, d := range all {
			excuses[d] = excuseOf(d, rule)
		}
		for _, alike := range xslices.GroupBy(all, func(d difference) *Excuse { return excuses[d] }) {
			for _, dispute := range disputes(alike, rule) {
				findings = append(findings, dispute.finding(excuses[alike[0]]))
			}
		}
	}
	return findings
}

func differences(rule []*stance) []difference {
	var found []difference
	near := normalize.Near(rule, func(s *stance) normalize.Scope { return s.Scope })
	for _, offers := range rule {
		for _, lacks := range near(offers.Scope) {
			excess := offers.value.Beyond(lacks.value)
			if len(excess) == 0 || !offers.Scope.Overlaps(lacks.Scope) {
				continue
			}
			for _, item := range excess {
				found = append(found, difference{item, offers, lacks})
			}
		}
	}
	return found
}

// refused reports whether following the one stance gets a person stopped by the other.
// What a blocking layer merely lets through, it does not offer.
func (d difference) refused() bool {
	return d.lacks.force == intent.Blocks && (d.offers.force != intent.Blocks || d.Exclusive)
}

// key leaves out paths and lines, so that moving or renaming a statement starts no new difference.
func (d difference) key() intent.Key {
	against := ""
	if _, isList := d.lacks.value.(normalize.Set); !isList {
		against = d.lacks.value.String() + " in"
	}
	scope := max(d.offers.Scope.Dir, d.lacks.Scope.Dir)
	if scope != "" {
		scope += "/"
	}
	return intent.NewKey(d.offers.Topic, string(d.offers.Facet), scope,
		d.Item, "in", string(d.offers.Layer), "against", against, string(d.lacks.Layer))
}

// A dispute is the differences that hang together through the stances they share.
type dispute struct {
	differences []difference
	// parties are the stances that differ, the least authoritative first.
	parties []*stance
}

func disputes(differences []difference, rule []*stance) []dispute {
	leader := map[*stance]*stance{}
	find := func(s *stance) *stance {
		for leader[s] != nil {
			s = leader[s]
		}
		return s
	}
	join := func(x, y *stance) {
		if a, b := find(x), find(y); a != b {
			leader[b] = a
		}
	}
	// One statement that differs in several folders, as a job that builds them all does, is one thing to mend.
	stated := map[intent.Place]*stance{}
	for _, d := range differences {
		join(d.offers, d.lacks)
		for _, party := range [...]*stance{d.offers, d.lacks} {
			if same := stated[party.Place]; same != nil && same.value.String() == party.value.String() {
				join(same, party)
			}
			stated[party.Place] = party
		}
	}
	members := map[*stance][]*stance{}
	for _, s := range rule {
		members[find(s)] = append(members[find(s)], s)
	}
	var all []dispute
	for _, connected := range xslices.GroupBy(differences, func(d difference) *stance { return find(d.offers) }) {
		parties := members[find(connected[0].offers)]
		slices.SortStableFunc(parties, compareAuthority)
		all = append(all, dispute{connected, parties})
	}
	return all
}
