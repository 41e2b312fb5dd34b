package llm

import (
	"math"
	"path"
	"strings"
	"unicode"

	"twins/internal/support/xslices"
)

const (
	// commonest is the most pieces that may share a word which still counts. It keeps the work linear in the size of the stack.
	commonest = 64
	// naming is what it adds to the nearness of two pieces that one names the other's file.
	naming = 0.2
	// withinFile lowers the nearness of the pieces of one file, which would else leave no room for its twins.
	withinFile = 0.5
)

// A kinship says how likely two pieces are to speak of the same things: by the cosine of their rare words, and by the names of files.
type kinship struct {
	pieces []piece
	words  [][]string
	// holders lists the pieces that have a word, and named those of the files that have it as their name.
	holders, named map[string][]int
	lengths        []float64
}

func kinshipOf(pieces []piece, onlyChanged bool) kinship {
	k := kinship{pieces: pieces, holders: map[string][]int{}, named: map[string][]int{}}
	for i, p := range pieces {
		text := p.text()
		if onlyChanged && p.hasChanges() {
			text = strings.Join(xslices.Map(p.Changed, p.line), "\n")
		}
		k.words = append(k.words, wordsOf(text))
		for _, word := range k.words[i] {
			k.holders[word] = append(k.holders[word], i)
		}
		k.named[p.name()] = append(k.named[p.name()], i)
	}
	for _, words := range k.words {
		sum := 0.0
		for _, word := range words {
			sum += k.weight(word)
		}
		k.lengths = append(k.lengths, math.Sqrt(sum))
	}
	return k
}

func (p piece) name() string { return strings.Trim(strings.ToLower(path.Base(p.Path)), ".") }

// wordsOf returns the distinct words of a text, and names such as "ci.yml" and "test:unit" whole as well.
func wordsOf(text string) []string {
	isGap := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }
	text = strings.ToLower(text)
	words := strings.FieldsFunc(text, isGap)
	for name := range strings.FieldsFuncSeq(text, func(r rune) bool { return isGap(r) && !strings.ContainsRune(".:_-", r) }) {
		words = append(words, strings.TrimFunc(name, isGap))
	}
	return xslices.Set(words)
}

// weight is the square of a word's inverse document frequency.
func (k kinship) weight(word string) float64 {
	rarity := math.Log(1 + float64(len(k.pieces))/float64(len(k.holders[word])))
	return rarity * rarity
}

// raise lifts the nearness of each piece to what it has with the given one.
func (k kinship) raise(nearness []float64, from int) {
	near := make([]float64, len(k.pieces))
	for _, word := range k.words[from] {
		if holders := k.holders[word]; len(holders) <= commonest {
			share := k.weight(word) / k.lengths[from]
			for _, to := range holders {
				near[to] += share / k.lengths[to]
			}
		}
		for _, to := range k.named[word] {
			near[to] += naming / float64(len(k.named[word]))
		}
	}
	name := k.pieces[from].name()
	for _, to := range k.holders[name] {
		near[to] += naming / float64(len(k.named[name]))
	}
	for to := range near {
		if k.pieces[to].sheet == k.pieces[from].sheet {
			near[to] *= withinFile
		}
		nearness[to] = max(nearness[to], near[to])
	}
}
