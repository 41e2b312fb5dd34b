package behaviour

import (
	"twins/internal/code/input"
	"twins/internal/code/interp"
)

const (
	// Two functions are the same if both return on leastAgreed inputs, and leastVariety of the
	// outcomes are not the commonest one: agreeing on "false" shows little.
	leastAgreed  = 40
	leastVariety = 18
	// nearly is the share of inputs, in percent, on which functions that have drifted still agree.
	nearly = 80

	compareFuel = 100 * runFuel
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

	a, b     *Subject
	outcomes tally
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

// refutes reports whether the differences so far rule the standard out.
func (c *Comparison) refutes(standard Standard) bool {
	const grace = 12
	switch standard {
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
	var first Comparison
	for i := range min(len(a.probed), len(b.probed)) {
		if first.record(nil, a.probed[i], b.probed[i]); first.refutes(standard) {
			return nil
		}
	}
	c := &Comparison{a: a, b: b}
	missingA, missingB := a.fn.Blocks(), b.fn.Blocks()
	finished := c.exchange(func(in input.Input, seenA, seenB observation) bool {
		r := c.record(in, seenA, seenB)
		if r >= equal {
			missingA.Remove(seenA.reached)
			missingB.Remove(seenB.reached)
		}
		if r == otherEffects {
			seenA.effects = 0
		}
		if r == equal || r == otherEffects && standard == Loose {
			c.outcomes.add(seenA)
		}
		return !c.refutes(standard)
	})
	switch variety := c.outcomes.variety(); {
	case !finished || c.outcomes.total < leastAgreed || variety < leastVariety:
		return nil
	case standard != Near && missingA.Count()+missingB.Count() > 0:
		return nil
	case standard >= Guarded && (c.Differed() == 0 || 100*c.outcomes.total < nearly*(c.outcomes.total+c.Differed())):
		return nil
	case standard == Near && 100*variety < nearly*(variety+c.OtherResults):
		// Two tests that are nearly always false agree nearly always.
		return nil
	}
	return c
}

// exchange runs each function on the other's inputs, in turns, while visit returns true.
// It reports whether it got to the end of the inputs or of its fuel.
func (c *Comparison) exchange(visit func(in input.Input, a, b observation) bool) (finished bool) {
	ofA, ofB := c.a.explore(), c.b.explore()
	finished = !ofA.unsupported && !ofB.unsupported
	done := map[uint64]bool{}
	c.a.lab.withRunner(compareFuel, func(r *runner) {
		cross := func(trials []trial, i int, other *Subject) {
			if !finished || i >= len(trials) || done[trials[i].id] {
				return
			}
			t := trials[i]
			done[t.id] = true
			switch seen := r.observe(other, t.input); {
			case seen.status == interp.Unsupported:
				finished = false
			case other == c.b:
				finished = visit(t.input, t.observation, seen)
			default:
				finished = visit(t.input, seen, t.observation)
			}
		}
		for i := 0; finished && r.fuel > 0 && i < max(len(ofA.trials), len(ofB.trials)); i++ {
			cross(ofA.trials, i, c.b)
			cross(ofB.trials, i, c.a)
		}
	})
	return finished
}
