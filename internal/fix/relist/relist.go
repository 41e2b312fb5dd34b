// Package relist adds items to a written list and takes items out, in the list's own form.
//
// It knows no file format. It learns the form from the text around the items that are there, so that a table,
// a comment block, a quoted array and the alternatives of a regular expression are all one of two cases:
// items in a run, or items on lines of their own.
package relist

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"twins/intent"
	"twins/internal/support/xstrings"
)

// A List is the items of a list within the text of its file.
type List struct {
	Text   string
	Tokens []intent.Token
}

// A Change says what a list gains and loses.
type Change struct {
	Add, Remove []string
	// Model is the list that is followed. It lends new items their order, spelling and descriptions.
	Model List
	// CommitTypes allows the descriptions of well-known commit types.
	CommitTypes bool
}

// A Splice replaces a span of the text.
type Splice struct {
	intent.Span

	Text string
}

// ErrIrregular says that a list has no form that another item could be given.
var ErrIrregular = errors.New("its items are not written as one regular list")

// Rewrite returns the splices that make the change. They do not overlap.
func (l List) Rewrite(change Change) ([]Splice, error) {
	l, change.Model = l.ordered(), change.Model.ordered()
	if len(l.Tokens) == 0 || slices.ContainsFunc(change.Remove, func(word string) bool { return l.index(word) < 0 }) {
		return nil, ErrIrregular
	}
	if splices, ok := l.respell(change); ok {
		return splices, nil
	}
	if len(change.Add) == 0 && !slices.ContainsFunc(l.Tokens, change.keeps) {
		return nil, errors.New("none of its items would be left")
	}
	for _, word := range change.Add {
		if strings.ContainsFunc(word, func(r rune) bool { return !isWordRune(r) && !strings.ContainsRune("-./@", r) }) {
			return nil, fmt.Errorf("%q may need quoting there", word)
		}
	}
	change.Add = slices.SortedStableFunc(slices.Values(change.Add), func(a, b string) int {
		if l.isSorted() {
			return cmp.Compare(a, b)
		}
		return cmp.Or(change.Model.index(a)-change.Model.index(b), slices.Index(wellKnownTypes[:], a)-slices.Index(wellKnownTypes[:], b))
	})
	if whole, ok := l.asRun(); ok {
		return []Splice{whole.rewrite(change)}, nil
	}
	return l.rewriteBlock(change)
}

func (c Change) keeps(token intent.Token) bool {
	return !slices.Contains(c.Remove, strings.ToLower(token.Part))
}

// ordered returns the list with its tokens in the order of the text, and with none if they do not spell their items.
func (l List) ordered() List {
	l.Tokens = slices.Compact(slices.SortedFunc(slices.Values(l.Tokens), func(a, b intent.Token) int { return a.Start - b.Start }))
	end := 0
	for _, token := range l.Tokens {
		if token.Start < end || token.End <= token.Start || token.End > len(l.Text) ||
			!strings.EqualFold(l.slice(token.Span), token.Part) || strings.Contains(token.Part, "\n") {
			return List{Text: l.Text}
		}
		end = token.End
	}
	return l
}

func (l List) slice(span intent.Span) string { return l.Text[span.Start:span.End] }

func (l List) index(word string) int {
	return slices.IndexFunc(l.Tokens, func(t intent.Token) bool { return strings.EqualFold(t.Part, word) })
}

// slot returns the index of the token that a new word goes before: its place in the alphabet if the list is sorted.
func (l List) slot(word string) int {
	if !l.isSorted() {
		return len(l.Tokens)
	}
	at, _ := slices.BinarySearchFunc(l.Tokens, intent.Token{Part: word}, byWord)
	return at
}

// isSorted is false for a list so short that it may be in order by chance.
func (l List) isSorted() bool {
	const fewest = 4
	return len(l.Tokens) >= fewest && slices.IsSortedFunc(l.Tokens, byWord)
}

func byWord(a, b intent.Token) int {
	return cmp.Compare(strings.ToLower(a.Part), strings.ToLower(b.Part))
}

// spell gives a new word the case that all its siblings have, or else that of the model.
func (l List) spell(word string, model List) string {
	for _, style := range []func(string) string{strings.ToUpper, capitalize} {
		if !slices.ContainsFunc(l.Tokens, func(t intent.Token) bool { return l.slice(t.Span) != style(l.slice(t.Span)) }) {
			return style(word)
		}
	}
	if i := model.index(word); i >= 0 {
		if spelled := model.slice(model.Tokens[i].Span); spelled != strings.ToUpper(word) && spelled != capitalize(word) {
			return spelled
		}
	}
	return word
}

// LineAround returns the line that holds an offset, with its line end.
func LineAround(text string, offset int) intent.Span {
	line := intent.Span{Start: xstrings.LineStart(text, offset), End: len(text)}
	if i := strings.IndexByte(text[offset:], '\n'); i >= 0 {
		line.End = offset + i + 1
	}
	return line
}

func isWordRune(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || r == '_' }

func capitalize(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	return strings.ToUpper(text[:size]) + text[size:]
}

// split cuts text behind its leading characters of a set.
func split(text, set string) (lead, rest string) {
	rest = strings.TrimLeft(text, set)
	return text[:len(text)-len(rest)], rest
}
