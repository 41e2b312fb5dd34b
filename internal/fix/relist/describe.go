package relist

import (
	"slices"
	"strings"
	"unicode/utf8"

	"twins/internal/support/xstrings"
)

// descriptions returns what each entry says about its word.
func (b block) descriptions() []string {
	if b.isTable() {
		if column := b.descriptionColumn(); column >= 0 {
			return b.texts(column)
		}
		return make([]string, len(b))
	}
	texts := make([]string, len(b))
	for i, e := range b {
		texts[i] = layoutOf(e).description
	}
	return texts
}

// describe returns a description in the language and the case of the others, or none.
func (b block) describe(word string, change Change) string {
	siblings := b.descriptions()
	spoken := languageOf(siblings)
	if spoken == nil {
		return ""
	}
	text := borrow(word, change.Model, spoken)
	fits := text != "" && slices.ContainsFunc(siblings, func(sibling string) bool { return columns(sibling) >= columns(text) })
	if i := slices.Index(wellKnownTypes[:], word); !fits && change.CommitTypes && i >= 0 {
		text = spoken.types[i]
	}
	capitals := 0
	for _, sibling := range siblings {
		if sibling == capitalize(sibling) {
			capitals++
		}
	}
	if 2*capitals > len(siblings) {
		return capitalize(text)
	}
	if first, _, _ := strings.Cut(text, " "); !spoken.capitalNouns && first == capitalize(strings.ToLower(first)) {
		_, size := utf8.DecodeRuneInString(text)
		return strings.ToLower(text[:size]) + text[size:]
	}
	return text
}

// borrow returns the model's own description, if it is in the right language, whole, and safe in any syntax.
func borrow(word string, model List, spoken *language) string {
	entries := model.asBlock()
	at := slices.IndexFunc(entries, func(e entry) bool { return strings.EqualFold(e.word, word) && len(e.tokens) == 1 })
	if at < 0 || len(entries) < 2 {
		return ""
	}
	texts := entries.descriptions()
	isWrapped := strings.Contains(strings.TrimSuffix(model.slice(entries[at].Span), "\n"), "\n")
	if languageOf(texts) != spoken || isWrapped || strings.ContainsAny(texts[at], "\"'`$\\|{}<>") {
		return ""
	}
	return strings.TrimSuffix(texts[at], ".")
}

// languageOf returns the first language that the descriptions hold a cue of.
func languageOf(descriptions []string) *language {
	text := strings.ToLower(strings.Join(descriptions, " "))
	for i := range languages {
		if xstrings.Mentions(text, languages[i].cues...) {
			return &languages[i]
		}
	}
	return nil
}
