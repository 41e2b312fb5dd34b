package input

import (
	"slices"
	"strings"

	"twins/internal/code/interp"
)

const (
	// longestList stops repeated variation from growing a list without end.
	longestList = 40
	// mostStretchedParts bounds a list of large elements.
	mostStretchedParts = 1 << 13
)

// Vary returns an input that differs a little from in.
func (g *Generator) Vary(in Input) Input {
	g.restyle()
	g.remember(Value{parts: in})
	out := slices.Clone(in)
	for range pick(g, 1, 1, 2, 3) {
		i, j := g.random.IntN(len(out)), g.random.IntN(len(out))
		if i != j && g.Shape(g.params[i]) == g.Shape(g.params[j]) && g.chance(15) {
			out[i] = out[j]
		} else {
			out[i] = g.vary(g.params[i], out[i], partsBudget)
		}
	}
	return out
}

func (g *Generator) remember(v Value) {
	if v.text != "" {
		g.texts = append(g.texts, v.text)
	} else if v.form == plain && v.bits != 0 {
		g.numbers = append(g.numbers, int64(v.bits))
	}
	for _, part := range v.parts {
		g.remember(part)
	}
}

func (g *Generator) vary(t *interp.Type, v Value, budget int) Value {
	switch {
	case v.form == standIn || g.chance(8):
	case t.Kind == interp.Int || t.Kind == interp.Uint:
		if g.chance(60) {
			return Value{bits: t.Wrap(v.bits + uint64(pick(g, -1, 1, -1, 1, -2, 2, int64(v.bits))))}
		}
	case t.Kind == interp.String:
		return Value{text: g.varyText(v.text)}
	case t.Kind == interp.Slice && len(v.parts) > 0 && g.chance(40):
		return Value{form: present, parts: varyList(g, v.parts, g.vary(t.Elem, pick(g, v.parts...), budget/4))}
	case len(v.parts) > 0 && (t.Kind != interp.Interface || v.dynamic != g.failure):
		i := g.random.IntN(len(v.parts))
		if t.Kind == interp.Map {
			i |= 1 // changing a key could repeat another
		}
		return v.with(i, g.vary(v.partType(t, i), v.parts[i], budget/2))
	}
	return g.value(t, budget)
}

// Stretch repeats the strings and lists among the arguments until they have the given length.
// It reports false if there are none.
func (in Input) Stretch(params []*interp.Type, length int) (out Input, ok bool) {
	out = slices.Clone(in)
	for i, v := range in {
		switch {
		case params[i].Kind == interp.String && v.text != "":
			out[i].text, ok = strings.Repeat(v.text, length/len(v.text)+1)[:length], true
		case params[i].Kind == interp.Slice && len(v.parts) > 0:
			out[i].parts, ok = slices.Repeat(v.parts, length/len(v.parts)+1)[:length], true
		}
	}
	return out, ok && out.Parts() <= mostStretchedParts
}

// with returns v with one part replaced.
func (v Value) with(i int, part Value) Value {
	v.parts = slices.Clone(v.parts)
	v.parts[i] = part
	return v
}

// varyList removes, repeats, swaps or adds an item. The list is not empty.
func varyList[T any](g *Generator, list []T, extra T) []T {
	list = slices.Clone(list)
	i, j := g.random.IntN(len(list)), g.random.IntN(len(list))
	switch edit := g.random.IntN(6); {
	case edit == 0 || len(list) > longestList:
		return slices.Delete(list, i, i+1)
	case edit == 1:
		return slices.Insert(list, i, list[j])
	case edit == 2:
		list[i], list[j] = list[j], list[i]
		return list
	case edit == 3:
		list[i] = extra
		return list
	}
	return slices.Insert(list, g.random.IntN(len(list)+1), extra)
}

func (g *Generator) varyText(s string) string {
	switch at := g.random.IntN(len(s) + 1); {
	case s == "" || g.chance(10):
		return g.text(g.size)
	case g.chance(15):
		return g.disguise(s)
	case g.chance(25) && len(s) < longestText:
		return s[:at] + pick(g, g.alphabet...) + s[at:]
	}
	runes := []rune(s)
	return string(varyList(g, runes, pick(g, pick(g, runes...), []rune(pick(g, g.alphabet...))[0])))
}
