package report

import (
	"fmt"
	"strings"
	"unicode/utf16"

	"twins/intent"
	"twins/internal/secret"
)

// fileLines holds what GitHub wants to know of each line of a file.
type fileLines struct {
	// widths count units of UTF-16.
	widths []int
	hashes []string
}

// sarifLines reads each file once.
type sarifLines struct {
	report Report
	files  map[string]fileLines
}

// of returns no lines for a file that is not for others to see.
func (s sarifLines) of(path string) fileLines {
	lines, known := s.files[path]
	if !known && reviewable(path) && !secret.IsStore(path) && s.report.Files != nil && !s.report.Files.Personal(path) {
		text := textOf(s.report.Files, path)
		for line := range strings.SplitSeq(text, "\n") {
			lines.widths = append(lines.widths, len(utf16.Encode([]rune(line))))
		}
		lines.hashes = lineHashes(text)
		s.files[path] = lines
	}
	return lines
}

// location gives a place the columns that cover its lines, since GitHub's documentation requires them.
func (s sarifLines) location(place intent.Place) sarifLocation {
	location := sarifLocationOf(place)
	if region, widths := &location.Physical.Region, s.of(place.Path).widths; region.EndLine <= len(widths) {
		region.StartColumn, region.EndColumn = 1, widths[region.EndLine-1]+1
	}
	return location
}

func (s sarifLines) hash(place intent.Place) string {
	if hashes := s.of(place.Path).hashes; place.Line <= len(hashes) {
		return hashes[place.Line-1]
	}
	return ""
}

// lineHashes returns each line's primaryLocationLineHash, by which GitHub knows an alert again. Its action for uploads
// warns of any other value than its own: a polynomial over the next hundred units that are not blanks, and a count of equal ones.
func lineHashes(text string) []string {
	const window, base, endOfFile = 100, 37, 0xffff
	units := append(utf16.Encode([]rune(strings.NewReplacer(" ", "", "\t", "").Replace(text))), endOfFile)
	end := len(units)
	units = append(units, make([]uint16, window)...)
	var hashes []string
	seen := map[uint64]int{}
	for start := range end {
		if start > 0 && units[start-1] != '\n' {
			continue
		}
		var sum uint64
		for _, unit := range units[start : start+window] {
			sum = sum*base + uint64(unit)
		}
		seen[sum]++
		hashes = append(hashes, fmt.Sprintf("%x:%d", sum, seen[sum]))
	}
	return hashes
}
