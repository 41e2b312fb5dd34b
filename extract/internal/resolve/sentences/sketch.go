package sentences

import (
	"slices"
	"strings"
	"unicode/utf8"

	"twins/internal/facts"
	"twins/internal/support/xstrings"
)

// A sketch is a sentence as a quick scan sees it. Sketches let us find the few sentences that
// are nearly equal without parsing any document.
type sketch struct {
	text *text
	// position is the index among the text's sketches.
	position int
	// start is the offset of the first letter, and end that of the closing mark.
	start, end int
	// letters are the sentence's letters and digits in lower case.
	letters string
}

// A text is the sketches of one document.
type text struct {
	*facts.Document

	sketches []sketch
}

func scan(doc *facts.Document) *text {
	const usualSentence = 60 // bytes
	lower := doc.Markup.Lower()
	scanned := &text{Document: doc, sketches: make([]sketch, 0, len(lower)/usualSentence)}
	var letters strings.Builder
	letters.Grow(len(lower))
	start, offset := 0, 0
	finish := func(end int) {
		if letters.Len() > start {
			scanned.sketches = append(scanned.sketches, sketch{scanned, len(scanned.sketches), offset, end, letters.String()[start:]})
			start = letters.Len()
		}
	}
	for i := doc.Markup.Frontmatter.End; i < len(lower); i++ {
		run := i
		for i < len(lower) && (isLetter(lower[i]) || xstrings.IsDigit(lower[i])) && !isFullStop(lower, i) {
			i++
		}
		if letters.Len() == start {
			offset = run
		}
		letters.WriteString(lower[run:i])
		switch {
		case i == len(lower):
		case isFullStop(lower, i):
			finish(i)
			i += len(fullStop) - 1
		case lower[i] != ' ' && endsSentence(lower, i):
			finish(i)
			i += notProse(lower[i:])
		}
	}
	finish(len(lower))
	return scanned
}

const fullStop = "。"

func isFullStop(lower string, i int) bool {
	return lower[i] == fullStop[0] && strings.HasPrefix(lower[i:], fullStop)
}

// notProse returns how far to skip where rest is a line end that a table row or a fenced block follows.
func notProse(rest string) int {
	if rest[0] != '\n' {
		return 0
	}
	line := strings.TrimLeft(rest[1:], " \t")
	lead := len(rest) - len(line)
	switch {
	case strings.HasPrefix(line, "|"):
		row, _, _ := strings.Cut(line, "\n")
		return lead + len(row) - 1
	case strings.HasPrefix(line, fence):
		block, _, _ := strings.Cut(line[len(fence):], fence)
		return lead + len(block) + 2*len(fence) - 1
	}
	return 0
}

const fence = "```"

func endsSentence(lower string, i int) bool {
	if i+1 == len(lower) {
		return true
	}
	switch lower[i] {
	case '.', '!', '?':
		return lower[i+1] == ' ' || lower[i+1] == '\n'
	case '\n':
		next := strings.TrimLeft(lower[i+1:], " \t")
		return lower[xstrings.LineStart(lower, i)] == '#' || !continuesParagraph(next)
	}
	return false
}

func continuesParagraph(line string) bool {
	if rest := strings.TrimLeft(line, "0123456789"); len(rest) < len(line) {
		return !strings.HasPrefix(rest, ". ")
	}
	opensCodeSpan := strings.HasPrefix(line, "`") && !strings.HasPrefix(line, fence)
	return opensCodeSpan || line != "" && (isLetter(line[0]) || line[0] == '(')
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || c >= utf8.RuneSelf }

// neighbour returns the letters of the sketch that lies the given number of steps away.
func (s *sketch) neighbour(steps int) string {
	if i := s.position + steps; 0 <= i && i < len(s.text.sketches) {
		return s.text.sketches[i].letters
	}
	return ""
}

// has reports whether the text holds a sentence with exactly these letters.
func (t *text) has(letters string) bool {
	return slices.ContainsFunc(t.sketches, func(s sketch) bool { return s.letters == letters })
}
