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
	// stretchFuel pays for one run on a very long input.
	stretchFuel = 4 * runFuel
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
	// Branched is for two functions whose text differs in one branch. They must agree on some inputs, and differ on some.
	Branched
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
	// Unreached counts the blocks that no input reached, in the two and in the callees that they do not have in common.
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
	case Branched:
		return false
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
		done:       map[uint64]bool{}, missing: interp.GapsIn(a.ssa, b.ssa),
	}
	stands := false
	a.lab.withRunner(compareFuel, func(r *runner) {
		d.runner = r
		stands = d.replay(a, a.sketch) && d.replay(b, b.sketch) &&
			a.explore().promising(standard) && d.replay(a, a.explore) &&
			b.explore().promising(standard) && d.replay(b, b.explore) &&
			d.provoke(a) && d.provoke(b) && d.stretch(a) && d.stretch(b) &&
			d.convincing() && d.pare(a) && d.pare(b) && d.convincing()
	})
	if !stands || a.leadsTo(b) || b.leadsTo(a) {
		return nil
	}
	return d.Comparison
}
