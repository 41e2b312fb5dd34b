package markup

import (
	"slices"

	"twins/intent"
)

// Index returns the index of the first token that is one of texts, or -1.
func Index(tokens []Token, texts ...string) int {
	return slices.IndexFunc(tokens, func(t Token) bool { return t.Is(texts...) })
}

// Has reports whether any token is one of texts.
func Has(tokens []Token, texts ...string) bool { return Index(tokens, texts...) >= 0 }

// IsAt reports whether there is a token at i, and it is one of texts.
func IsAt(tokens []Token, i int, texts ...string) bool {
	return i >= 0 && i < len(tokens) && tokens[i].Is(texts...)
}

// Skip returns the first index from i on whose token is none of texts.
func Skip(tokens []Token, i int, texts ...string) int {
	for IsAt(tokens, i, texts...) {
		i++
	}
	return i
}

// SpanOf returns the bytes of some tokens.
func SpanOf(tokens []Token) intent.Span {
	return intent.Span{Start: tokens[0].Start, End: tokens[len(tokens)-1].End}
}

// Until returns the tokens before the first that is one of texts, or all.
func Until(tokens []Token, texts ...string) []Token {
	if end := Index(tokens, texts...); end >= 0 {
		return tokens[:end]
	}
	return tokens
}

// Since returns the tokens after the last that is one of texts, or all.
func Since(tokens []Token, texts ...string) []Token {
	for i, t := range slices.Backward(tokens) {
		if t.Is(texts...) {
			return tokens[i+1:]
		}
	}
	return tokens
}

// Nearest returns the lead-in or heading right above the passage, or nil.
func (p *Passage) Nearest() *Passage {
	for around := range p.Context() {
		return around
	}
	return nil
}
