package relist

import (
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/support/xslices"
)

// An entry is a line that holds items, with the deeper lines that continue it.
type entry struct {
	intent.Span

	tokens []intent.Token
	// head and tail are the first line's text before and after the first token, without the line end.
	head, word, tail string
}

func (e entry) line() string { return e.head + e.word + e.tail }

// A block is a list with a line for each item: bullets, a table, a comment.
type block []entry

func (l List) asBlock() block {
	var entries block
	for _, token := range l.Tokens {
		if n := len(entries); n > 0 && token.Start < entries[n-1].End {
			entries[n-1].tokens = append(entries[n-1].tokens, token)
			continue
		}
		line := LineAround(l.Text, token.Start)
		entries = append(entries, entry{
			Span: line, tokens: []intent.Token{token},
			head: l.Text[line.Start:token.Start], word: l.slice(token.Span), tail: strings.TrimSuffix(l.Text[token.End:line.End], "\n"),
		})
	}
	for i := range entries {
		e, limit := &entries[i], len(l.Text)
		if i+1 < len(entries) {
			limit = entries[i+1].Start
		}
		for e.End < limit && depth(l.slice(LineAround(l.Text, e.End))) > depth(e.line()) {
			e.End = LineAround(l.Text, e.End).End
		}
	}
	return entries
}

// depth is how far a line is indented, also within a comment or a quotation. It is -1 for a blank line.
func depth(line string) int {
	indent, rest := split(line, " \t#>")
	if strings.TrimSpace(rest) == "" {
		return -1
	}
	return len(indent)
}

// spacing returns what stands between most entries. It reports false where that is more than a blank line,
// as between sections.
func (b block) spacing(text string) (string, bool) {
	var gaps []string
	for i := 1; i < len(b); i++ {
		if gap := text[b[i-1].End:b[i].Start]; strings.Trim(gap, " \n#>") == "" {
			gaps = append(gaps, gap)
		}
	}
	if len(gaps) == 0 || 2*len(gaps) < len(b)-1 {
		return "", false
	}
	slices.Sort(gaps)
	return gaps[(len(gaps)-1)/2], true
}

func (l List) rewriteBlock(change Change) ([]Splice, error) {
	entries := l.asBlock()
	gap, regular := entries.spacing(l.Text)
	if !regular {
		return nil, ErrIrregular
	}
	var splices []Splice
	var kept block
	for i, e := range entries {
		if slices.ContainsFunc(e.tokens, change.keeps) {
			kept = append(kept, e)
		}
		switch {
		case !slices.ContainsFunc(e.tokens, change.keeps):
			if !e.isWhole(l.Text) {
				return nil, ErrIrregular
			}
			isKept := func(other entry) bool { return slices.ContainsFunc(other.tokens, change.keeps) }
			if !slices.ContainsFunc(entries[i:], isKept) {
				if i > 0 && l.Text[entries[i-1].End:e.Start] == gap {
					e.Start -= len(gap)
				}
			} else if l.Text[e.End:entries[i+1].Start] == gap {
				e.End += len(gap)
			}
			splices = append(splices, Splice{Span: e.Span})
		case slices.ContainsFunc(e.tokens, func(t intent.Token) bool { return !change.keeps(t) }):
			shared, ok := List{l.Text, e.tokens}.asRun()
			if !ok {
				return nil, ErrIrregular
			}
			splices = append(splices, shared.rewrite(Change{Remove: change.Remove}))
		}
	}
	for _, word := range change.Add {
		addition, err := l.addition(entries, gap, word, change)
		if err != nil {
			return nil, err
		}
		splices = append(splices, addition)
	}
	return l.renumber(entries, kept, splices), nil
}

// isWhole reports whether the entry closes the brackets that it opens, and no others. That of "1)" does not count.
func (e entry) isWhole(text string) bool {
	_, rest := split(text[e.Start:e.End], " \t#>0123456789")
	return isBalanced(strings.TrimPrefix(rest, ")"))
}

func isBalanced(line string) bool {
	level := 0
	for _, r := range line {
		switch r {
		case '(', '[', '{':
			level++
		case ')', ']', '}':
			level--
		}
	}
	return level == 0
}

// addition returns the new entry for a word.
func (l List) addition(entries block, gap, word string, change Change) (Splice, error) {
	plain := xslices.Without(entries, func(e entry) bool { return len(e.tokens) > 1 })
	last := entries[len(entries)-1]
	if len(plain) < 2 || !last.isWhole(l.Text) {
		return Splice{}, ErrIrregular
	}
	before := len(entries)
	if at := l.slot(word); at < len(l.Tokens) {
		before = slices.IndexFunc(entries, func(e entry) bool { return e.End > l.Tokens[at].Start })
	}
	if layoutOf(plain[0]).hasComma() && !layoutOf(last).hasComma() {
		// The last element of an array may have no comma, so it stays the last, and is no model.
		before, plain = min(before, len(entries)-1), plain[:len(plain)-1]
	}
	line, err := plain.newLine(l.spell(word, change.Model), plain.describe(word, change), slices.Index(change.Add, word))
	switch {
	case err != nil:
		return Splice{}, err
	case before < len(entries):
		return Splice{intent.Span{Start: entries[before].Start, End: entries[before].Start}, line + "\n" + gap}, nil
	case !strings.HasSuffix(l.slice(last.Span), "\n") && slices.ContainsFunc(last.tokens, change.keeps):
		return Splice{intent.Span{Start: last.End, End: last.End}, "\n" + gap + line}, nil
	default:
		return Splice{intent.Span{Start: last.End, End: last.End}, gap + line + "\n"}, nil
	}
}
