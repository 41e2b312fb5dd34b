package markup

import (
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"twins/intent"
	"twins/internal/support/xstrings"
)

const (
	// shortLine is a width below which a line was ended by its author, not by wrapping.
	shortLine = 36
	// maxLabel bounds the label in "Label: text", in bytes.
	maxLabel = 40
)

// sentences splits a paragraph. Authors often put one statement on each line with no
// full stop, so a line end that does not look like wrapping also ends a sentence.
func (d *Document) sentences(span intent.Span) iter.Seq[intent.Span] {
	return func(yield func(intent.Span) bool) {
		text := d.Text[:span.End]
		for start := span.Start; start < span.End; {
			start = span.End - len(strings.TrimLeft(text[start:], blanks+">"))
			end := sentenceEnd(text, start)
			s := d.trim(intent.Span{Start: start, End: end}, blanks)
			if hasContent(d.Slice(s)) && !yield(s) {
				return
			}
			start = end
		}
	}
}

func sentenceEnd(text string, start int) int {
	for i := start; i < len(text); i++ {
		switch text[i] {
		case '`':
			_, end := codeSpan(text, i)
			i = end - 1
		case '.', '!', '?':
			if end, ok := stopsSentence(text, start, i); ok {
				return end
			}
		case '\n':
			if breaksLine(text[xstrings.LineStart(text, i):i], text[i+1:]) {
				return i + 1
			}
		case '<':
			if i > start && strings.HasPrefix(text[i:], "<!--") {
				return i
			}
		case "。"[0]:
			if strings.HasPrefix(text[i:], "。") {
				return i + len("。")
			}
		}
	}
	return len(text)
}

var abbreviations = []string{
	"e.g", "eg", "i.e", "ie", "vs", "cf", "ex", "incl", "approx", "max", "min", "no",
	"z.b", "z", "b", "d.h", "u.a", "bzw", "ca", "ggf", "inkl", "mind", "p", "ej", "p.ej", "напр", "макс",
}

// stopsSentence reports whether the mark at i ends a sentence, and where its closing marks end.
func stopsSentence(text string, start, i int) (end int, ok bool) {
	after := strings.TrimLeft(text[i+1:], "*_)\"'")
	next := strings.TrimLeft(after, blanks)
	if len(next) == len(after) || next == "" {
		return 0, false
	}
	wordStart := start + strings.LastIndexAny(text[start:i], " \t\n(*_") + 1
	word := strings.ToLower(text[wordStart:i])
	if text[i] == '.' && slices.Contains(abbreviations, word) {
		return 0, false
	}
	r, _ := utf8.DecodeRuneInString(next)
	standsAlone := word == "" && i > start && text[i-1] == ' '
	if standsAlone || word == "etc" || strings.HasSuffix(word, ".") {
		return len(text) - len(after), unicode.IsUpper(r)
	}
	return len(text) - len(after), true
}

// breaksLine reports whether the end of line, before rest, is meant as a break.
func breaksLine(line, rest string) bool {
	next := strings.TrimLeft(rest, " \t>")
	bare := strings.TrimRight(line, " \t*_")
	if bare == "" || next == "" {
		return true
	}
	switch bare[len(bare)-1] {
	case ',', '|', '/', '(':
		return false
	case ':', '>', '\\':
		return true
	}
	r, _ := utf8.DecodeRuneInString(next)
	endsHard := strings.HasSuffix(line, "  ") || strings.HasSuffix(bare, "：")
	opensWithMark := strings.ContainsRune("<•・", r) || unicode.Is(unicode.So, r) || strings.HasPrefix(next, "-->")
	endsEarly := len(line) < shortLine && !unicode.IsLower(r)
	return endsHard || opensWithMark || endsEarly || startsWithLabel(next)
}

// startsWithLabel recognises "**Scopes**: ...", "Allowed scopes: ..." and "`feat`: ...".
func startsWithLabel(text string) bool {
	head := text[:min(len(text), maxLabel)]
	colon := strings.IndexAny(head, ":：\n")
	if colon <= 0 || head[colon] == '\n' || strings.HasPrefix(text[colon:], "://") {
		return false
	}
	label := head[:colon]
	r, _ := utf8.DecodeRuneInString(label)
	if strings.Count(label, "`")%2 == 1 || strings.ContainsAny(label, ".,") {
		return false
	}
	isShortTitle := !unicode.IsLower(r) && r != '`' && strings.Count(label, " ") < 3
	isOneWord := !strings.Contains(label, " ") && strings.HasPrefix(head[colon+1:], " ")
	return r == '*' || isShortTitle || isOneWord
}

// hasContent is false for what holds only marks, or one HTML tag.
func hasContent(text string) bool {
	if strings.HasPrefix(text, "<") && htmlTagEnd(strings.ToLower(text), 0) == len(text) {
		return false
	}
	return strings.Trim(text, "-=<!>*_ \t\n") != ""
}
