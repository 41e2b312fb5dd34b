package relist

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"twins/internal/support/xstrings"
)

// A layout is what follows the word in a line such as "- `feat`:   a new feature.".
type layout struct {
	closing, pad, mark, space, description, ending string
}

var layoutParts = xstrings.LazyRegexp("^((?:\\(\\w*\\))?(?:/<[\\w-]+>)?[`'\"*_:：/,\\]]*)(\\s*)((?:[-–—:：=→>#(]|//)*)(\\s*)(.*?)([.。;,)\"']*\\s*)$")

func layoutOf(e entry) layout {
	part := layoutParts().FindStringSubmatch(e.tail)
	l := layout{part[1], part[2], part[3], part[4], part[5], part[6]}
	if l.mark != "(" && strings.Contains(l.description, "(") {
		if at := strings.LastIndexByte(l.ending, ')'); at >= 0 {
			l.description, l.ending = l.description+l.ending[:at+1], l.ending[at+1:]
		}
	}
	return l
}

func (l layout) hasComma() bool { return strings.HasSuffix(l.closing, ",") }

// newLine writes a line like the others. Nth counts the lines that were added before it.
func (b block) newLine(word, description string, nth int) (string, error) {
	if b.isTable() {
		row := b.newRow(word, description)
		if strings.HasPrefix(strings.ReplaceAll(row, " ", ""), "||") {
			return "", errors.New("each row of its table is about something else, which only a person can fill in")
		}
		return row, nil
	}
	model := b[len(b)-1]
	form := layoutOf(model)
	head, ok := b.newHead(nth)
	if !ok || strings.Contains(head, "{") {
		return "", ErrIrregular
	}
	if !b.all(func(e entry) bool { return layoutOf(e).ending == form.ending }) {
		form.ending = layoutOf(b[0]).ending
	}
	line := head + word + form.closing
	if description == "" || form.description == "" {
		if form.description != "" {
			line = strings.TrimRight(line, ":：")
		}
		return line + strings.TrimLeft(form.ending, ".。)"), nil
	}
	upToMark := func(e entry) string { return e.head + e.word + layoutOf(e).closing + layoutOf(e).pad }
	line = b.pad(line, form.pad, upToMark) + form.mark
	line = b.pad(line, form.space, func(e entry) string { return upToMark(e) + layoutOf(e).mark + layoutOf(e).space })
	return line + description + form.ending, nil
}

// newHead returns what goes before a new word: the next number in a numbered list, and no other item's emoji.
func (b block) newHead(nth int) (string, bool) {
	head := b[len(b)-1].head
	if head == b[len(b)-min(2, len(b))].head {
		return head, true
	}
	indent, rest := split(head, " \t#>")
	digits, rest := split(rest, "0123456789")
	if n, err := strconv.Atoi(digits); err == nil {
		digits = strconv.Itoa(n + 1 + nth)
	}
	rest = withoutEmoji(rest)
	return indent + digits + rest, !strings.ContainsFunc(rest, unicode.IsLetter)
}

var emoji = xstrings.LazyRegexp(`(?:[\p{So}\x{200d}\x{fe0f}]+|:\w+:) *`)

func withoutEmoji(text string) string { return emoji().ReplaceAllString(text, "") }

// pad adds the usual space to a line, or fills it up to the column at which most lines have got by then.
func (b block) pad(line, usual string, upTo func(entry) string) string {
	column, aligned, lengths := columns(upTo(b[0])), 0, map[int]bool{}
	for _, e := range b {
		if columns(upTo(e)) == column {
			aligned++
			lengths[len(e.word)] = true
		}
	}
	if len(lengths) < 2 || 3*aligned < 2*len(b) || strings.Contains(usual, "\t") {
		return line + usual
	}
	return line + strings.Repeat(" ", max(column-columns(line), min(1, len(usual))))
}

func (b block) all(holds func(entry) bool) bool {
	return !slices.ContainsFunc(b, func(e entry) bool { return !holds(e) })
}

// columns is the width of a text in a fixed-width font.
func columns(text string) int {
	n := 0
	for _, r := range text {
		switch kind := width.LookupRune(r).Kind(); {
		case unicode.Is(unicode.Mn, r):
		case kind == width.EastAsianWide, kind == width.EastAsianFullwidth:
			n += 2
		default:
			n++
		}
	}
	return n
}
