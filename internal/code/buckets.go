package code

import (
	"cmp"
	"slices"
	"sync/atomic"

	"twins/internal/code/behaviour"
	"twins/internal/code/stdlib"
	"twins/internal/support/parallel"
)

// A candidate is a function, or one instance of a generic one, that can be run.
type candidate struct {
	*function
	subject *behaviour.Subject
}

type reference struct {
	stdlib.Twin
	subject *behaviour.Subject
}

// A bucket holds all that has one signature.
type bucket struct {
	candidates []candidate
	references []reference

	classes []*class
	drifts  []drift
}

func (a *analysis) compareBehaviour() ([]*class, []drift) {
	buckets, total := a.buckets()
	var done atomic.Int64
	// The largest go first, so that no core is left alone with one at the end.
	parallel.Each(slices.SortedStableFunc(slices.Values(buckets), func(x, y *bucket) int {
		return cmp.Compare(len(y.candidates), len(x.candidates))
	}), func(b *bucket) {
		a.study(b, func(count int) {
			if now := done.Add(int64(count)); a.Progress != nil {
				a.Progress(int(now), total)
			}
		})
	})
	var (
		classes []*class
		drifts  []drift
	)
	for _, b := range buckets {
		for _, c := range b.candidates {
			c.run = true
		}
		classes, drifts = append(classes, b.classes...), append(drifts, b.drifts...)
	}
	return merge(classes), distinct(drifts)
}

// buckets returns those in which something changed can be compared, and how many candidates they hold.
func (a *analysis) buckets() (buckets []*bucket, total int) {
	bySignature := map[behaviour.Signature]*bucket{}
	for _, f := range a.functions {
		for _, fn := range f.Runnable {
			if subject := a.lab.NewSubject(fn); subject != nil {
				b := bySignature[subject.Signature]
				if b == nil {
					b = &bucket{}
					bySignature[subject.Signature], buckets = b, append(buckets, b)
				}
				b.candidates = append(b.candidates, candidate{f, subject})
			}
		}
	}
	if a.program.Extra != nil {
		for _, twin := range stdlib.Twins() {
			subject := a.lab.NewSubject(a.program.Extra.Func(twin.Func))
			if subject == nil {
				continue // this version of the library cannot be interpreted
			}
			if b := bySignature[subject.Signature]; b != nil {
				b.references = append(b.references, reference{twin, subject})
			}
		}
	}
	buckets = slices.DeleteFunc(buckets, func(b *bucket) bool {
		return len(b.candidates)+len(b.references) < 2 ||
			!slices.ContainsFunc(b.candidates, func(c candidate) bool { return c.changed }) ||
			!slices.ContainsFunc(b.candidates, func(c candidate) bool { return a.substantial(c.function, leastStatements) })
	})
	for _, b := range buckets {
		total += len(b.candidates)
	}
	return buckets, total
}

// study sorts a bucket's functions into classes, and leaves in it only those that could be run.
func (a *analysis) study(b *bucket, advance func(count int)) {
	all := b.candidates
	runnable := parallel.Map(all, func(c candidate) bool { return c.subject.Probe() })
	b.candidates = nil
	for i, c := range all {
		if runnable[i] {
			b.candidates = append(b.candidates, c)
		}
	}
	b.references = slices.DeleteFunc(b.references, func(r reference) bool { return !r.subject.Probe() })

	rest := a.matchLibrary(b)
	advance(len(all) - len(rest))
	// A class is held together by its first member, so the ones that may be reported on their own merit go first.
	slices.SortStableFunc(rest, func(x, y candidate) int {
		return cmp.Compare(min(y.statements, leastStatements), min(x.statements, leastStatements))
	})
	for len(rest) > 0 && a.substantial(rest[0].function, leastStatements) {
		c, others := a.gather(rest[0], rest[1:])
		b.classes, rest = append(b.classes, c), others
		advance(len(c.members))
	}
	advance(len(rest))
	b.drifts = findDrifts(b.classes)
	for _, c := range all {
		c.subject.Release()
	}
}

// matchLibrary makes a class for each function that behaves like the library, and returns the others.
func (a *analysis) matchLibrary(b *bucket) (rest []candidate) {
	matches := parallel.Map(b.candidates, func(c candidate) *class {
		for _, r := range b.references {
			if !a.substantial(c.function, leastStatements) || !r.AvailableIn(c.GoVersion) || c.callees[r.Name] ||
				!behaviour.Interchangeable(c.subject, r.subject) {
				continue
			}
			if evidence := behaviour.Compare(c.subject, r.subject, behaviour.Strict); evidence != nil {
				return &class{members: []member{{candidate: c, evidence: evidence}}, library: r.Name}
			}
		}
		return nil
	})
	for i, match := range matches {
		if match == nil {
			rest = append(rest, b.candidates[i])
		} else {
			b.classes = append(b.classes, match)
		}
	}
	return rest
}

// gather returns the class of leader, and the candidates that are not in it.
func (a *analysis) gather(leader candidate, candidates []candidate) (*class, []candidate) {
	standard := behaviour.Strict
	if a.Loose {
		standard = behaviour.Loose
	}
	evidence := parallel.Map(candidates, func(c candidate) *behaviour.Comparison {
		if !rivals(leader, c) {
			return nil
		}
		return behaviour.Compare(leader.subject, c.subject, standard)
	})
	found := &class{members: []member{{candidate: leader}}}
	var rest []candidate
	for i, c := range candidates {
		if evidence[i] == nil {
			rest = append(rest, c)
		} else {
			found.members = append(found.members, member{c, evidence[i], leader.function})
			c.subject.Release()
		}
	}
	return found, rest
}

// rivals reports whether it would be worth knowing that two candidates do the same.
func rivals(x, y candidate) bool {
	return x.function != y.function && !delegates(x.function, y.function) && behaviour.Interchangeable(x.subject, y.subject)
}
