package listing

import (
	"twins/internal/statement/lexicon"
	"twins/internal/syntax/markup"
)

// Runs returns the inline lists of a passage or of a row's cells, and each marked,
// known or specially shaped word that stands alone as a list of one.
func (f Finder) Runs(p *markup.Passage) []List {
	var lists []List
	if p.Kind == markup.Row {
		for _, cell := range p.Cells {
			lists = append(lists, f.Runs(cell)...)
		}
		return lists
	}
	c := newCursor(p)
	for i := 0; i < len(c.tokens); i++ {
		if !c.isWord(i) || c.is(i-1, "/", ".", "@", "-", "<", "{", "$") && c.touches(i) || !f.mayStartRun(c, i) {
			continue
		}
		entries, end := f.run(c, i)
		if len(entries) == 0 || len(entries) == 1 && !f.standsOut(entries[0]) && entries[0].Shape == Bare {
			continue
		}
		lists = append(lists, List{
			Entries: entries, Span: p.Span, Passages: []*markup.Passage{p}, Before: c.tokens[:i], After: c.tokens[end:],
			Partial: c.separatorEnd(end) > end && c.is(end, ",", "|", "/") && !c.is(end+1, "with", "followed", "then"),
		})
		i = end - 1
	}
	return lists
}

func (f Finder) standsOut(e Entry) bool { return e.Marked || f.Known(e.Word) }

// mayStartRun keeps the last word of a clause from joining the list that follows it.
func (f Finder) mayStartRun(c cursor, i int) bool {
	t := c.tokens[i]
	// The unit in "at most 72 chars, feat, fix" belongs to its number.
	followsWord := c.isWord(i-1) || i > 0 && c.tokens[i-1].Kind == markup.Number
	isShaped := c.is(i+1, "(", "/") && c.touches(i+1)
	if f.Known(t.Text) || !followsWord || c.is(i-1, "of", "are", "sind") || isShaped {
		return true
	}
	return t.InCode && !c.sharesCode(i) || t.Strong && !c.tokens[i-1].Strong
}

// run reads entries for as long as separators join them. It returns the index after the last.
func (f Finder) run(c cursor, start int) (entries []Entry, end int) {
	end = start
	for at := start; ; {
		e, next, ok := c.entryAt(at)
		if !ok || len(entries) > 0 && !f.continues(c, entries[0], e, at, next) {
			return entries, end
		}
		entries, end = append(entries, e), next
		if e.Shape == Message {
			return entries, end
		}
		if aside := c.asideEnd(next); c.separatorEnd(aside) > aside {
			next = aside
		}
		at = c.separatorEnd(next)
		if at == next && !f.joinedBySpace(c, e, next) {
			return entries, end
		}
	}
}

// continues reports whether e, read from tokens[at:next], belongs to the run that first opened.
func (f Finder) continues(c cursor, first, e Entry, at, next int) bool {
	if e.Marked != first.Marked || (e.Shape == Slash) != (first.Shape == Slash) || e.Shape == Message {
		return false
	}
	if f.standsOut(e) || e.Shape == Slash {
		return true
	}
	// The last word of "and others" is no entry.
	if lexicon.OpenList.At(c.tokens, at-1) > 1 {
		return false
	}
	// A plain word that more words follow starts a new clause.
	return !e.Is("etc", "usw", "e.g", "i.e") && lexicon.OpenList.At(c.tokens, at) == 0 && (!c.isWord(next) || c.separatorEnd(next) > next)
}

// Is reports whether the entry's word is one of words.
func (e Entry) Is(words ...string) bool { return markup.Token{Text: e.Word}.Is(words...) }

// joinedBySpace allows "`feat` `fix`" and "feat fix docs", where nothing else could be meant.
func (f Finder) joinedBySpace(c cursor, last Entry, next int) bool {
	if !c.isWord(next) {
		return false
	}
	if c.tokens[next].InCode && c.tokens[next-1].InCode && !c.sharesCode(next) {
		return true
	}
	areKnown := f.Known(last.Word) && f.Known(c.tokens[next].Text) && (!c.isWord(next+1) || f.Known(c.tokens[next+1].Text))
	return areKnown && last.Shape == Bare && c.sharesCode(next) && c.gap(next) != ""
}

// asideEnd passes over the "(new feature)" or "for features" that explains an entry.
func (c cursor) asideEnd(i int) int {
	if end := c.closingParen(i); end > 0 {
		return end + 1
	}
	if !c.is(i, "for", "für", "para", "pour") {
		return i
	}
	for j := i + 1; j < min(len(c.tokens), i+maxAside/2); j++ {
		if end := c.separatorEnd(j); end > j && end < len(c.tokens) && c.tokens[end].InCode {
			return j
		}
	}
	return i
}

// separatorEnd returns the index after the separator at i, such as ", or".
func (c cursor) separatorEnd(i int) int {
	// In "fix: /setup fails", the slash starts a path.
	isPath := c.is(i, "/") && i > 0 && c.tokens[i].Spaced && c.touches(i+1)
	if c.is(i, ",", "|", "/", "·", "•") && !isPath {
		i++
	}
	return i + lexicon.Conjunction.At(c.tokens, i)
}
