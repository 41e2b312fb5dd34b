package input

import (
	"go/constant"
	"go/types"
	"regexp/syntax"
	"slices"
	"unicode"

	"golang.org/x/tools/go/ssa"

	"twins/internal/code/interp"
)

const (
	// mostHints bounds each list of hints, and longestText a string among them.
	mostHints   = 256
	longestText = 300
	// hintDepth is how many calls deep constants are looked for.
	hintDepth = 3
)

// Hints are the constants of a function. Its behaviour tends to change at them.
type Hints struct {
	Numbers []int64
	Floats  []float64
	Texts   []string
	// Letters are the function's character constants, and the characters of its short strings.
	Letters []string
}

// Limits returns the largest numbers that could be limits on a length, and that ordinary inputs stay below.
func (h Hints) Limits() []int64 {
	const most, shortest, longest = 2, 16, 4096
	limits := slices.DeleteFunc(slices.Sorted(slices.Values(h.Numbers)), func(n int64) bool { return n < shortest || n > longest })
	return limits[max(len(limits)-most, 0):]
}

// HintsOf collects the constants of fn, of the functions that it calls and of the variables that it reads.
func (s *Source) HintsOf(fn *ssa.Function) Hints {
	c := &collector{prog: s.prog, seen: map[ssa.Value]bool{}}
	c.visit(fn, hintDepth)
	return c.Hints
}

type collector struct {
	Hints
	prog *interp.Program
	seen map[ssa.Value]bool
}

func note[T comparable](list *[]T, item T) {
	if len(*list) < mostHints && !slices.Contains(*list, item) {
		*list = append(*list, item)
	}
}

func (c *collector) visit(v ssa.Value, depth int) {
	if k, ok := v.(*ssa.Const); ok {
		c.constant(k)
		return
	}
	if c.seen[v] {
		return
	}
	c.seen[v] = true
	switch v := v.(type) {
	case *ssa.Function:
		if depth > 0 && v.Object() != nil && c.prog.Owns(v.Object().Pkg()) {
			for instr := range interp.Instructions(v) {
				c.operands(instr, depth-1)
			}
		}
	case *ssa.Global:
		if c.prog.Owns(v.Pkg.Pkg) {
			for instr := range interp.Instructions(v.Pkg.Func("init")) {
				if slices.ContainsFunc(instr.Operands(nil), func(operand *ssa.Value) bool { return *operand == v }) {
					c.initialiser(instr)
				}
			}
		}
	}
}

func (c *collector) operands(instr ssa.Instruction, depth int) {
	if call, ok := instr.(*ssa.Call); ok && call.Call.StaticCallee() != nil {
		switch call.Call.StaticCallee().String() {
		case "regexp.MustCompile":
			c.pattern(call.Call.Args[0])
			return
		case "errors.New", "fmt.Errorf":
			return // a message is no input
		}
	}
	for _, operand := range instr.Operands(nil) {
		c.visit(*operand, depth)
	}
}

// initialiser visits the instructions that are connected with instr, which make up one variable's first value.
func (c *collector) initialiser(instr ssa.Instruction) {
	done := map[ssa.Instruction]bool{}
	for pending := []ssa.Instruction{instr}; len(pending) > 0 && len(done) < 8*mostHints; pending = pending[1:] {
		if instr = pending[0]; done[instr] {
			continue
		}
		done[instr] = true
		c.operands(instr, 0)
		for _, operand := range instr.Operands(nil) {
			if source, ok := (*operand).(ssa.Instruction); ok {
				pending = append(pending, source)
			}
		}
		if v, ok := instr.(ssa.Value); ok {
			pending = append(pending, *v.Referrers()...)
		}
	}
}

func (c *collector) constant(k *ssa.Const) {
	basic, ok := k.Type().Underlying().(*types.Basic)
	switch {
	case !ok || k.Value == nil:
	case basic.Info()&types.IsFloat != 0:
		note(&c.Floats, k.Float64())
	case basic.Info()&types.IsInteger != 0:
		n, _ := constant.Int64Val(constant.ToInt(k.Value))
		note(&c.Numbers, n)
		if (basic.Kind() == types.Uint8 || basic.Kind() == types.Int32) && n >= '\t' && n <= unicode.MaxRune {
			note(&c.Letters, string(rune(n)))
			// A letter or a digit tends to be the start of a range.
			for next := rune(n) + 1; next <= rune(n)+2 && next < unicode.MaxASCII && unicode.In(next, unicode.Letter, unicode.Digit); next++ {
				note(&c.Letters, string(next))
			}
		}
	case basic.Info()&types.IsString != 0:
		c.text(constant.StringVal(k.Value))
	}
}

func (c *collector) text(s string) {
	const short = 12
	if s == "" || len(s) > longestText {
		return
	}
	note(&c.Texts, s)
	if len(s) <= short {
		for _, r := range s {
			note(&c.Letters, string(r))
		}
	}
}

// pattern adds strings that a regular expression matches.
func (c *collector) pattern(v ssa.Value) {
	const samples = 8
	k, ok := v.(*ssa.Const)
	if !ok {
		return
	}
	if re, err := syntax.Parse(constant.StringVal(k.Value), syntax.Perl); err == nil {
		g := (*Source)(nil).NewGenerator(nil, Hints{}, 0)
		for range samples {
			c.text(string(g.match(nil, re)))
		}
	}
}

func (g *Generator) match(text []rune, re *syntax.Regexp) []rune {
	times := 1
	switch re.Op {
	case syntax.OpLiteral:
		return append(text, re.Rune...)
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return append(text, 'x')
	case syntax.OpCharClass:
		if len(re.Rune) == 0 {
			return text
		}
		i := 2 * g.random.IntN(len(re.Rune)/2)
		return append(text, min(max(pick(g, ' ', '5', 'b', '~'), re.Rune[i]), re.Rune[i+1]))
	case syntax.OpAlternate:
		return g.match(text, pick(g, re.Sub...))
	case syntax.OpStar, syntax.OpQuest:
		times = g.random.IntN(2)
	case syntax.OpPlus:
		times = 1 + g.random.IntN(3)
	case syntax.OpRepeat:
		times = pick(g, re.Min, max(re.Min, re.Max))
	}
	for ; times > 0 && len(text) <= longestText; times-- {
		for _, sub := range re.Sub {
			text = g.match(text, sub)
		}
	}
	return text
}
