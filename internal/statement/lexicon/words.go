// Package lexicon holds the words that give a sentence its force, in each language
// that twins reads, and the matcher that the cue words of topics use too.
package lexicon

import (
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"twins/internal/syntax/markup"
)

// Words is a set of phrases with one meaning. Each field lists lower-case phrases, with
// ", " between them. A phrase matches whole tokens, and a word that ends in "*" matches
// any ending. Declare a set as a package-level pointer: it costs nothing until it is used.
type Words struct {
	// Any holds signs and names that belong to no language.
	Any                         string
	English, German             string
	Spanish, Portuguese, French string
	Russian                     string
	Japanese, Chinese, Korean   string
	// With holds the sets whose phrases belong to this one too.
	With []*Words

	// Most text is ASCII, so the phrases in other scripts are compiled apart, when first needed.
	latin, other phraseTable
}

// AnyOf returns the union of some sets.
func AnyOf(sets ...*Words) *Words { return &Words{With: sets} }

// A Match is the range tokens[Start:End].
type Match struct{ Start, End int }

// At returns how many tokens the longest phrase that starts at tokens[i] has, or 0.
func (w *Words) At(tokens []markup.Token, i int) int {
	if i < 0 || i >= len(tokens) || tokens[i].Text == "" {
		return 0
	}
	longest := 0
	for _, p := range w.table(tokens[i].Text).startingWith(tokens[i].Text[0]) {
		if len(p) > longest && p.opens(tokens[i:]) {
			longest = len(p)
		}
	}
	return longest
}

// Before returns how many tokens the longest phrase that ends right before tokens[i] has, or 0.
func (w *Words) Before(tokens []markup.Token, i int) int {
	for start := max(0, i-maxPhrase); start < i && i <= len(tokens); start++ {
		if w.At(tokens[:i], start) == i-start {
			return i - start
		}
	}
	return 0
}

// Skip returns the first index from i on at which no phrase starts.
func (w *Words) Skip(tokens []markup.Token, i int) int {
	for n := w.At(tokens, i); n > 0; n = w.At(tokens, i) {
		i += n
	}
	return i
}

// Find returns the first phrase among tokens.
func (w *Words) Find(tokens []markup.Token) (Match, bool) {
	for i := range tokens {
		if n := w.At(tokens, i); n > 0 {
			return Match{i, i + n}, true
		}
	}
	return Match{}, false
}

// FindAll returns the phrases among tokens, in order and without overlap.
func (w *Words) FindAll(tokens []markup.Token) []Match {
	var all []Match
	for i := 0; i < len(tokens); i++ {
		if n := w.At(tokens, i); n > 0 {
			all = append(all, Match{i, i + n})
			i += n - 1
		}
	}
	return all
}

// In reports whether any phrase occurs among tokens.
func (w *Words) In(tokens []markup.Token) bool {
	_, ok := w.Find(tokens)
	return ok
}

// InPassage reports whether any phrase occurs in p, which may be nil.
func (w *Words) InPassage(p *markup.Passage) bool {
	return p != nil && w.In(p.Tokens())
}

// InContext reports whether any phrase occurs in a lead-in or a heading above p.
func (w *Words) InContext(p *markup.Passage) bool {
	for around := range p.Context() {
		if w.InPassage(around) {
			return true
		}
	}
	return false
}

// maxPhrase is the most tokens that a phrase may have.
const maxPhrase = 8

// The Latin script, with all its accents, ends before the Cyrillic one.
const firstCyrillic, lastCyrillic = 0x400, 0x4ff

// isLatin judges by the first character.
func isLatin(text string) bool {
	first, _ := utf8.DecodeRuneInString(text)
	return first < firstCyrillic
}

func (w *Words) table(word string) *phraseTable {
	if isLatin(word) {
		w.latin.once.Do(func() { w.latin.compile(w, true) })
		return &w.latin
	}
	w.other.once.Do(func() { w.other.compile(w, false) })
	return &w.other
}

// A phraseTable holds phrases sorted by their first byte.
type phraseTable struct {
	once    sync.Once
	phrases []phrase
	starts  *[257]uint16 // phrases[starts[b]:starts[b+1]] begin with byte b
}

// compile runs for some hundred tables in every check, and so allocates little.
func (t *phraseTable) compile(w *Words, latin bool) {
	lists := w.appendLists(make([]string, 0, 32))
	phrases, words := 0, 0
	for _, list := range lists {
		if list != "" && isLatin(list) == latin { // only an estimate: a list may mix scripts
			phrases, words = phrases+1+strings.Count(list, ", "), words+1+strings.Count(list, " ")
		}
	}
	t.phrases = make([]phrase, 0, phrases)
	room := make(phrase, 0, words+maxPhrase)
	for _, list := range lists {
		for text := range strings.SplitSeq(list, ", ") {
			if text = strings.TrimSpace(text); text != "" && isLatin(text) == latin {
				p := appendPatterns(room, text)
				t.phrases, room = append(t.phrases, p), p[len(p):]
			}
		}
	}
	slices.SortFunc(t.phrases, func(a, b phrase) int { return int(a[0].text[0]) - int(b[0].text[0]) })
	t.starts = new([257]uint16)
	for _, p := range t.phrases {
		t.starts[int(p[0].text[0])+1]++
	}
	for b := range 256 {
		t.starts[b+1] += t.starts[b]
	}
}

func (w *Words) appendLists(lists []string) []string {
	lists = append(lists, w.Any, w.English, w.German, w.Spanish, w.Portuguese, w.French, w.Russian, w.Japanese, w.Chinese, w.Korean)
	for _, other := range w.With {
		lists = other.appendLists(lists)
	}
	return lists
}

func (t *phraseTable) startingWith(b byte) []phrase {
	return t.phrases[t.starts[b]:t.starts[int(b)+1]]
}

type phrase []pattern

// A pattern matches one token.
type pattern struct {
	text   string
	isStem bool
}

func appendPatterns(p phrase, text string) phrase {
	for word := range strings.FieldsSeq(text) {
		stem, isStem := strings.CutSuffix(word, "*")
		if stem == "" {
			stem, isStem = word, false
		}
		if isPlainWord(stem) || isStem && len(stem) > 1 && isPlainWord(strings.TrimSuffix(stem, "-")) {
			p = append(p, pattern{text: stem})
		} else {
			for _, t := range markup.Tokenize(stem) {
				p = append(p, pattern{text: t.Text})
			}
		}
		p[len(p)-1].isStem = isStem
	}
	return p
}

// isPlainWord reports whether s is sure to be one token as it stands.
func isPlainWord(s string) bool {
	return !strings.ContainsFunc(s, func(r rune) bool { return r > lastCyrillic || !unicode.IsLower(r) })
}

func (p phrase) opens(tokens []markup.Token) bool {
	if len(p) > len(tokens) {
		return false
	}
	for i, want := range p {
		if got := tokens[i].Text; got != want.text && (!want.isStem || !strings.HasPrefix(got, want.text)) {
			return false
		}
	}
	return true
}
