package messages

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
)

// home returns the statement that spells most of a list: the checks themselves, or an assignment that feeds them.
func (p *prober) home(list wordList) facts.Text {
	span := list.checks[0].Place
	if last := list.checks[len(list.checks)-1].Place; last.Path == span.Path && last.End > span.End {
		span.End = last.End
	}
	best, most := p.textAt(span), 0
	for _, place := range append([]intent.Place{span}, list.checks[0].Sources...) {
		text := p.textAt(place)
		spelled := wordsIn(text.Value)
		n := xslices.Count(list.listed, func(word string) bool { return slices.Contains(spelled, word) })
		if n > most {
			best, most = text, n
		}
	}
	return best
}

// locate returns a statement's place and, if it spells every word, their tokens.
// A word can be a type and a scope, and in one pattern the scopes come last.
func locate(text facts.Text, words []string, last bool) (intent.Place, []intent.Token) {
	var tokens []intent.Token
	for _, word := range words {
		offsets := occurrences(text.Value, word)
		if len(offsets) == 0 {
			return text.Place(), nil
		}
		at := offsets[0]
		if last {
			at = offsets[len(offsets)-1]
		}
		tokens = append(tokens, intent.Token{Part: strings.ToLower(word), Span: text.PlaceOf(at, at+len(word)).Span})
	}
	return text.Place(), tokens
}

// occurrences returns the offsets at which a word stands by itself.
func occurrences(text, word string) []int {
	return xslices.Filter(slices.Collect(xstrings.Offsets(text, word)), func(start int) bool {
		end := start + len(word)
		return (start == 0 || !isWordRune(rune(text[start-1]))) && (end == len(text) || !isWordRune(rune(text[end])))
	})
}
