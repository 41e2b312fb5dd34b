package report

import (
	"fmt"
	"strings"

	"twins/intent"
)

// longestExcerpt is the most lines that are quoted from one place.
const longestExcerpt = 20

// InFull renders one finding as text, followed by the lines that each of its places spans.
func InFull(finding intent.Finding, read func(path string) (string, error)) string {
	page := &textPage{}
	page.finding(finding)
	for _, cited := range finding.Places {
		text, err := read(cited.Place.Path)
		if err != nil {
			continue // a fault may cite a file for being absent
		}
		fmt.Fprintln(page, Plain(cited.Place.String()))
		for i, line := range Excerpt(text, cited.Place) {
			fmt.Fprintln(page, strings.TrimRight(fmt.Sprintf("%5d | %s", cited.Place.Line+i, line), " "))
		}
		fmt.Fprintln(page)
	}
	return page.String()
}

// Excerpt returns the lines of a file's text that a place spans, safe to print.
func Excerpt(text string, place intent.Place) []string {
	last := min(max(place.EndLine, place.Line), place.Line+longestExcerpt-1)
	var lines []string
	number := 0
	for line := range strings.Lines(text) {
		if number++; number > last {
			break
		}
		if number >= place.Line {
			lines = append(lines, Plain(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    ")))
		}
	}
	return lines
}
