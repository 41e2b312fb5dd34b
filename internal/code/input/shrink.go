package input

import (
	"iter"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"twins/internal/code/interp"
)

// mostShrinks bounds the inputs that one call of Shrink tries.
const mostShrinks = 3000

// Shrink returns the simplest input that it can reach from in, in steps for which keep holds.
func Shrink(params []*interp.Type, in Input, keep func(Input) bool) Input {
	tries := 0
	for improved := true; improved; {
		improved = false
		for candidate := range in.simpler(params) {
			if tries++; tries > mostShrinks {
				return in
			}
			if improved = keep(candidate); improved {
				in = candidate
				break
			}
		}
	}
	return in
}

func (in Input) simpler(params []*interp.Type) iter.Seq[Input] {
	return func(yield func(Input) bool) {
		for i, v := range in {
			for _, simple := range v.simpler(params[i]) {
				if !yield(Value{parts: in}.with(i, simple).parts) {
					return
				}
			}
		}
	}
}

// Size orders inputs by how much there is to read.
func (in Input) Size() int { return len(Value{parts: in}.encode(nil)) }

func (v Value) isZero() bool {
	return v.form == plain && v.bits == 0 && v.text == "" && !slices.ContainsFunc(v.parts, func(p Value) bool { return !p.isZero() })
}

// simpler returns values that are strictly simpler than v, the boldest first.
func (v Value) simpler(t *interp.Type) []Value {
	if v.isZero() {
		return nil
	}
	out := []Value{{}}
	switch {
	case v.form == standIn:
	case t.Kind == interp.Int || t.Kind == interp.Uint:
		for _, n := range smallerIntegers(v.bits, t.Kind == interp.Int) {
			out = append(out, Value{bits: t.Wrap(n)})
		}
	case t.Kind == interp.Float:
		if f := math.Float64frombits(v.bits); math.Trunc(f) != f && !math.IsNaN(f) {
			out = append(out, Value{bits: math.Float64bits(math.Trunc(f))})
		}
	case t.Kind == interp.String:
		for _, s := range simplerTexts(v.text) {
			out = append(out, Value{text: s})
		}
	case t.Kind == interp.Function && v.bits != 0:
		out = append(out, Value{form: present})
	case t.Kind == interp.Slice || t.Kind == interp.Map:
		for _, parts := range shorter(v.parts, map[interp.Kind]int{interp.Slice: 1, interp.Map: 2}[t.Kind]) {
			out = append(out, Value{form: present, parts: parts})
		}
	}
	return append(out, v.withSimplerParts(t)...)
}

func (v Value) withSimplerParts(t *interp.Type) []Value {
	var out []Value
	for i, part := range v.parts {
		for _, simple := range part.simpler(v.partType(t, i)) {
			repeatsKey := t.Kind == interp.Map && i%2 == 0 && v.hasKey(simple)
			emptiesError := t.Kind == interp.Interface && isMadeUpError(v.dynamic) && simple.form == plain
			if !repeatsKey && !emptiesError && len(out) < mostShrinks {
				out = append(out, v.with(i, simple))
			}
		}
	}
	return out
}

func smallerIntegers(n uint64, signed bool) []uint64 {
	var out []uint64
	if signed && int64(n) < 0 {
		if int64(n) != math.MinInt64 {
			out = append(out, -n)
		}
		for _, smaller := range smallerIntegers(-n, false) {
			out = append(out, -smaller)
		}
		return out
	}
	for step := n / 2; step > 0; step /= 2 {
		out = append(out, n-step)
	}
	return out
}

// shorter returns the list without each half, each quarter and so on, down to each item of the given width.
func shorter[T any](list []T, width int) [][]T {
	var out [][]T
	for cut := (len(list)/width + 1) / 2; cut > 0; cut /= 2 {
		for from := 0; from+cut*width <= len(list); from += cut * width {
			out = append(out, slices.Concat(list[:from], list[from+cut*width:]))
		}
	}
	return out
}

func simplerTexts(s string) []string {
	var out []string
	letters := strings.Split(s, "")
	for _, fewer := range shorter(letters, 1) {
		out = append(out, strings.Join(fewer, ""))
	}
	for i, letter := range letters {
		for _, plainer := range []string{"a", "é"} {
			if letter == plainer {
				break
			}
			if plainer == "a" || letter[0] >= utf8.RuneSelf {
				out = append(out, strings.Join(letters[:i], "")+plainer+strings.Join(letters[i+1:], ""))
			}
		}
	}
	return out
}
