package listing

import (
	"strings"

	"twins/intent"
	"twins/internal/syntax/markup"
)

// A Shape is what follows an entry's word.
type Shape uint8

// The shapes.
const (
	// Bare is the word alone.
	Bare Shape = iota
	// Colon is "feat:" or "feat(api):".
	Colon
	// Message is "feat(api): add a thing", all in code.
	Message
	// Slash is "feat/" or "feat/some-name".
	Slash
)

// An Entry is one item of a list.
type Entry struct {
	// Word is in lower case, and Span is where it stands.
	Word string
	intent.Span
	Shape Shape
	// Marked is set for a word in a code span or in bold.
	Marked bool
	// Capital is set for a word that starts with a capital letter.
	Capital bool
	// Scope holds the tokens between the parentheses of "feat(api):".
	Scope []markup.Token
	// Tail is the text after the slash, in lower case.
	Tail string
}

// A cursor reads entries from the flat tokens of one passage.
type cursor struct {
	passage *markup.Passage
	tokens  []markup.Token
}

func newCursor(p *markup.Passage) cursor { return cursor{p, p.FlatTokens()} }

func (c cursor) is(i int, texts ...string) bool { return markup.IsAt(c.tokens, i, texts...) }

func (c cursor) isWord(i int) bool {
	return i >= 0 && i < len(c.tokens) && c.tokens[i].Kind == markup.Word && c.tokens[i].Text[0] < 0x80
}

// gap returns the text between token i and the one before.
func (c cursor) gap(i int) string {
	return c.passage.Document().Text[c.tokens[i-1].End:c.tokens[i].Start]
}

// touches reports whether token i follows the one before without a space or a change of code span.
func (c cursor) touches(i int) bool {
	return i > 0 && i < len(c.tokens) && !strings.ContainsAny(c.gap(i), " \t\n`<")
}

// sharesCode reports whether token i lies in the same code as the one before.
func (c cursor) sharesCode(i int) bool {
	return i < len(c.tokens) && c.tokens[i-1].InCode && c.tokens[i].InCode && !strings.ContainsAny(c.gap(i), "`<")
}

// entryAt reads the entry that starts at token i, and returns the index after it.
func (c cursor) entryAt(i int) (e Entry, next int, ok bool) {
	i = c.skipOrnaments(i)
	if !c.isWord(i) || c.tokens[i].Struck {
		return Entry{}, i, false
	}
	t := c.tokens[i]
	e = Entry{Word: t.Text, Span: t.Span, Marked: t.Strong || t.InCode && c.passage.Kind != markup.CodeLine}
	e.Capital = c.passage.Document().Text[t.Start] < 'a'
	next = i + 1
	if c.is(next, "/") && c.touches(next) && !c.inSlashChain(i) && !c.partsEmphases(next) {
		return c.slashEntry(e, next)
	}
	if end := c.closingParen(next); end > 0 && c.touches(next) {
		e.Scope, next = c.tokens[next+1:end], end+1
	}
	if c.is(next, "!") && c.touches(next) {
		next++
	}
	if c.is(next, ":") && c.touches(next) {
		e.Shape, next = Colon, next+1
		if c.sharesCode(next) && !c.is(next, ",", "|", "/", `"`, "'") {
			e.Shape = Message
		}
	}
	for c.is(next, `"`, "'", "]") || c.is(next, ")") && c.is(i-1, "(") && c.sharesCode(next) {
		next++
	}
	return e, next, true
}

// skipOrnaments passes over emoji, their ":names:" and opening quotes.
func (c cursor) skipOrnaments(i int) int {
	for i < len(c.tokens) {
		switch t := c.tokens[i]; {
		case t.Kind == markup.Symbol && !t.Is("❌", "🚫", "⛔", "✗"), t.Is(`"`, "'", "["), t.Is("(") && t.InCode && c.is(i+2, ")"):
			i++
		case t.Is(":") && c.touches(i+1) && c.is(i+2, ":") && c.touches(i+2):
			i += 3
		default:
			return i
		}
	}
	return i
}

// inSlashChain reports whether the word at i is one of three or more that slashes join, as in "feat/fix/docs".
func (c cursor) inSlashChain(i int) bool {
	words := 1
	for j := i; j > i-4 && c.is(j-1, "/") && c.touches(j) && c.isWord(j-2); j -= 2 {
		words++
	}
	for j := i; j < i+4 && c.is(j+1, "/") && c.isWord(j+2) && c.touches(j+2); j += 2 {
		words++
	}
	return words >= 3 && (c.isWord(i+2) || c.is(i-1, "/"))
}

// partsEmphases reports whether the slash at i stands between two words that are each set off, as in "**feat**/**fix**".
func (c cursor) partsEmphases(i int) bool {
	return c.isWord(i+1) && strings.Contains(c.gap(i), "*") && strings.Contains(c.gap(i+1), "*")
}

func (c cursor) slashEntry(e Entry, slash int) (Entry, int, bool) {
	next := slash + 1
	isInName := func(i int) bool { return c.touches(i) && !c.is(i, ")", ";", `"`, "'") && c.tokens[i].Text[0] < 0x80 }
	for !c.is(next, ",", "|") && (isInName(next) || c.passage.Kind != markup.CodeLine && c.sharesCode(next)) {
		next++
	}
	e.Shape = Slash
	e.Tail = c.passage.Document().Lower()[c.tokens[slash].End:c.tokens[next-1].End]
	return e, markup.Skip(c.tokens, next, `"`, "'"), true
}

// maxAside is the most tokens that parentheses inside a list may hold.
const maxAside = 24

// closingParen returns the index of the parenthesis that closes the one at i, or 0.
func (c cursor) closingParen(i int) int {
	if !c.is(i, "(") {
		return 0
	}
	for j := i + 1; j < min(len(c.tokens), i+maxAside); j++ {
		if c.is(j, ")") {
			return j
		}
	}
	return 0
}
