package prose

import (
	"slices"

	"twins/extract/internal/prose/listing"
	"twins/internal/statement"
	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
)

// longList is the length from which nobody writes a list out as a mere illustration.
const longList = 8

var (
	// definingWords lead straight to the list that a sentence is there to give.
	definingWords = &lexicon.Words{
		English: "use, are, is, be, of, from, between, among, choose, pick, start with, starts with, begin with, begins with, prefix with, " +
			"prefixed with, prefixed by, named, follow, following",
		German: "sind, ist, verwende, nutze, aus", Spanish: "son, es, usa, usar", Portuguese: "são, é", French: "sont, est, parmi",
		Japanese: "は", Chinese: "为, 是, 使用", Korean: "은, 는",
	}
	listOpener = lexicon.AnyOf(definingWords, exhaustiveWords, typeOrScope)
	// excerptWords head a part of a list, or one that was picked for some purpose.
	excerptWords = &lexicon.Words{
		English: "main types, main scopes, main prefixes, key types, key scopes, primary, basic, essential, abridged, excerpt, quick ref*, cheat sheet, cheatsheet, " +
			"that need, that require, which need, which require, order of, in this order, derive*, map, mapping, plus, in addition to, upstream, " +
			"likely type*, likely scope*, task type*, issue type*, ticket type*",
		German: "wichtigste*, auszug", Spanish: "principales", Portuguese: "principais", French: "principaux", Russian: "основные",
		Japanese: "主要", Chinese: "主要",
	}
)

// isInPassing reports whether an inline list is a part of a sentence about something else, as in "Tests are
// needed for feat, fix and perf commits". Such a list names some words, and says nothing of the others.
func isInPassing(l listing.List) bool {
	if l.Form != listing.Inline || l.Passages[0].Kind == markup.CodeLine && !statement.HasWords(l.After) {
		return false
	}
	return !leadsToList(l.Before) || !endsWithList(l.After)
}

func leadsToList(before []markup.Token) bool {
	// Quotes and brackets belong to the first entry.
	for len(before) > 0 && before[len(before)-1].Is(`"`, "'", "[", "<", "{", "^") {
		before = before[:len(before)-1]
	}
	n := len(before)
	if !statement.HasWords(before) || before[n-1].Kind != markup.Word && !before[n-1].Is(".", ",") {
		return true
	}
	size := listOpener.Before(before, n)
	// "for the types" picks some of them.
	return size > 0 && !markup.Has(lastWords(before[:n-size], 2), "for", "für", "para", "pour")
}

// endsWithList allows a remark after a break, what comes before or after each entry, and the noun or the "one of" that some languages put last.
func endsWithList(after []markup.Token) bool {
	if len(after) == 0 || after[0].Kind != markup.Word || after[0].Is("off", "from", "followed") {
		return true
	}
	if after[0].Text[0] >= 0x80 {
		return exhaustiveWords.In(after) || commitTypeWords.In(after)
	}
	noun := max(commitTypeWords.At(after, 0), exhaustiveWords.At(after, 0))
	return noun > 0 && (noun == len(after) || after[noun].Kind != markup.Word)
}

// isGloss reports whether a list stands in parentheses after a name, to remind the reader of what the name means.
func isGloss(l listing.List) bool {
	n := len(l.Before)
	return n > 1 && l.Before[n-1].Is("(") && !l.Before[n-1].InCode && !saysExhaustive(l)
}

// isExcerpt reports whether a list is too short, for the way in which it is given, to be taken for the whole.
func isExcerpt(l listing.List) bool {
	intros := nearIntros(l)
	if statement.HasWords(l.Before) && len(intros) > 2 {
		intros = [][]markup.Token{intros[0], intros[len(intros)-1]} // the sentence before has a subject of its own
	}
	return len(l.Entries) < longList && (isInPassing(l) || isGloss(l) || slices.ContainsFunc(intros, excerptWords.In))
}
