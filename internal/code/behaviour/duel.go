package behaviour

import (
	"slices"

	"golang.org/x/tools/go/ssa"

	"twins/internal/code/input"
	"twins/internal/code/interp"
)

// A duel is a comparison that is under way. Its steps report whether the standard may still be met.
type duel struct {
	*Comparison
	*runner
	done     map[uint64]bool
	missing  interp.Gaps
	outcomes tally
}

// share returns the level down to which one step may use the fuel, so that the later ones have their turn.
func (d *duel) share() int { return d.fuel - compareFuel/6 }

// replay runs the other function on the inputs that a search made for s.
func (d *duel) replay(s *Subject, search func() *exploration) bool {
	found, floor := search(), d.share()
	for _, t := range found.trials {
		if d.fuel > floor && !d.done[t.id] && !d.answer(s, t) {
			return false
		}
	}
	return !found.unsupported
}

// provoke tries awkward inputs, and more around those that were telling for s.
func (d *duel) provoke(s *Subject) bool {
	generator, telling, floor := s.generator(0), s.explore().telling, d.share()
	for i := 0; i < harshTrials && d.fuel > floor && (d.standard < Guarded || d.Differed() == 0); i++ {
		in := generator.Harsh()
		if i%3 == 0 && len(telling) > 0 {
			in = generator.Vary(generator.Pick(telling))
		}
		if !d.try(s, in) {
			return false
		}
	}
	return true
}

// stretch tries strings and lists that are longer than the numbers in s. A limit such as
// min(len(list), 100) has no block of its own, so coverage does not ask for them.
func (d *duel) stretch(s *Subject) bool {
	const each = 2
	floor := d.share()
	d.limit = stretchFuel
	defer func() { d.limit = runFuel }()
	for _, limit := range s.hints().Limits() {
		tried := 0
		for _, t := range slices.Backward(s.explore().trials) {
			if tried == each || d.fuel <= floor || d.standard >= Guarded && d.Differed() > 0 {
				break
			}
			if t.status != interp.Returned || d.outcomes.dull(t.observation) {
				continue
			}
			if in, ok := t.input.Stretch(s.params, int(limit)+2); ok {
				if tried++; !d.try(s, in) {
					return false
				}
			}
		}
	}
	return true
}

// pare strips some inputs down to what s needs for an uncommon result. A rich input may hold what
// either function looks for, and so hide that they look for different things.
func (d *duel) pare(s *Subject) bool {
	const starts, triesEach = 3, 80
	trials, pared := s.explore().trials, 0
	for i := len(trials) - 1; i >= 0 && pared < starts && d.fuel > 0 && d.standard < Guarded; i-- {
		t := trials[i]
		if t.status != interp.Returned || d.outcomes.dull(t.observation) {
			continue
		}
		pared++
		tries := 0
		in := input.Shrink(s.params, t.input, func(in input.Input) bool {
			if tries++; tries > triesEach || d.fuel <= 0 {
				return false
			}
			seen := d.observe(s, in)
			return seen.status == interp.Returned && !d.outcomes.dull(seen)
		})
		if !d.try(s, in) {
			return false
		}
	}
	return true
}

// try runs both functions on an input, unless they have had it.
func (d *duel) try(s *Subject, in input.Input) bool {
	id := in.ID()
	return d.done[id] || d.answer(s, trial{in, id, d.observe(s, in)})
}

// answer runs the other function on a trial of s.
func (d *duel) answer(s *Subject, t trial) bool {
	d.done[t.id] = true
	if t.status == interp.Exhausted {
		return true
	}
	seen := [2]observation{t.observation, t.observation}
	if s == d.a {
		seen[1] = d.observe(d.b, t.input)
	} else {
		seen[0] = d.observe(d.a, t.input)
	}
	r := d.record(t.input, seen[0], seen[1])
	if r >= equal {
		d.missing.Fill(seen[0].reached)
		d.missing.Fill(seen[1].reached)
	}
	if r == otherEffects {
		// An argument that comes back changed is a result like any other, and no echo.
		seen[0].effects, seen[0].echo = 0, min(seen[0].echo, seen[1].echo)
	}
	if r == equal || r == otherEffects && d.standard == Loose {
		d.outcomes.add(seen[0])
	}
	return min(seen[0].status, seen[1].status) != interp.Unsupported && !d.refuted()
}

func (d *duel) convincing() bool {
	agreed, variety := d.outcomes.total, d.outcomes.variety()
	switch {
	case d.standard == Branched:
		return d.Differed() > 0 && agreed >= leastAgreed/2 && variety >= leastPlainVariety
	case agreed < leastAgreed || variety < max(d.a.neededVariety(), d.b.neededVariety()):
		return false
	case d.standard >= Guarded && (d.Differed() == 0 || 100*agreed < nearly*(agreed+d.Differed())):
		return false
	case d.standard == Near:
		// Two tests that are nearly always false agree nearly always, so the commonest outcome does not count.
		return 100*variety >= nearly*(variety+d.OtherResults)
	}
	common := commonCallees(d.a, d.b)
	left, all := d.missing.Count(func(fn *ssa.Function) bool { return !common[fn] })
	d.Unreached = left
	return d.covers(left, all) && d.covers(d.missing.Count(func(fn *ssa.Function) bool { return fn == d.a.ssa || fn == d.b.ssa }))
}

func (d *duel) covers(left, all int) bool {
	return left == 0 || d.standard == Loose && 100*(all-left) >= looseCoverage*all
}
