package statement

import (
	"slices"

	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
)

// A clause is the words around one token, sorted by how far their meaning carries. Code is left out
// of every part, since `examples/` and `--no-cache` say nothing about the sentence.
type clause struct {
	// opening runs from the last semicolon to the token. "Previously," and "If you can," reach that far.
	opening []markup.Token
	// before and after are the token's own clause, which commas and dashes bound.
	before, after []markup.Token
	// remark follows the own clause at once, in brackets or behind a dash or a colon.
	remark []markup.Token
	// rest runs from the token to the end of the sentence.
	rest []markup.Token
	// label is what stands before the first colon, if that is short and comes before the token.
	label []markup.Token
}

// longestLabel is the most words that a label has. What is longer is a sentence.
const longestLabel = 4

// clauseAt splits tokens around tokens[start:end].
func clauseAt(tokens []markup.Token, start, end int) clause {
	head := WithoutAsides(tokens[:start])
	c := clause{opening: head[afterLast(head, endsThought):], rest: tokens[end:]}
	c.before = c.opening[afterLast(c.opening, endsClause):]
	if colon := slices.IndexFunc(head, func(t markup.Token) bool { return isMark(t, ":") }); colon > 0 && isShort(head[:colon]) {
		c.label = head[:colon]
	}

	// In "`a`, `b` and `c` were removed", the verb is that of every item.
	next := end
	for i := end; i < len(tokens) && (tokens[i].InCode || tokens[i].Is(",") || lexicon.Conjunction.At(tokens, i) > 0); i++ {
		if tokens[i].InCode {
			next = i + 1
		}
	}
	c.after = until(tokens[next:], endsClause)
	if next += len(c.after); markup.IsAt(tokens, next, "(", "—", "–", "-", ":", "#") {
		c.remark = until(tokens[next+1:], endsClause)
	}
	for _, part := range []*[]markup.Token{&c.opening, &c.before, &c.after, &c.remark, &c.rest, &c.label} {
		*part = WithoutCode(*part)
	}
	return c
}

func isMark(t markup.Token, marks ...string) bool { return !t.InCode && t.Is(marks...) }

func endsThought(t markup.Token) bool { return isMark(t, ";", "but", "aber", "pero", "mais") }

func endsClause(t markup.Token) bool {
	return endsThought(t) || isMark(t, ",", "(", ")", "—", "–", ":", "|") || t.Spaced && isMark(t, "-")
}

// afterLast returns the index after the last token that passes a test, or 0.
func afterLast(tokens []markup.Token, test func(markup.Token) bool) int {
	for i, t := range slices.Backward(tokens) {
		if test(t) {
			return i + 1
		}
	}
	return 0
}

// until returns the tokens before the first that passes a test.
func until(tokens []markup.Token, test func(markup.Token) bool) []markup.Token {
	if end := slices.IndexFunc(tokens, test); end >= 0 {
		return tokens[:end]
	}
	return tokens
}

// WithoutCode blanks code and keeps its places, so that the words on its two sides form no phrase.
func WithoutCode(tokens []markup.Token) []markup.Token {
	if !slices.ContainsFunc(tokens, func(t markup.Token) bool { return t.InCode }) {
		return tokens
	}
	tokens = slices.Clone(tokens)
	for i, t := range tokens {
		if t.InCode {
			tokens[i].Text, tokens[i].Kind = "", markup.Code
		}
	}
	return tokens
}

// isShort reports whether tokens are few enough for a label. Scripts without blanks have a token for each character.
func isShort(tokens []markup.Token) bool {
	const charactersPerWord = 3
	size := 0
	for _, t := range tokens {
		switch {
		case t.Kind != markup.Word:
		case t.Text[0] < 0xe0:
			size += charactersPerWord
		default:
			size++
		}
	}
	return size <= longestLabel*charactersPerWord
}

// HasWords reports whether any of the tokens is a word.
func HasWords(tokens []markup.Token) bool {
	return slices.ContainsFunc(tokens, func(t markup.Token) bool { return t.Kind == markup.Word })
}

// WithoutAsides drops what stands in closed parentheses.
func WithoutAsides(tokens []markup.Token) []markup.Token {
	var kept []markup.Token
	open := -1
	for _, t := range tokens {
		switch {
		case t.Is(")") && open >= 0:
			kept, open = kept[:open], -1
			continue
		case t.Is("("):
			open = len(kept)
		}
		kept = append(kept, t)
	}
	return kept
}

// WithoutReason drops a leading "Since CI checks it,".
func WithoutReason(tokens []markup.Token) []markup.Token {
	if comma := slices.IndexFunc(tokens, func(t markup.Token) bool { return isMark(t, ",") }); comma > 0 && lexicon.Reason.At(tokens, 0) > 0 {
		return tokens[comma+1:]
	}
	return tokens
}
