package policy

import (
	"path"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/support/xstrings"
)

const marker = "twins:ignore"

// A directive is one comment of the form "twins:ignore TOPIC reason".
type directive struct {
	name   string // a topic or a kind
	reason string
	place  intent.Place
	// The directive speaks of every statement that touches these lines.
	first, last int
}

// commentStart matches text that ends where the words of a comment begin. For JSON, which has no comments,
// the customary members "//" and "$comment" stand in.
var commentStart = xstrings.LazyRegexp(`(?:(?:^|\s)(?:#+|;+|--|\.\.|\*)|//+|/\*+|<!--|"(?://|[$_]?comment)"\s*:\s*")\s*$`)

func directivesOf(file *source.File) []directive {
	if !strings.Contains(file.Text, marker) {
		return nil
	}
	lines := strings.Split(file.Text, "\n")
	markdown := slices.Contains([]string{".md", ".mdc", ".mdx", ".markdown"}, strings.ToLower(path.Ext(file.Path)))
	var found []directive
	var fence string
	offset := 0
	for i, line := range lines {
		span := intent.Span{Start: offset, End: offset + len(line)}
		offset = span.End + 1
		if markdown {
			fence = fenceAfter(line, fence)
		}
		before, after, marked := strings.Cut(line, marker)
		if !marked || fence != "" || markdown && !opensMarkdownComment(before) {
			continue
		}
		comment := commentStart().FindStringIndex(before)
		if comment == nil || strings.IndexAny(after+" ", " \t\"") != 0 {
			continue
		}
		d := directive{place: file.Place(span), first: i + 1, last: i + 1}
		d.name, d.reason = words(after)
		if alone := strings.Trim(before[:comment[0]], " \t{>") == ""; alone {
			d.last = nextStatement(lines, i) + 1
		}
		if i == 1 && strings.HasPrefix(lines[0], "#!") {
			d.first = 1 // nothing can stand above that line, where faults of the whole script are placed
		}
		found = append(found, d)
	}
	return found
}

// fenceAfter returns the fence of the code block that is open after a line. What such a block shows is an example.
func fenceAfter(line, open string) string {
	line = strings.TrimLeft(line, " \t>")
	switch {
	case open != "" && strings.HasPrefix(line, open):
		return ""
	case open == "" && (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")):
		return line[:len(line)-len(strings.TrimLeft(line, line[:1]))]
	}
	return open
}

// opensMarkdownComment tells a comment from a heading, a list item and a code span that shows one.
func opensMarkdownComment(before string) bool {
	before = strings.TrimRight(before, " \t")
	return (strings.HasSuffix(before, "<!--") || strings.HasSuffix(before, "{/*")) && strings.Count(before, "`")%2 == 0
}

// words splits what follows the marker, up to the end of the comment.
func words(text string) (name, reason string) {
	for _, end := range []string{"-->", "*/"} {
		text, _, _ = strings.Cut(text, end)
	}
	fields := strings.Fields(strings.TrimRight(text, "\", \t"))
	if len(fields) == 0 {
		return "", ""
	}
	return strings.TrimRight(fields[0], ":,"), strings.Trim(strings.Join(fields[1:], " "), "-: ")
}

// nextStatement returns the index of the first line after i that is neither blank nor another directive.
func nextStatement(lines []string, i int) int {
	for i++; i < len(lines); i++ {
		if strings.TrimSpace(lines[i]) != "" && !strings.Contains(lines[i], marker) {
			break
		}
	}
	return i
}

func (d directive) touches(place intent.Place) bool {
	return place.Path == d.place.Path && place.Line <= d.last && max(place.Line, place.EndLine) >= d.first
}

// covers reports whether the directive speaks of a finding.
func (d directive) covers(finding intent.Finding) bool {
	return (d.name == string(finding.Topic) || d.name == string(finding.Kind)) &&
		slices.ContainsFunc(finding.Places, func(cited intent.Citation) bool { return d.touches(cited.Place) })
}
