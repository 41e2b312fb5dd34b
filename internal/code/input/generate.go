package input

import (
	"cmp"
	"go/types"
	"math"
	"math/rand/v2"
	"slices"
	"strings"

	"twins/internal/code/interp"
)

const (
	// partsBudget is about the most composite parts in one argument.
	partsBudget = 128
	// longestArray is how many elements of an array are made up. The rest stay zero.
	longestArray = 32
	// MaxCells is the size of the largest variable that is made up.
	MaxCells = 1 << 12
)

// A Generator makes the inputs for one list of parameters. The same seed and hints give the same inputs.
type Generator struct {
	*Source
	params []*interp.Type
	hints  Hints
	random *rand.Rand
	style
	// texts and numbers are those that the current input already holds. Functions compare their
	// arguments, and values drawn independently are hardly ever equal.
	texts   []string
	numbers []int64
	// depth counts the pointers above the value that is being made.
	depth int
}

// A style is what the values of one input have in common. Real arguments hang together: rows are
// equally long, indices are in range, lists are sorted.
type style struct {
	size      int
	low, high int64
	alphabet  []string
	// even makes all lists and strings at one level equally long, and row is that length below the top.
	even bool
	row  int
	// counts makes integer arguments equal to size.
	counts, sorted, distinct bool
	// recase makes text that is used again likely to come in another case.
	recase bool
	// The chances, in percent, that a value is a hint, an edge case, or one that was used before.
	hinted, edgy, reused int
}

// NewGenerator returns a generator.
func (s *Source) NewGenerator(params []*interp.Type, hints Hints, seed uint64) *Generator {
	return &Generator{Source: s, params: params, hints: hints, random: rand.New(rand.NewPCG(seed, 0))}
}

func pick[T any](g *Generator, choices ...T) T { return choices[g.random.IntN(len(choices))] }

func (g *Generator) chance(percent int) bool { return g.random.IntN(100) < percent }

// Pick returns one of the inputs.
func (g *Generator) Pick(inputs []Input) Input { return pick(g, inputs...) }

func (g *Generator) restyle() {
	size := pick(g, 1, 2, 2, 3, 3, 4, 4, 5, 6, 7, 9, 12)
	bounds := pick(g, [][2]int64{
		{0, 1}, {0, 2}, {1, 3}, {0, int64(size - 1)}, {0, int64(size - 1)}, {1, int64(size)}, {1, int64(size)},
		{0, 9}, {1, 9}, {1, 20}, {0, 40}, {1, 100}, {1, 1000}, {-3, 3}, {-20, 20},
	}...)
	g.style = style{
		size: size, low: bounds[0], high: bounds[1], alphabet: g.newAlphabet(),
		even: g.chance(60), row: pick(g, size, size, 2, 2, 3, 1+g.random.IntN(5)),
		counts: g.chance(25), sorted: g.chance(20), distinct: g.chance(20),
		hinted: pick(g, 0, 0, 15, 50, 90), edgy: pick(g, 0, 0, 0, 0, 0, 0, 0, 25), reused: pick(g, 0, 10, 40),
	}
	g.texts, g.numbers = g.texts[:0], g.numbers[:0]
}

// Fresh returns a new input.
func (g *Generator) Fresh() Input {
	g.restyle()
	return g.input()
}

// Harsh returns a new input of the kind that functions get wrong: with extreme numbers, empty or long
// lists, or text that is not ASCII or means something to a library, and comes again in another case.
func (g *Generator) Harsh() Input {
	g.restyle()
	g.edgy = pick(g, 0, 15, 40)
	if g.edgy == 0 || g.chance(50) {
		g.alphabet = g.subset(strings.Split(pick(g, awkward, awkward, punctuation), ""), pick(g, "", "aB", strings.Join(g.alphabet, "")))
		g.reused, g.hinted, g.recase = 70, g.hinted/3, true
	}
	return g.input()
}

// Sweep returns the small numbers in rising order, which take in every byte, if the one parameter is an integer.
func Sweep(params []*interp.Type) []Input {
	var inputs []Input
	if len(params) == 1 && (params[0].Kind == interp.Int || params[0].Kind == interp.Uint) {
		for n := range uint64(1 << 8) {
			inputs = append(inputs, Input{{bits: params[0].Wrap(n)}})
		}
	}
	return inputs
}

func (g *Generator) input() Input {
	in := make(Input, len(g.params))
	for i, t := range g.params {
		if in[i] = g.value(t, partsBudget); g.counts && t.Kind == interp.Int && g.chance(70) {
			in[i].bits = uint64(g.size)
		}
	}
	return in
}

