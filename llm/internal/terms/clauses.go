package terms

import (
	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
)

// A clause is a stretch of a rule that points one way.
type clause struct {
	tokens  []markup.Token
	negated bool
}

var (
	// refusals reject without a word of negation. The last few are how configs do it.
	refusals = &lexicon.Words{English: "leave out, omit*, stay away, stay clear, keep out, nothing, discouraged, false, off, deny"}
	// turns open a clause that a negation before them does not reach.
	turns = &lexicon.Words{English: "but, so, because, just, instead", German: "sondern, aber, weil"}
)

// clausesOf splits "use A, never B" and "A rather than B".
func clausesOf(tokens []markup.Token) []clause {
	clauses := []clause{{}}
	for i, token := range tokens {
		if opensClause(tokens, i) {
			clauses = append(clauses, clause{})
		}
		last := &clauses[len(clauses)-1]
		last.tokens, last.negated = append(last.tokens, token), last.negated || rejects(tokens, i) || contrasts(tokens, i)
	}
	return clauses
}

func opensClause(tokens []markup.Token, i int) bool {
	switch {
	case i == 0:
		return false
	case tokens[i-1].Is(";", ".", "—", "–"):
		return tokens[i].Spaced
	case tokens[i-1].Is(",", "(", "and", "und") && (rejects(tokens, i) || tokens[i].Is("use", "prefer")):
		return true // a comma alone does not end "never A, B or C"
	default:
		return contrasts(tokens, i) || turns.At(tokens, i) > 0
	}
}

func rejects(tokens []markup.Token, i int) bool {
	return lexicon.Negation.At(tokens, i) > 0 || refusals.At(tokens, i) > 0
}

func contrasts(tokens []markup.Token, i int) bool {
	return lexicon.InsteadOf.At(tokens, i) > 0 || tokens[i].Is("over", "without", "ohne")
}
