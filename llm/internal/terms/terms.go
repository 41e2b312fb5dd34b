// Package terms reduces a rule to the terms by which rules on the same subject can be found.
package terms

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/blevesearch/snowballstem"
	"github.com/blevesearch/snowballstem/english"
	"github.com/blevesearch/snowballstem/german"
	"github.com/blevesearch/snowballstem/russian"

	"twins/internal/statement/lexicon"
	"twins/internal/support/xslices"
	"twins/internal/syntax/markup"
)

// A Profile is what a rule is about, and which way it points. Its lists are sorted and free of repeats.
type Profile struct {
	// Terms holds the stems of the rule's words, and the subjects that they belong to.
	Terms []string
	// Specifics holds the numbers and code spans.
	Specifics []string

	// rejected holds the stems that stand in a negated clause.
	rejected []string
	stances  []stance
}

// Of returns the profile of a text without block markup. A ban at the end of its context, such as "Never:", turns it round.
func Of(text, context string) Profile {
	// The "no" of an option such as no-console is a word of its own.
	tokens := markup.Tokenize(strings.NewReplacer("`", " ", "*", "", `"no-`, `"no `, "'no-", "no ", "/no-", " no ").Replace(splitHumps(text)))
	clauses, stem := clausesOf(tokens), stemmerFor(tokens)
	profile := Profile{Specifics: specificsOf(text, tokens)}
	lead := context[strings.LastIndexByte(context, '>')+1:]
	clauses[0].negated = clauses[0].negated || lexicon.Ban.In(markup.Tokenize(lead))
	for _, c := range clauses {
		stems := stemsOf(c.tokens, stem)
		profile.Terms = append(profile.Terms, stems...)
		if c.negated {
			profile.rejected = append(profile.rejected, stems...)
		}
	}
	for _, subject := range subjects() {
		if taken, touched := subject.stanceIn(clauses); touched {
			profile.Terms, profile.stances = append(profile.Terms, taken.subject), append(profile.stances, taken)
		}
	}
	profile.Terms, profile.rejected = xslices.Set(profile.Terms), xslices.Set(profile.rejected)
	return profile
}

// Shared yields the terms that both profiles have.
func (p Profile) Shared(other Profile) iter.Seq[string] {
	return func(yield func(string) bool) {
		for a, b := p.Terms, other.Terms; len(a) > 0 && len(b) > 0; {
			switch order := strings.Compare(a[0], b[0]); {
			case order < 0:
				a = a[1:]
			case order > 0:
				b = b[1:]
			case yield(a[0]):
				a, b = a[1:], b[1:]
			default:
				return
			}
		}
	}
}

// Opposes reports whether two rules that both have the term pull in different directions on it.
func (p Profile) Opposes(other Profile, term string) bool {
	if IsSubject(term) {
		return p.stanceOn(term).opposes(other.stanceOn(term))
	}
	return slices.Contains(p.rejected, term) != slices.Contains(other.rejected, term)
}

// IsSubject tells the name of a subject from the stem of a word.
func IsSubject(term string) bool { return strings.HasPrefix(term, subjectMark) }

func (p Profile) stanceOn(subject string) stance {
	return p.stances[slices.IndexFunc(p.stances, func(s stance) bool { return s.subject == subject })]
}

// splitHumps opens the quoted names of options, such as "noUnusedLocals". Names in prose stay whole, as camelCase must.
func splitHumps(text string) string {
	name, rest, quoted := strings.Cut(strings.TrimPrefix(text, `"`), `":`)
	if !quoted || strings.Contains(name, " ") {
		return text
	}
	var words strings.Builder
	for _, r := range name {
		if unicode.IsUpper(r) {
			words.WriteByte(' ')
		}
		words.WriteRune(r)
	}
	return `"` + words.String() + `":` + rest
}

func stemsOf(tokens []markup.Token, stem func(string) string) []string {
	var stems []string
	for i, token := range tokens {
		switch {
		case token.Kind != markup.Word:
		case isIdeograph(token):
			// These scripts have no spaces, so pairs of characters stand in for words.
			if i > 0 && isIdeograph(tokens[i-1]) {
				stems = append(stems, tokens[i-1].Text+token.Text)
			}
		case !isFiller(tokens, i):
			for part := range strings.FieldsFuncSeq(token.Text, isJoiner) {
				stems = append(stems, stem(part))
			}
		}
	}
	return stems
}

func specificsOf(text string, tokens []markup.Token) []string {
	var specifics []string
	for _, token := range tokens {
		if token.Kind == markup.Number {
			specifics = append(specifics, token.Text)
		}
	}
	for i, piece := range strings.Split(text, "`") {
		if i%2 == 1 {
			specifics = append(specifics, piece)
		}
	}
	return xslices.Set(specifics)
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
		"and, or, but, so, than, then, there, all, any, every, each, one, own, use, uses, used, using, make, keep, put, get, go, goes, please, " +
		"i, me, my, before, after, up, out, right, just, also, more, rather, instead, prefer, may, what, which, how, where"}
	germanFillers = &lexicon.Words{German: "der, die, das, den, dem, des, ein, eine, einen, einem, einer, ist, sind, wird, werden, " +
		"soll, sollen, darf, dürfen, und, oder, mit, von, für, auf, im, zu, zum, zur, bei, aus, jede, jeder, jedes, alle, wir, es, sich, " +
		"an, bitte, dann, sein"}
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
