package behaviour

import (
	"hash/crc32"
	"slices"

	"twins/internal/code/input"
	"twins/internal/code/interp"
)

const (
	// probes is the number of shared inputs, and probeFuel pays for them all.
	probes    = 32
	probeFuel = 6 * runFuel

	// A search makes at least leastTrials inputs. It goes on to mostTrials while blocks or variety are missing.
	leastTrials = 400
	mostTrials  = 2500
	searchFuel  = 50 * runFuel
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
	// trials begin with those that were the first to take some branch.
	trials []trial
	// unsupported is set if some input led to what the interpreter cannot do.
	unsupported bool
}

type search struct {
	exploration
	tried    map[uint64]bool
	branches map[interp.Branch]bool
	results  tally
	missing  interp.Blocks
	// spent is the fuel of the runs that returned.
	spent int
	// telling holds the inputs that took a new branch, and rare those that gave an uncommon result.
	telling, rare []input.Input
}

func (s *Subject) search() *exploration {
	seed := uint64(crc32.ChecksumIEEE([]byte(s.ssa.String())))
	generator := s.lab.source.NewGenerator(s.params, s.lab.source.HintsOf(s.ssa), seed)
	state := &search{tried: map[uint64]bool{}, branches: map[interp.Branch]bool{}, missing: s.fn.Blocks()}
	s.lab.withRunner(searchFuel, func(r *runner) {
		state.try(r, s, make(input.Input, len(s.params)))
		for i := 0; i < mostTrials && r.fuel > 0 && !state.unsupported && (i < leastTrials || !state.satisfied()); i++ {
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
	return &exploration{slices.Clip(state.trials), state.unsupported}
}

// limit gives most runs a multiple of the usual cost, so that the hopeless ones do not use up the search.
func (state *search) limit(i int) int {
	const exceptions, multiple = 16, 10
	if i%exceptions == 0 || state.results.total == 0 {
		return runFuel
	}
	return min(runFuel/20+multiple*state.spent/state.results.total, runFuel)
}

func (state *search) satisfied() bool {
	return state.missing.Count() == 0 && state.results.total >= 2*leastAgreed && state.results.variety() >= leastVariety
}

func (state *search) try(r *runner, s *Subject, in input.Input) {
	id := in.ID()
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
		state.missing.Remove(seen.reached)
		state.results.add(seen)
		state.spent += seen.spent
		rare = !state.results.dull(seen)
		for branch := range r.Branches {
			telling = telling || !state.branches[branch]
			state.branches[branch] = true
		}
	}
	if rare {
		state.rare = append(state.rare, in)
	}
	switch t := (trial{in, id, seen}); {
	case telling:
		state.trials = slices.Insert(state.trials, len(state.telling), t)
		state.telling = append(state.telling, in)
	case rare || len(state.trials) < leastTrials:
		state.trials = append(state.trials, t)
	}
}

// A tally counts how often each outcome was seen.
type tally struct {
	counts map[uint64]int
	// most is the count of the commonest outcome.
	total, most int
}

// class puts together all runs that only hand back an argument.
func (o observation) class() uint64 {
	if o.echo && o.effects == 0 {
		return 0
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

func (t *tally) dull(seen observation) bool { return t.counts[seen.class()] == t.most }
