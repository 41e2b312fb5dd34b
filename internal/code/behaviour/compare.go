package behaviour

import (
	"twins/internal/code/input"
	"twins/internal/code/interp"
)

const (
	// Two functions are the same if both return on leastAgreed inputs, and leastVariety of the
	// outcomes are not the commonest one: agreeing on "false" shows little.
	leastAgreed       = 40
	leastVariety      = 18
	leastPlainVariety = 3
	// nearly is the share of inputs, in percent, on which functions that have drifted still agree.
	nearly = 80
	// looseCoverage is the share of blocks, in percent, that Loose asks to have run. It allows for dead code.
	looseCoverage = 90

	// harshTrials is the number of extra inputs that each of two functions brings, once they have agreed on all others.
	harshTrials = 120
	compareFuel = 60 * runFuel
)

// A Standard says how alike two functions have to be.
type Standard int

const (
	// Strict asks for the same results, the same changes to arguments, and panics on the same inputs.
	Strict Standard = iota
	// Loose asks for the same results wherever both return.
	Loose
	// Guarded is Strict but for a few inputs on which only one panics, as when the other has gained a guard.
	Guarded
	// Near asks for the same outcome on nearly all inputs.
	Near
)

// A relation is how two outcomes of one input compare.
type relation int

const (
	unknown relation = iota
	bothPanic
	equal
	otherEffects
	onePanics
	otherResults
)

func relate(a, b observation) relation {
	switch {
	case a.status <= interp.Exhausted || b.status <= interp.Exhausted:
		return unknown
	case a.status != b.status:
		return onePanics
	case a.status == interp.Panicked:
		return bothPanic
	case a.results != b.results:
		return otherResults
	case a.effects != b.effects || a.shared != b.shared:
		return otherEffects
	}
	return equal
}

// A Comparison is the evidence about two functions.
type Comparison struct {
	// Agreed counts the distinct inputs on which both returned the same results.
	Agreed int
	// The inputs that told them apart, by how: one panicked, they left their arguments or shared
	// memory with them differently, or their results differed.
	OnePanics, OtherEffects, OtherResults int
	// NilDiffers is set if one returned nil where the other returned an empty slice or map.
	NilDiffers bool
	// Unreached counts the blocks of the two that no input reached.
	Unreached int

	a, b     *Subject
	standard Standard
	// differing holds inputs that tell the two apart whatever the order of maps.
	differing []input.Input
}

// Differed counts the inputs that told the functions apart.
func (c *Comparison) Differed() int { return c.OnePanics + c.OtherEffects + c.OtherResults }

func (c *Comparison) record(in input.Input, a, b observation) relation {
	r := relate(a, b)
	switch r {
	case onePanics:
		c.OnePanics++
	case otherResults:
		c.OtherResults++
	case otherEffects:
		c.OtherEffects++
	}
	if r == equal || r == otherEffects {
		c.Agreed++
		c.NilDiffers = c.NilDiffers || a.nils != b.nils
	}
	if r > equal && in != nil && !a.unstable && !b.unstable {
		c.differing = append(c.differing, in)
	}
	return r
}

// refuted reports whether the differences so far rule the standard out.
func (c *Comparison) refuted() bool {
	const grace = 12
	switch c.standard {
	case Strict:
		return c.Differed() > 0
	case Loose:
		return c.OtherResults > 0
	case Guarded:
		if c.OtherResults+c.OtherEffects > 0 {
			return true
		}
	}
	return c.Differed() > grace+c.Agreed/2
}

// Compare returns the evidence that two probed functions of one signature meet the standard, or nil if they do not.
func Compare(a, b *Subject, standard Standard) *Comparison {
	first := Comparison{standard: standard}
	for i := range min(len(a.probed), len(b.probed)) {
		if first.record(nil, a.probed[i], b.probed[i]); first.refuted() {
			return nil
		}
	}
	d := &duel{
		Comparison: &Comparison{a: a, b: b, standard: standard},
		done:       map[uint64]bool{}, missing: [2]interp.Blocks{a.fn.Blocks(), b.fn.Blocks()},
	}
	stands := false
	a.lab.withRunner(compareFuel, func(r *runner) {
		d.runner = r
		stands = d.replay(a, a.sketch) && d.replay(b, b.sketch) &&
			a.explore().promising(standard) && d.replay(a, a.explore) &&
			b.explore().promising(standard) && d.replay(b, b.explore) &&
			d.provoke(a) && d.provoke(b) && d.convincing()
	})
	if !stands {
		return nil
	}
	return d.Comparison
}

// A duel is a comparison that is under way. Its steps report whether the standard may still be met.
type duel struct {
	*Comparison
	*runner
	done     map[uint64]bool
	missing  [2]interp.Blocks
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
		if id := in.ID(); !d.done[id] && !d.answer(s, trial{in, id, d.observe(s, in)}) {
			return false
		}
	}
	return true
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
		d.missing[0].Remove(seen[0].reached)
		d.missing[1].Remove(seen[1].reached)
	}
	if r == otherEffects {
		seen[0].effects = 0
	}
	if r == equal || r == otherEffects && d.standard == Loose {
		d.outcomes.add(seen[0])
	}
	return min(seen[0].status, seen[1].status) != interp.Unsupported && !d.refuted()
}

func (d *duel) convincing() bool {
	agreed, variety := d.outcomes.total, d.outcomes.variety()
	switch {
	case agreed < leastAgreed || variety < max(d.a.neededVariety(), d.b.neededVariety()):
		return false
	case d.standard >= Guarded && (d.Differed() == 0 || 100*agreed < nearly*(agreed+d.Differed())):
		return false
	case d.standard == Near:
		// Two tests that are nearly always false agree nearly always, so the commonest outcome does not count.
		return 100*variety >= nearly*(variety+d.OtherResults)
	}
	d.Unreached = d.missing[0].Count() + d.missing[1].Count()
	blocks := d.a.fn.Blocks().Count() + d.b.fn.Blocks().Count()
	return d.Unreached == 0 || d.standard == Loose && 100*(blocks-d.Unreached) >= looseCoverage*blocks
}