// value makes a value with about budget composite parts.
func (g *Generator) value(t *interp.Type, budget int) Value {
	switch t.Kind {
	case interp.Bool:
		return Value{bits: g.random.Uint64N(2)}
	case interp.Int, interp.Uint:
		return Value{bits: t.Wrap(uint64(g.integer(t)))}
	case interp.Float:
		return Value{bits: math.Float64bits(g.float(t))}
	case interp.String:
		return Value{text: g.text(g.length(budget))}
	case interp.Struct:
		return g.structure(t, budget)
	case interp.Array:
		return Value{parts: g.elements(t.Elem, min(t.Len, longestArray), budget)}
	}
	if budget <= 0 || g.chance(2+g.edgy/2) || t.Elem != nil && t.Elem.Size() > MaxCells {
		return Value{}
	}
	switch t.Kind {
	case interp.Slice:
		return Value{form: present, parts: g.elements(t.Elem, min(g.length(budget), budget), budget)}
	case interp.Map:
		return g.table(t, budget)
	case interp.Pointer:
		return g.pointer(t, budget)
	case interp.Interface:
		return g.dynamicValue(t, budget)
	case interp.Function:
		return Value{form: present, bits: g.random.Uint64()}
	}
	return g.standIn()
}

func (g *Generator) standIn() Value { return Value{form: standIn, bits: 1 + g.random.Uint64N(1<<20)} }

func (g *Generator) length(budget int) int {
	switch {
	case g.chance(g.edgy):
		return pick(g, 0, 0, 1, 1, 33)
	case !g.even:
		return g.random.IntN(g.size + 2)
	case budget == partsBudget:
		return g.size
	}
	return g.row
}

func (g *Generator) elements(t *interp.Type, count, budget int) []Value {
	parts := make([]Value, count)
	for i := range parts {
		parts[i] = g.value(t, (budget-1)/count)
	}
	if t.Kind == interp.Int && t.Bits == 64 && g.distinct {
		for i, n := range g.random.Perm(count) {
			parts[i].bits = uint64(g.low + int64(n))
		}
	}
	if g.sorted {
		slices.SortStableFunc(parts, func(a, b Value) int {
			return cmp.Or(cmp.Compare(int64(a.bits), int64(b.bits)), cmp.Compare(a.text, b.text))
		})
	}
	return parts
}

func (g *Generator) structure(t *interp.Type, budget int) Value {
	if path, name := named(t); path == "strings" && name == "Builder" || path == "bytes" && name == "Buffer" {
		return Value{}
	}
	composites := 1
	for _, field := range t.Fields {
		if g.foreign(t) && !field.Exported() {
			return g.standIn()
		}
		if field.Type.Kind > interp.String {
			composites++
		}
	}
	// One field gets half of the budget, so that even in a wide struct every deep part has its turn.
	parts, favourite := make([]Value, len(t.Fields)), g.random.IntN(len(t.Fields)+1)
	for i, field := range t.Fields {
		share := budget / composites
		if i == favourite {
			share = budget / 2
		}
		if !g.chance(g.reused) {
			parts[i] = g.value(field.Type, share)
		}
	}
	return Value{parts: parts}
}

func (g *Generator) table(t *interp.Type, budget int) Value {
	v := Value{form: present}
	if !plainKey(t.Key) {
		return g.standIn()
	}
	for count := min(g.length(budget), budget); len(v.parts) < 2*count; {
		key := g.value(t.Key, 0)
		if v.hasKey(key) {
			count--
		} else {
			v.parts = append(v.parts, key, g.value(t.Elem, (budget-1)/count))
		}
	}
	return v
}

func plainKey(t *interp.Type) bool {
	return t.Kind == interp.String || t.Kind == interp.Int || t.Kind == interp.Uint || t.Kind == interp.Bool
}

func (v Value) hasKey(key Value) bool {
	for pair := range slices.Chunk(v.parts, 2) {
		if pair[0].bits == key.bits && pair[0].text == key.text {
			return true
		}
	}
	return false
}

// pointer ends lists and trees the sooner, the deeper it is.
func (g *Generator) pointer(t *interp.Type, budget int) Value {
	if g.random.IntN(g.size+3) < g.depth {
		return Value{}
	}
	g.depth++
	defer func() { g.depth-- }()
	if t.Elem.Kind == interp.Struct && slices.ContainsFunc(t.Elem.Fields, func(f interp.Field) bool { return f.Type == t }) {
		budget += budget / 2 // makes up for the share that structure keeps back
	}
	return Value{form: present, parts: []Value{g.value(t.Elem, min(budget, partsBudget)-2-t.Elem.Size()/2)}}
}

func (g *Generator) dynamicValue(t *interp.Type, budget int) Value {
	switch {
	case t.Go.Underlying().(*types.Interface).Empty():
		dynamic := pick(g, g.dynamic...)
		return Value{form: present, dynamic: dynamic, parts: []Value{g.value(dynamic, budget/4)}}
	case t.Go.String() == "error" && g.failure != nil:
		message := Value{parts: []Value{{text: g.text(g.size)}}}
		return Value{form: present, dynamic: g.failure, parts: []Value{{form: present, parts: []Value{message}}}}
	}
	return g.standIn()
}
