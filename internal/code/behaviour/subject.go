// Package behaviour compares functions by running them on the same inputs.
//
// The work grows with the hope of a match. Every function first runs on a few inputs that all
// functions of its signature share. One that agrees with another there is explored: inputs are made
// from its own constants and varied until its blocks are reached. Two functions are then each run on
// the other's inputs and on awkward ones, which stops at the first difference.
package behaviour

import (
	"cmp"
	"hash/maphash"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/ssa"

	"twins/internal/code/input"
	"twins/internal/code/interp"
	"twins/internal/code/structure"
)

// runFuel pays for one run: about as many instructions.
const runFuel = 120_000

// A Lab runs the functions of one program. But for NewSubject, it is safe for concurrent use.
type Lab struct {
	prog     *interp.Program
	source   *input.Source
	forms    *structure.Hasher
	machines sync.Pool
	seed     maphash.Seed
}

// NewLab returns a lab for prog.
func NewLab(prog *interp.Program, forms *structure.Hasher) *Lab {
	return &Lab{
		prog: prog, forms: forms, source: input.NewSource(prog), seed: maphash.MakeSeed(),
		machines: sync.Pool{New: func() any { return prog.NewMachine() }},
	}
}

// A Signature is the same for functions that can be given the same inputs and whose results can be compared.
// The order of parameters of different types does not matter, and a receiver is a parameter if it is used.
type Signature string

// A Subject is a function under study.
type Subject struct {
	Signature Signature

	lab *Lab
	ssa *ssa.Function
	fn  *interp.Func
	// params are the types of an input's values, and order says which parameter each one is.
	params []*interp.Type
	order  []int
	// typeNames and converts are for [Interchangeable].
	typeNames []string
	converts  bool
	calls     []call

	probed []observation
	hints  func() input.Hints
	// sketch is a short search, which is enough to tell most functions apart, and explore a full one.
	sketch, explore func() *exploration
}

// NewSubject returns nil for a function that cannot be run, or that has nothing to be run on.
func (l *Lab) NewSubject(fn *ssa.Function) *Subject {
	s := &Subject{lab: l, ssa: fn, fn: l.prog.Func(fn)}
	params, results := s.fn.Signature()
	for i, t := range params {
		if t.Size() > input.MaxCells {
			return nil
		}
		if i > 0 || fn.Signature.Recv() == nil || len(*fn.Params[0].Referrers()) > 0 {
			s.order = append(s.order, i)
		}
	}
	if len(s.order) == 0 || l.prog.Obstacle(fn) != "" {
		return nil
	}
	slices.SortStableFunc(s.order, func(i, j int) int {
		return cmp.Compare(l.source.Shape(params[i]), l.source.Shape(params[j]))
	})
	for _, i := range s.order {
		s.params = append(s.params, params[i])
		s.Signature += Signature(l.source.Shape(params[i]))
	}
	s.Signature += "→"
	for _, t := range results {
		s.Signature += Signature(l.source.Shape(t))
	}
	s.noteTypes()
	s.noteCalls()
	s.hints = sync.OnceValue(func() input.Hints { return l.source.HintsOf(fn) })
	s.Release()
	return s
}

// Release drops the inputs that comparisons have made for s. They are made again if they are needed.
func (s *Subject) Release() {
	s.sketch = sync.OnceValue(func() *exploration { return s.search(sketchTrials, sketchTrials) })
	s.explore = sync.OnceValue(func() *exploration { return s.search(leastTrials, mostTrials) })
}

// arrange puts an input's values in the order of the function's parameters. A receiver that is not used is zero.
func (s *Subject) arrange(in input.Input) input.Input {
	arranged := make(input.Input, len(s.ssa.Params))
	for i, v := range in {
		arranged[s.order[i]] = v
	}
	return arranged
}

// neededVariety is lower for a function without loops and calls. All that it can do is compare
// and pick, and that is tried out with its own constants. It is lower too where all small inputs are tried.
func (s *Subject) neededVariety() int {
	if input.Sweep(s.params) != nil {
		return leastPlainVariety
	}
	for instr := range interp.Instructions(s.ssa) {
		call, isCall := instr.(*ssa.Call)
		if isCall && !strings.HasPrefix(call.Call.Value.String(), "builtin ") ||
			slices.ContainsFunc(instr.Block().Succs, func(next *ssa.BasicBlock) bool { return next.Dominates(instr.Block()) }) {
			return leastVariety
		}
	}
	return leastPlainVariety
}

// An observation is an outcome, boiled down to what comparisons need.
type observation struct {
	status interp.Status
	// results and effects are hashes. The effects are what happens to the arguments, and are 0 if nothing does.
	results, effects uint64
	nils, shared     int
	echo             int
	// unstable marks an outcome that depends on the order of a map.
	unstable bool
	reached  interp.Reach
	spent    int
}

// A runner is a machine and a budget of fuel for a series of runs.
type runner struct {
	*interp.Machine
	// fuel is what is left for the series, and limit the most for one run.
	fuel, limit int
}

func (l *Lab) withRunner(fuel int, do func(*runner)) {
	m := l.machines.Get().(*interp.Machine)
	defer l.machines.Put(m)
	do(&runner{m, fuel, runFuel})
}

func (r *runner) run(s *Subject, in input.Input, backwards bool) interp.Outcome {
	// Building and describing an input takes time too.
	const overhead, perPart = 200, 25
	out := r.Run(s.fn, func() []interp.Value {
		params, _ := s.fn.Signature()
		return s.arrange(in).Build(params)
	}, interp.Options{Fuel: r.limit, Backwards: backwards})
	r.fuel -= out.Spent + overhead + perPart*in.Parts()
	return out
}

func (r *runner) observe(s *Subject, in input.Input) observation {
	out := r.run(s, in, false)
	seen := s.boil(out)
	if out.Ordered && out.Status > interp.Exhausted {
		again := s.boil(r.run(s, in, true))
		if again.status != seen.status || again.results != seen.results || again.effects != seen.effects {
			seen.status, seen.unstable = min(seen.status, again.status), true
			seen.results, seen.effects = seen.results+again.results, seen.effects+again.effects
		}
	}
	if seen.status == interp.Returned {
		seen.reached = r.Reached()
	}
	return seen
}

func (s *Subject) boil(out interp.Outcome) observation {
	seen := observation{status: out.Status, nils: out.Nils, echo: out.Echo, spent: out.Spent}
	if out.Status != interp.Returned {
		return seen
	}
	var changes strings.Builder
	for _, i := range s.order {
		if out.Changed != nil {
			changes.WriteString(out.Changed[i] + "|")
		}
	}
	if changes.Len() > len(s.order) {
		seen.effects = maphash.String(s.lab.seed, changes.String())
	}
	seen.results = maphash.String(s.lab.seed, out.Results+out.Calls)
	if out.Results == "" {
		// What a function without results does to its arguments is its result.
		seen.results, seen.effects = seen.results+seen.effects, 0
	}
	seen.shared = out.Shared
	return seen
}
