package audit

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"twins/intent"
	"twins/internal/report"
	"twins/internal/source"
	"twins/internal/support/phrase"
	"twins/internal/support/xslices"
	"twins/normalize"
)

const (
	// mostTwins is how many places of one finding are quoted.
	mostTwins = 6
	// longestLine keeps a minified file out of the page.
	longestLine = 400
)

// A Twin is one place of a finding, with what sets it apart from the others.
type Twin struct {
	Place string
	Layer intent.Layer
	// Strength is empty for a place that states no value.
	Strength, Note string
	// Lacks holds the items that a twin has and this one does not allow.
	Lacks []string
	Lines []Line
}

// A Line is one line of a file, in pieces.
type Line struct {
	Number int
	Pieces []Piece
}

// A Piece is Marked where it spells something that a twin does not say.
type Piece struct {
	Text   string
	Marked bool
}

func twinsOf(files *source.Files, finding intent.Finding, mask report.Mask) []Twin {
	var twins []Twin
	for _, cited := range varied(finding.Places) {
		twin := Twin{Place: cited.Place.String(), Layer: cited.Layer, Note: cited.Note}
		var own []string
		if cited.Value != nil {
			twin.Strength = cited.Strength.String()
			own, twin.Lacks = differences(cited.Record, finding.Places)
		}
		if strings.Contains(cited.Note, "without "+phrase.List(twin.Lacks)) {
			twin.Lacks = nil // the note says so
		}
		for i, line := range dedent(report.Excerpt(files, cited.Record, mask)) {
			if runes := []rune(line); len(runes) > longestLine {
				line = string(runes[:longestLine]) + "…"
			}
			twin.Lines = append(twin.Lines, Line{cited.Place.Line + i, mark(line, own)})
		}
		twins = append(twins, twin)
	}
	return twins
}

func dedent(lines []string) []string {
	indent := longestLine
	for _, line := range lines {
		if rest := strings.TrimLeft(line, " "); rest != "" {
			indent = min(indent, len(line)-len(rest))
		}
	}
	for i, line := range lines {
		lines[i] = line[min(indent, len(line)):]
	}
	return lines
}

// varied picks the places to quote: first one for each distinct note.
func varied(places []intent.Citation) []intent.Citation {
	if len(places) <= mostTwins {
		return places
	}
	var first, again []intent.Citation
	seen := map[string]bool{}
	for _, cited := range places {
		if seen[cited.Note] {
			again = append(again, cited)
		} else {
			first = append(first, cited)
		}
		seen[cited.Note] = true
	}
	return append(first, again...)[:mostTwins]
}

// differences returns the words of a record that some twin does not share, and the items that it lacks.
func differences(record intent.Record, twins []intent.Citation) (own, lacks []string) {
	parts := record.Value.Parts()
	set, isSet := record.Value.(normalize.Set)
	for _, twin := range twins {
		if twin.Value == nil {
			continue
		}
		if other, ok := twin.Value.(normalize.Set); ok && isSet {
			own = append(own, xslices.Without(parts, other.Allows)...)
			lacks = append(lacks, xslices.Without(other.Items, set.Allows)...)
		} else if !slices.Equal(parts, twin.Value.Parts()) {
			own = append(own, parts...)
			for _, part := range parts { // ">=20" is written as "20", and "4 spaces" as "4"
				own = append(own, strings.FieldsFunc(part, func(r rune) bool { return r != '.' && !unicode.IsDigit(r) })...)
			}
		}
	}
	slices.Sort(lacks)
	slices.SortFunc(own, func(a, b string) int { return len(b) - len(a) })
	return slices.DeleteFunc(own, func(word string) bool { return word == "" || word == "." }), slices.Compact(lacks)
}

// mark splits a line around each whole occurrence of the words.
func mark(line string, words []string) []Piece {
	var pieces []Piece
	done := 0
	for at := range line {
		if before, _ := utf8.DecodeLastRuneInString(line[:at]); at < done || isInWord(before) {
			continue
		}
		for _, word := range words {
			end := min(at+len(word), len(line))
			if after, _ := utf8.DecodeRuneInString(line[end:]); strings.EqualFold(line[at:end], word) && !isInWord(after) {
				pieces, done = append(pieces, Piece{Text: line[done:at]}, Piece{line[at:end], true}), end
				break
			}
		}
	}
	return append(pieces, Piece{Text: line[done:]})
}

func isInWord(r rune) bool { return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r)) }
