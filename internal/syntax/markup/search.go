package markup

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"twins/intent"
)

// Lower returns the text in lower case, with every offset unchanged.
func (d *Document) Lower() string {
	if d.lower == "" {
		d.lower = Lower(d.Text)
	}
	return d.lower
}

// Mentions reports whether any of the lower-case cues occurs, even inside a word.
func (d *Document) Mentions(cues ...string) bool {
	return d.mentions(intent.Span{End: len(d.Text)}, cues)
}

// Mentions is like [Document.Mentions] for the section's own text. It parses nothing.
func (s *Section) Mentions(cues ...string) bool { return s.doc.mentions(s.Span, cues) }

func (d *Document) mentions(within intent.Span, cues []string) bool {
	return slices.ContainsFunc(cues, func(cue string) bool { return d.indexIn(within, cue) >= 0 })
}

// Find returns the passages in which any of the lower-case cues occurs, even inside a word,
// in document order. A hit in a table gives the row. Only the sections with a hit are parsed.
func (d *Document) Find(cues ...string) []*Passage {
	return d.find(intent.Span{Start: d.body, End: len(d.Text)}, cues, false)
}

// FindWords is like Find, and passes over the hits that have an ASCII letter next to them.
func (d *Document) FindWords(words ...string) []*Passage {
	return d.find(intent.Span{Start: d.body, End: len(d.Text)}, words, true)
}

// Find is like [Document.Find] for one section.
func (s *Section) Find(cues ...string) []*Passage { return s.doc.find(s.Span, cues, false) }

// Index returns the first offset from which a lower-case cue occurs at or after from, or -1.
func (d *Document) Index(cue string, from int) int {
	return d.indexIn(intent.Span{Start: from, End: len(d.Text)}, cue)
}

func (d *Document) find(within intent.Span, cues []string, whole bool) []*Passage {
	var found []*Passage
	for _, cue := range cues {
		for rest := within; cue != ""; {
			at := d.indexIn(rest, cue)
			if at < 0 {
				break
			}
			rest.Start = at + len(cue)
			if whole && (isLetterAt(d.lower, at-1) || isLetterAt(d.lower, rest.Start-1) && isLetterAt(d.lower, rest.Start)) {
				continue
			}
			if p := d.PassageAt(at); p != nil {
				found = append(found, p)
				rest.Start = max(rest.Start, p.End)
			}
		}
	}
	slices.SortFunc(found, func(a, b *Passage) int { return a.Start - b.Start })
	return slices.Compact(found)
}

func isLetterAt(lower string, i int) bool { return i >= 0 && i < len(lower) && lower[i]-'a' < 26 }

func (d *Document) indexIn(within intent.Span, cue string) int {
	// The search is fastest where the first letter is rare, so it looks for the cue from its rarest letter on.
	lower, rare := d.Lower(), rarestIn(cue)
	for from := within.Start + rare; from < within.End; from++ {
		found := strings.Index(lower[from:within.End], cue[rare:])
		if found < 0 {
			break
		}
		if from += found; lower[from-rare:from] == cue[:rare] {
			return from - rare
		}
	}
	return -1
}

// rarestIn returns the offset of the byte of a cue that English has least often, apart from its last two.
func rarestIn(cue string) int {
	const byFrequency = " etaoinsrclhd-pumfg.bywvk"
	best, rarity := 0, -1
	for i := range len(cue) - 2 {
		own := strings.IndexByte(byFrequency, cue[i])
		if own < 0 {
			return i
		}
		if own > rarity {
			best, rarity = i, own
		}
	}
	return best
}

// Lower returns text in lower case, with every offset unchanged: it leaves alone the few letters
// whose lower case has another length, and scripts other than Latin, Greek and Cyrillic.
func Lower(text string) string {
	b := []byte(text)
	for i, c := range b {
		switch {
		case c-'A' < 26:
			b[i] = c + 'a' - 'A'
		case c >= 0xC3 && c <= 0xD4:
			r, size := utf8.DecodeRune(b[i:])
			if l := unicode.ToLower(r); size == 2 && utf8.RuneLen(l) == 2 {
				utf8.EncodeRune(b[i:], l)
			}
		}
	}
	return string(b)
}
