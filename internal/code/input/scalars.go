package input

import (
	"math"
	"strings"

	"twins/internal/code/interp"
)

func (g *Generator) integer(t *interp.Type) int64 {
	n := g.low + g.random.Int64N(g.high-g.low+1)
	switch {
	case g.chance(g.edgy):
		top := int64(1)<<(t.Bits-1) - 1
		n = pick(g, 0, -1, 1, top, -top-1, 1<<g.random.IntN(t.Bits)-g.random.Int64N(2), g.random.Int64N(1<<31), g.random.Int64N(1e5))
	case len(g.hints.Numbers) > 0 && g.chance(g.hinted):
		n = pick(g, g.hints.Numbers...) + pick[int64](g, 0, 0, 0, -1, 1)
	case len(g.numbers) > 0 && g.chance(g.reused):
		n = pick(g, g.numbers...)
	case t.Bits == 8 && t.Kind == interp.Uint && g.chance(90):
		n = int64(pick(g, g.alphabet...)[0])
	case t.Bits == 32 && t.Kind == interp.Int && g.high > 9:
		n = int64([]rune(pick(g, g.alphabet...))[0])
	}
	g.numbers = append(g.numbers, n)
	return n
}

func (g *Generator) float(t *interp.Type) float64 {
	f := float64(g.integer(&interp.Type{Bits: 64})) / pick(g, 1.0, 1, 2, 10, 7)
	switch {
	case g.chance(g.edgy):
		f = pick(g, 0, 0.5, -0.5, 1e-9, 1e18, math.Inf(1), math.Inf(-1), math.NaN())
	case len(g.hints.Floats) > 0 && g.chance(g.hinted):
		f = pick(g, g.hints.Floats...) * pick(g, 1, 1, 0.999, 1.001)
	}
	if t.Bits == 32 {
		return float64(float32(f))
	}
	return f
}

const (
	lowerCase   = "abcdefghijklmnopqrstuvwxyz"
	punctuation = "!\"#$%&'()*+,-./:;<=>?@[\\]^_`{|}~"
	// awkward has letters with odd cases, spaces and digits outside ASCII, wide characters, and bytes that are no text.
	awkward = "éÉéÉßİ\u212a\u00a0\u2003\v٣世😀\x00\x7f\xff"
)

// newAlphabet returns the pieces that the strings of one input are made of.
func (g *Generator) newAlphabet() []string {
	if len(g.hints.Letters) > 0 && g.chance(45) {
		return g.subset(g.hints.Letters, pick(g, "", "", "", "a", "ab1 "))
	}
	if len(g.hints.Texts) > 0 && g.chance(45) {
		return g.subset(g.hints.Texts, pick(g, "", "a", "a1", "xY 2"))
	}
	return strings.Split(pick(g,
		"ab", "ab", "abc", "abc", "abcde", lowerCase, lowerCase, "aeiouxyz", "01", "01", "0123456789", "0123456789",
		"aAbBzZ", "ABC", "ab  ", "aB \t\n\r", "()", "([{}])", "ab/.", "aB_-1", "12.-+", `a"'\ `,
		punctuation+"09AZaz", "aé世É",
	), "")
}

func (g *Generator) subset(pieces []string, extra string) []string {
	chosen := strings.Split(extra, "")
	if g.chance(40) {
		return append(chosen, pieces...)
	}
	for range 2 + g.random.IntN(3) {
		chosen = append(chosen, pick(g, pieces...))
	}
	return chosen
}

func (g *Generator) text(length int) string {
	var s string
	switch {
	case len(g.hints.Texts) > 0 && g.chance(g.hinted):
		s = g.disguise(pick(g, g.hints.Texts...))
	case len(g.texts) > 0 && g.chance(g.reused):
		s = g.disguise(pick(g, g.texts...))
	case g.chance(g.hinted/8) && len(g.hints.Numbers) > 0:
		// A function's numbers are often lengths.
		s = g.letters(int(min(max(pick(g, g.hints.Numbers...), 0), longestText)) + g.random.IntN(3))
	default:
		s = g.letters(length)
	}
	g.texts = append(g.texts, s)
	return s
}

func (g *Generator) letters(count int) string {
	var b strings.Builder
	for ; count > 0 && b.Len() < 2*longestText; count-- {
		b.WriteString(pick(g, g.alphabet...))
	}
	return b.String()
}

// disguise mostly leaves s alone, and else changes it in a way that some functions overlook.
func (g *Generator) disguise(s string) string {
	way := g.random.IntN(14)
	if g.recase {
		way /= 3
	}
	switch way {
	case 0:
		return strings.ToUpper(s)
	case 1:
		return strings.ToLower(s)
	case 2:
		return pick(g, " ", "\t", "") + s + pick(g, " ", "\n")
	case 3:
		return s + g.letters(1+g.random.IntN(3))
	case 4:
		return g.letters(1+g.random.IntN(3)) + s
	case 5:
		return s[:g.random.IntN(len(s)+1)]
	}
	return s
}
