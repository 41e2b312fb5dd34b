package relist

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"twins/intent"
	"twins/internal/support/xstrings"
)

// A run is a list whose items follow each other with nothing but separators between them.
type run struct {
	List

	items []item
}

// An item is a token with its quotes or emphasis, and the remark in brackets that follows it.
type item struct {
	intent.Span

	opening, closing string
	// separator is what stands before the item.
	separator string
}

var (
	// trappings finds what closes an item, as in "`feat:`" and "'feature/*'", and then its remark.
	trappings = xstrings.LazyRegexp("^((?:(?:\\(\\w*\\))?[:/]?(?:\\*|<[\\w-]+>|\\.\\.\\.|…)?[`'\"*]+)|:|/\\*|\\.x)?( ?[(（][^()（）|\n]*[)）])?")
	separator = xstrings.LazyRegexp(`^\s*(?:[,|/;、，·•]|\\\|)?[\s#>\\]*(?:(?:and|or|&|und|oder|et|ou|y|o|e|и|или|或|或者|和|または|及び|또는)[\s#>]*)?$`)
)

func (l List) asRun() (run, bool) {
	r := run{List: l}
	end := 0
	for i, token := range l.Tokens {
		limit := LineAround(l.Text, token.Start).End
		if i+1 < len(l.Tokens) {
			limit = min(limit, l.Tokens[i+1].Start)
		}
		next := l.itemAt(token, end, limit)
		if i > 0 {
			next.separator = l.Text[end:next.Start]
			isBareLineEnd := strings.Contains(next.separator, "\n") && strings.Trim(next.separator, " \t\n#>") == ""
			if next.separator == "" || isBareLineEnd || !separator().MatchString(next.separator) {
				return run{}, false
			}
		}
		r.items, end = append(r.items, next), next.End
	}
	return r, len(r.items) > 1 && r.wrappedAlike()
}

// itemAt counts only marks that come in pairs, so that the quote around a whole list stays where it is.
func (l List) itemAt(token intent.Token, from, limit int) item {
	before := l.Text[from:token.Start]
	opening := before[len(strings.TrimRight(before, "`'\"*")):]
	match := trappings().FindStringSubmatch(l.Text[token.End:limit])
	closing, remark := match[1], match[2]
	for ; opening != ""; opening = opening[1:] {
		mirror := []byte(opening)
		slices.Reverse(mirror)
		if at := strings.LastIndex(closing, string(mirror)); at >= 0 {
			if at+len(mirror) < len(closing) {
				closing, remark = closing[:at+len(mirror)], ""
			}
			break
		}
	}
	if at := strings.IndexAny(closing, "`'\""); opening == "" && at >= 0 {
		closing, remark = closing[:at], ""
	}
	span := intent.Span{Start: token.Start - len(opening), End: token.End + len(closing) + len(remark)}
	return item{Span: span, opening: opening, closing: closing}
}

func (r run) wrappedAlike() bool {
	return !slices.ContainsFunc(r.items, func(it item) bool { return len(it.opening) != len(r.items[0].opening) })
}

func isConjunction(separator string) bool {
	return strings.ContainsFunc(separator, unicode.IsLetter) || strings.Contains(separator, "&")
}

// usualSeparator prefers one that keeps to the line.
func (r run) usualSeparator() string {
	var wrapping string
	for _, it := range r.items[1:] {
		switch {
		case isConjunction(it.separator):
		case strings.Contains(it.separator, "\n"):
			wrapping = it.separator
		default:
			return it.separator
		}
	}
	return cmp.Or(wrapping, ", ")
}

// rewrite writes the run again. Its conjunction stays before the last item.
func (r run) rewrite(change Change) Splice {
	type piece struct{ separator, text string }
	first, last, usual := r.items[0], r.items[len(r.items)-1], r.usualSeparator()
	var pieces []piece
	for i := range len(r.items) + 1 {
		for _, word := range change.Add {
			if r.slot(word) == i {
				pieces = append(pieces, piece{usual, first.opening + r.spell(word, change.Model) + first.closing})
			}
		}
		if i < len(r.items) && change.keeps(r.Tokens[i]) {
			own := r.items[i].separator
			if i == 0 || i == len(r.items)-1 && isConjunction(own) {
				own = usual
			}
			pieces = append(pieces, piece{own, r.slice(r.items[i].Span)})
		}
	}
	if final := &pieces[len(pieces)-1]; isConjunction(last.separator) {
		if final.separator = last.separator; len(pieces) == 2 {
			final.separator = strings.TrimPrefix(final.separator, ",")
		}
	}
	var text strings.Builder
	text.WriteString(pieces[0].text)
	for _, next := range pieces[1:] {
		text.WriteString(next.separator + next.text)
	}
	return Splice{intent.Span{Start: first.Start, End: last.End}, text.String()}
}
