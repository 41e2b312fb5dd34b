package behaviour

import (
	"hash/crc32"
	"slices"

	"golang.org/x/tools/go/ssa"

	"twins/internal/code/input"
	"twins/internal/code/interp"
)

const (
	// probes is the number of shared inputs, and probeFuel pays for them all.
	probes    = 32
	probeFuel = 6 * runFuel

	// A full search makes at least leastTrials inputs. While blocks or variety are missing it goes on to
	// mostTrials, unless it finds nothing for as long as its patience.
	sketchTrials = 48
	leastTrials  = 250
	// mostDull bounds the trials that are kept although they took no new branch and gave the usual result.
	mostDull     = 300
	patience     = 600
	mostTrials   = 2500
	fuelPerTrial = runFuel / 6
)

// Probe runs s on the inputs that all functions of its signature share, and reports whether it can be run.
// It must come before any comparison.
func (s *Subject) Probe() bool {
	generator := s.lab.source.NewGenerator(s.params, input.Hints{}, 0)
	runnable := true
	s.lab.withRunner(probeFuel, func(r *runner) {
		for runnable && len(s.probed) < probes && r.fuel > 0 {
			seen := r.observe(s, generator.Fresh())
			s.probed = append(s.probed, seen)
			runnable = seen.status != interp.Unsupported
		}
	})
	return runnable
}

type trial struct {
	input input.Input
	id    uint64
	observation
}

// An exploration is what a search found out about one function.
type exploration struct {
	// trials begin with those that were the first to take some branch. A sketch keeps no dull ones after them.
	trials []trial
	// telling holds the inputs of those first trials.
	telling []input.Input
	// variety is that of the outcomes, and reach the percentage of the function's blocks that were run.
	variety, reach int
	// unsupported is set if some input led to what the interpreter cannot do.
	unsupported bool
}

// promising reports whether another function's inputs could still make up for what the search missed.
func (e *exploration) promising(standard Standard) bool {
	const leastReach = 75
	return !e.unsupported && e.variety > 1 && (standard >= Near || e.reach >= leastReach)
}

type search struct {
	exploration
	tried    map[uint64]bool
	branches map[interp.Branch]bool
	results  tally
	missing  interp.Gaps
	// spent is the fuel of the runs that returned.
	spent int
	// rare holds the inputs that gave an uncommon result.
	rare []input.Input
	// idle counts the trials since the last that was of any use.
	idle int
}

// generator returns one with the function's hints. Its seed depends on the function's name and on the purpose.
func (s *Subject) generator(purpose int) *input.Generator {
	seed := uint64(crc32.ChecksumIEEE([]byte(s.ssa.String()))) + uint64(purpose)<<32
	return s.lab.source.NewGenerator(s.params, s.hints(), seed)
}

func (s *Subject) search(least, most int) *exploration {
	generator, variety := s.generator(most), s.neededVariety()
	state := &search{tried: map[uint64]bool{}, branches: map[interp.Branch]bool{}, missing: interp.GapsIn(s.ssa)}
	s.lab.withRunner(least*fuelPerTrial, func(r *runner) {
		state.try(r, s, make(input.Input, len(s.params)))
		if most > sketchTrials {
			state.sweep(r, s)
		}
		for i := 0; i < most && r.fuel > 0 && !state.unsupported && (i < least || state.hopeful(variety)); i++ {
			r.limit = state.limit(i)
			switch {
			case i%4 == 1 && len(state.telling) > 0:
				state.try(r, s, generator.Vary(generator.Pick(state.telling)))
			case i%4 == 3 && len(state.rare) > 0:
				state.try(r, s, generator.Vary(generator.Pick(state.rare)))
			default:
				state.try(r, s, generator.Fresh())
			}
		}
	})
	found := state.exploration
	left, all := state.missing.Count(func(fn *ssa.Function) bool { return fn == s.ssa })
	found.variety, found.reach = state.results.variety(), 100-100*left/max(all, 1)
	switch {
	case most == sketchTrials:
		rest := slices.DeleteFunc(found.trials[len(found.telling):], func(t trial) bool { return state.results.dull(t.observation) })
		found.trials = slices.Concat(found.trials[:len(found.telling)], rest)
	case !found.promising(Near):
		found.trials, found.telling = nil, nil
	}
	return &found
}

// sweep goes on until the numbers are too large to afford.
func (state *search) sweep(r *runner, s *Subject) {
	floor := r.fuel / 3
	for _, in := range input.Sweep(s.params) {
		before := r.fuel
		if state.try(r, s, in); before-r.fuel >= runFuel || r.fuel < floor || state.unsupported {
			return
		}
	}
}

// limit gives most runs a multiple of the usual cost, so that the hopeless ones do not use up the search.
func (state *search) limit(i int) int {
	const exceptions, multiple = 16, 10
	if i%exceptions == 0 || state.results.total == 0 {
		return runFuel
	}
	return min(runFuel/20+multiple*state.spent/state.results.total, runFuel)
}

func (state *search) hopeful(variety int) bool {
	satisfied := state.missing.Closed() && state.results.total >= 2*leastAgreed && state.results.variety() >= variety
	return !satisfied && state.idle < patience
}

func (state *search) try(r *runner, s *Subject, in input.Input) {
	id := in.ID()
	state.idle++
	if state.tried[id] {
		return
	}
	state.tried[id] = true
	seen := r.observe(s, in)
	if seen.status <= interp.Exhausted {
		state.unsupported = seen.status == interp.Unsupported
		return
	}
	telling, rare := false, false
	if seen.status == interp.Returned {
		state.missing.Fill(seen.reached)
		state.results.add(seen)
		state.spent += seen.spent
		rare = !state.results.dull(seen)
		for branch := range r.Branches {
			telling = telling || !state.branches[branch]
			state.branches[branch] = true
		}
	}
	if telling || rare && len(state.rare) < 2*leastVariety {
		state.idle = 0
	}
	if rare {
		state.rare = append(state.rare, in)
	}
	switch t := (trial{in, id, seen}); {
	case telling:
		state.trials = slices.Insert(state.trials, len(state.telling), t)
		state.telling = append(state.telling, in)
	case len(state.trials) < mostDull || rare && len(state.trials) < 2*mostDull:
		state.trials = append(state.trials, t)
	}
}

// A tally counts how often each outcome was seen.
type tally struct {
	counts map[uint64]int
	// most is the count of the commonest outcome.
	total, most int
}

// class puts together all runs that only hand back the same argument.
func (o observation) class() uint64 {
	if o.echo > 0 && o.effects == 0 {
		return uint64(o.echo)
	}
	return o.results + o.effects
}

func (t *tally) add(seen observation) {
	if t.counts == nil {
		t.counts = map[uint64]int{}
	}
	t.counts[seen.class()]++
	t.total, t.most = t.total+1, max(t.most, t.counts[seen.class()])
}

// variety counts the outcomes other than the commonest.
func (t *tally) variety() int { return t.total - t.most }

// dull reports whether an outcome is the commonest. None is while they all differ.
func (t *tally) dull(seen observation) bool { return t.most > 1 && t.counts[seen.class()] == t.most }
