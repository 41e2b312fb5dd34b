package markup

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"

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

// indexIn searches only the blocks in which the sieve allows the cue to start.
func (d *Document) indexIn(within intent.Span, cue string) int {
	if within.Start >= within.End {
		return -1
	}
	lower := d.Lower()
	if d.sieve.blocks == nil {
		d.sieve = newSieve(lower)
	}
	shift := d.sieve.shift
	for blocks := d.sieve.starts(cue) & (^uint64(0) << (within.Start >> shift)); blocks != 0; blocks &= blocks - 1 {
		block := bits.TrailingZeros64(blocks)
		start, end := max(block<<shift, within.Start), min((block+1)<<shift+len(cue)-1, within.End)
		if start > end {
			break
		}
		if i := strings.Index(lower[start:end], cue); i >= 0 {
			return start + i
		}
	}
	return -1
}

// A sieve cuts a text into at most 64 blocks, and knows in which of them each run of three bytes may start.
// The readers ask a document for hundreds of cues, nearly all in vain, and one pass to build the sieve
// costs less than a pass for each.
type sieve struct {
	blocks []uint64 // one bit a block, by the hash of a run
	shift  int      // a block has 1<<shift bytes
}

const (
	runLength     = 3
	minBlockShift = 6
	// The table has about one byte for each of the text's, between these powers of two.
	minTableBits, maxTableBits = 7, 14
)

func newSieve(text string) sieve {
	size := bits.Len(uint(len(text)))
	s := sieve{blocks: make([]uint64, 1<<min(max(size-3, minTableBits), maxTableBits)), shift: max(size-6, minBlockShift)}
	for start := 0; start < len(text); start += 1 << s.shift {
		block, bit := text[start:min(len(text), start+1<<s.shift+runLength-1)], uint64(1)<<(start>>s.shift)
		for i := 0; i+runLength <= len(block); i++ {
			s.blocks[s.slot(block[i], block[i+1], block[i+2])] |= bit
		}
	}
	return s
}

func (s sieve) slot(a, b, c byte) int {
	const golden = 2654435761
	return int((uint32(a)<<16|uint32(b)<<8|uint32(c))*golden>>(32-maxTableBits)) & (len(s.blocks) - 1)
}

// starts returns the blocks in which cue may start. Its later runs may lie in the next block.
func (s sieve) starts(cue string) uint64 {
	blocks := ^uint64(0)
	for i := 0; i+runLength <= min(len(cue), 1<<minBlockShift) && blocks != 0; i++ {
		has := s.blocks[s.slot(cue[i], cue[i+1], cue[i+2])]
		if i > 0 {
			has |= has >> 1
		}
		blocks &= has
	}
	return blocks
}

// Lower returns text in lower case, with every offset unchanged: it leaves alone the few letters
// whose lower case has another length, and scripts other than Latin, Greek and Cyrillic.
func Lower(text string) string {
	b := []byte(text)
	for i := 0; i < len(b); i++ {
		i += lowerASCII(b[i:])
		if i == len(b) {
			break
		}
		switch c := b[i]; {
		case c-'A' < 26:
			b[i] = c + 'a' - 'A'
		case c >= 0xC3 && c <= 0xD4:
			r, size := utf8.DecodeRune(b[i:])
			if l := unicode.ToLower(r); size == 2 && utf8.RuneLen(l) == 2 {
				utf8.EncodeRune(b[i:], l)
			}
		}
	}
	return unsafe.String(unsafe.SliceData(b), len(b)) //nolint:gosec // nothing else holds the bytes
}

// lowerASCII works on eight bytes at a time for as long as all are ASCII, and returns how far it got.
func lowerASCII(b []byte) int {
	const each, top = 0x0101010101010101, 0x8080808080808080
	i := 0
	for ; i+8 <= len(b); i += 8 {
		word := binary.LittleEndian.Uint64(b[i:])
		if word&top != 0 {
			break
		}
		fromA, pastZ := word+each*(0x80-'A'), word+each*(0x80-'Z'-1)
		binary.LittleEndian.PutUint64(b[i:], word|fromA&^pastZ&top>>2) // the top bit moves to the one for case
	}
	return i
}
