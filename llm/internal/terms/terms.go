// Package terms reduces a rule to the terms by which rules on the same subject can be found.
package terms

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/russian"

	"twins/internal/lexicon"
	"twins/internal/markup"
)

// A Profile is what a rule is about, and which way it points. Its lists are sorted and free of repeats.
type Profile struct {
	// Terms holds the stems of the rule's words, and the subjects that they belong to.
	Terms []string
	// Specifics holds the numbers and code spans.
	Specifics []string
	Negated   bool
	// Binding is set where the rule has a word of duty, such as "must" or "never".
	Binding bool
}

// Of returns the profile of a text without block markup.
func Of(text string) Profile {
	tokens := markup.Tokenize(strings.ReplaceAll(text, "`", " "))
	profile := Profile{Negated: lexicon.Negation.In(tokens) || lexicon.InsteadOf.In(tokens)}
	profile.Binding = profile.Negated || lexicon.Requirement.In(tokens) || lexicon.AtMost.In(tokens) || lexicon.AtLeast.In(tokens)
	stem := stemmerFor(tokens)
	for i, token := range tokens {
		switch {
		case token.Kind == markup.Number:
			profile.Specifics = append(profile.Specifics, token.Text)
		case token.Kind != markup.Word:
		case isIdeograph(token):
			// These scripts have no spaces, so pairs of characters stand in for words.
			if i > 0 && isIdeograph(tokens[i-1]) {
				profile.Terms = append(profile.Terms, tokens[i-1].Text+token.Text)
			}
		case !isFiller(tokens, i):
			for part := range strings.FieldsFuncSeq(token.Text, isJoiner) {
				profile.Terms = append(profile.Terms, stem(part))
			}
		}
	}
	for i, piece := range strings.Split(text, "`") {
		if i%2 == 1 {
			profile.Specifics = append(profile.Specifics, piece)
		}
	}
	profile.Terms = sorted(append(profile.Terms, subjectsOf(tokens)...))
	profile.Specifics = sorted(profile.Specifics)
	return profile
}

func sorted(words []string) []string {
	slices.Sort(words)
	return slices.Compact(words)
}

func isJoiner(r rune) bool { return r == '-' || r == '_' || r == '.' }

func isIdeograph(token markup.Token) bool {
	first, _ := utf8.DecodeRuneInString(token.Text)
	return unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Hangul)
}

// Fillers, and the words that give a rule its force, say nothing about its subject.
var (
	englishFillers = &lexicon.Words{English: "a, an, the, this, that, these, those, it, its, they, them, their, we, our, you, your, " +
		"is, are, be, been, being, has, have, do, does, can, will, should, would, of, in, on, at, to, for, from, by, with, as, into, " +
		"and, or, but, so, than, then, there, all, any, every, each, one, own, use, uses, used, using, make, keep, put, get, go, goes, please"}
	germanFillers = &lexicon.Words{German: "der, die, das, den, dem, des, ein, eine, einen, einem, einer, ist, sind, wird, werden, " +
		"soll, sollen, darf, dürfen, und, oder, mit, von, für, auf, im, zu, zum, zur, bei, aus, jede, jeder, jedes, alle, wir, es, sich"}
)

func isFiller(tokens []markup.Token, i int) bool {
	return slices.ContainsFunc([]*lexicon.Words{englishFillers, germanFillers, lexicon.Negation, lexicon.Requirement, lexicon.Condition},
		func(words *lexicon.Words) bool { return words.At(tokens, i) == 1 })
}

func stemmerFor(tokens []markup.Token) func(string) string {
	latin := english.Stem
	if len(germanFillers.FindAll(tokens)) > len(englishFillers.FindAll(tokens)) {
		latin = german.Stem
	}
	return func(word string) string {
		env := snowballstem.NewEnv(word)
		if first, _ := utf8.DecodeRuneInString(word); unicode.Is(unicode.Cyrillic, first) {
			russian.Stem(env)
		} else {
			latin(env)
		}
		return env.Current()
	}
}
