package report

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"twins/intent"
	"twins/internal/agents/commands"
	"twins/internal/secret"
	"twins/internal/source"
	"twins/internal/support/xslices"
)

// A Mask hides the secrets in a text.
type Mask func(string) string

// MaskFor also hides the secrets on the cited lines, since a value may be quoted without the name that gave it away,
// and the free arguments of the commands that a personal file quotes there. Files may be nil.
func MaskFor(places []intent.Citation, files *source.Files) Mask {
	spans := xslices.Map(places, func(cited intent.Citation) intent.Place {
		return intent.Place{Path: cited.Place.Path, Line: cited.Place.Line, EndLine: lastLine(cited.Place)}
	})
	const shortest = 6 // a shorter one would hit parts of ordinary words
	shownAs := map[string]string{}
	hide := func(text, shown string) {
		if len(text) >= shortest && text != shown {
			shownAs[strings.ToLower(text)] = shown
		}
	}
	for _, place := range xslices.Distinct(spans, func(place intent.Place) intent.Place { return place }) {
		_, lines := cutLines(textOf(files, place.Path), place.Line, place.EndLine)
		for _, value := range secret.Find(lines) {
			hide(value, secret.Mask)
		}
		if lines != "" && files.Personal(place.Path) {
			for _, line := range commands.Quoted(lines) {
				hide(line, commands.Outline(line))
			}
		}
	}
	if len(shownAs) == 0 {
		return secret.Redact
	}
	known := slices.SortedFunc(maps.Keys(shownAs), func(a, b string) int { return cmp.Or(len(b)-len(a), cmp.Compare(a, b)) })
	pattern, err := regexp.Compile("(?i)" + strings.Join(xslices.Map(known, regexp.QuoteMeta), "|"))
	if err != nil { // too large to search for
		return func(string) string { return secret.Mask }
	}
	return func(text string) string {
		return secret.Redact(pattern.ReplaceAllStringFunc(text, func(found string) string {
			return cmp.Or(shownAs[strings.ToLower(found)], secret.Mask)
		}))
	}
}

// textOf returns what a file holds, or nothing where a finding cites it for being absent.
func textOf(files *source.Files, path string) string {
	if files == nil {
		return ""
	}
	return files.Text(path)
}
