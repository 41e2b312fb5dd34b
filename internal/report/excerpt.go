package report

import (
	"fmt"
	"strings"

	"twins/intent"
	"twins/internal/secret"
	"twins/internal/source"
	"twins/internal/topics"
)

// longestExcerpt is the most lines that are quoted from one place.
const longestExcerpt = 20

// InFull renders one finding as text, followed by the lines that each of its places spans.
func InFull(finding intent.Finding, files *source.Files) string {
	page := &textPage{}
	page.finding(redact(finding, files))
	mask := MaskFor(finding.Places, files)
	for _, cited := range finding.Places {
		lines := Excerpt(files, cited.Record, mask)
		if len(lines) == 0 {
			continue
		}
		fmt.Fprintln(page, Plain(cited.Place.String()))
		for i, line := range lines {
			fmt.Fprintln(page, strings.TrimRight(fmt.Sprintf("%5d | %s", cited.Place.Line+i, line), " "))
		}
		fmt.Fprintln(page)
	}
	return ForLog(page.String())
}

// Excerpt returns the lines that a record spans, without secrets and safe to print.
// It returns none where any word may be a credential: from a store of secrets, and from a personal file's commands and settings.
func Excerpt(files *source.Files, record intent.Record, mask Mask) []string {
	place := record.Place
	isProse := record.Layer == intent.Prose && record.Topic != topics.Command.Name || record.Layer == intent.CommitTemplate
	if secret.IsStore(place.Path) || files.Personal(place.Path) && !isProse {
		return nil
	}
	text := textOf(files, place.Path)
	last := min(lastLine(place), place.Line+longestExcerpt-1)
	// What marks a secret may stand on an earlier line, as the head of a private key does.
	above, quoted := cutLines(text, place.Line, last)
	_, quoted = cutLines(mask(above+quoted), place.Line, last)
	var lines []string
	for line := range strings.Lines(quoted) {
		lines = append(lines, Plain(strings.ReplaceAll(strings.TrimSuffix(line, "\n"), "\t", "    ")))
	}
	return lines
}

// cutLines returns the text above the first line, and the lines from first to last.
func cutLines(text string, first, last int) (above, lines string) {
	start, end, number := 0, 0, 0
	for line := range strings.Lines(text) {
		if number++; number > last {
			break
		}
		if end += len(line); number < first {
			start = end
		}
	}
	return text[:start], text[start:end]
}

func lastLine(place intent.Place) int { return max(place.Line, place.EndLine) }
