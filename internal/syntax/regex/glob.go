package regex

import "strings"

// MaxGlobGroups bounds the groups in a glob, each of which doubles doublestar's work.
const MaxGlobGroups = 6

// FlatGlob translates a glob in which "/" is a character like any other, as in lefthook's, to Go's dialect.
func FlatGlob(glob string) string {
	var pattern strings.Builder
	depth, inClass := 0, false
	for _, r := range strings.ReplaceAll(glob, "[!", "[^") {
		switch {
		case inClass || r == '[':
			pattern.WriteRune(r)
			inClass = r != ']'
		case r == '*':
			pattern.WriteString(".*")
		case r == '?':
			pattern.WriteString(".")
		case r == '{':
			pattern.WriteString("(?:")
			depth++
		case r == '}' && depth > 0:
			pattern.WriteString(")")
			depth--
		case r == ',' && depth > 0:
			pattern.WriteString("|")
		default:
			pattern.WriteString(Quote(Go, string(r)))
		}
	}
	return "^" + pattern.String() + "$"
}
