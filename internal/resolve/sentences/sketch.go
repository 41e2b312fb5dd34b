package sentences

import (
	"strings"
	"unicode/utf8"

	"twins/internal/facts"
)

// A sketch is a sentence as a quick scan sees it. Sketches let us find the few sentences that
// are nearly equal without parsing any document.
type sketch struct {
	text *text
	// position is the index among the text's sketches, and offset is that of the first letter.
	position, offset int
	// letters are the sentence's letters and digits in lower case.
	letters string
}

// A text is the sketches of one document.
type text struct {
	*facts.Document

	sketches []sketch
}

func scan(doc *facts.Document) *text {
	scanned := &text{Document: doc}
	lower := doc.Markup.Lower()
	var letters strings.Builder
	letters.Grow(len(lower))
	start, offset := 0, 0
	finish := func() {
		if letters.Len() > start {
			scanned.sketches = append(scanned.sketches, sketch{scanned, len(scanned.sketches), offset, letters.String()[start:]})
			start = letters.Len()
		}
	}
	for i := doc.Markup.Frontmatter.End; i < len(lower); i++ {
		switch c := lower[i]; {
		case c == "。"[0] && strings.HasPrefix(lower[i:], "。"):
			finish()
			i += len("。") - 1
		case isLetter(c) || isDigit(c):
			if letters.Len() == start {
				offset = i
			}
			letters.WriteByte(c)
		case endsSentence(lower, i):
			finish()
		}
	}
	finish()
	return scanned
}

func endsSentence(lower string, i int) bool {
	if i+1 == len(lower) {
		return true
	}
	switch lower[i] {
	case '.', '!', '?':
		return lower[i+1] == ' ' || lower[i+1] == '\n'
	case '\n':
		next := strings.TrimLeft(lower[i+1:], " \t")
		line := lower[strings.LastIndexByte(lower[:i], '\n')+1:]
		return line[0] == '#' || !continuesParagraph(next)
	}
	return false
}

func continuesParagraph(line string) bool {
	if rest := strings.TrimLeft(line, "0123456789"); len(rest) < len(line) {
		return !strings.HasPrefix(rest, ". ")
	}
	return line != "" && (isLetter(line[0]) || line[0] == '(' || line[0] == '`' && !strings.HasPrefix(line, "```"))
}

func isLetter(c byte) bool { return 'a' <= c && c <= 'z' || c >= utf8.RuneSelf }
func isDigit(c byte) bool  { return '0' <= c && c <= '9' }

// neighbour returns the letters of the sketch that lies the given number of steps away.
func (s *sketch) neighbour(steps int) string {
	if i := s.position + steps; 0 <= i && i < len(s.text.sketches) {
		return s.text.sketches[i].letters
	}
	return ""
}

// has reports whether the text holds a sentence with exactly these letters.
func (t *text) has(letters string) bool {
	for i := range t.sketches {
		if t.sketches[i].letters == letters {
			return true
		}
	}
	return false
}
