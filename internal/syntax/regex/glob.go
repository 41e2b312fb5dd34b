package regex

import (
	"regexp"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
)

// maxGlobGroups bounds the groups in a glob, each of which doubles doublestar's work.
const maxGlobGroups = 6

// Glob returns a test for the names that a glob fits, or nil if it cannot be read.
// Unless it knows folders, "/" is a character like any other, as in lefthook's own globs.
func Glob(glob string, knowsFolders bool) (fits func(name string) bool) {
	if knowsFolders {
		if strings.Count(glob, "{") > maxGlobGroups {
			return nil
		}
		return func(name string) bool { return doublestar.MatchUnvalidated(glob, name) }
	}
	flat, err := regexp.Compile(flatGlob(glob))
	if err != nil {
		return nil
	}
	return flat.MatchString
}

func flatGlob(glob string) string {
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
