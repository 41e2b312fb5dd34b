package git

import (
	"path"
	"strings"
)

// wildmatch reports whether a whole slash-separated path matches a pattern of git's.
// Its time is at most the product of the two lengths, whatever the pattern.
func wildmatch(pattern, name string) bool {
	if strings.HasSuffix(pattern, "/**") {
		pattern += "/*" // everything inside, but not the folder itself
	}
	patterns, names := strings.Split(goClasses(pattern), "/"), strings.Split(name, "/")
	p, n, star, resume := 0, 0, -1, 0
	for n < len(names) {
		switch {
		case p < len(patterns) && patterns[p] == "**":
			star, resume = p, n
			p++
		case p < len(patterns) && matchSegment(patterns[p], names[n]):
			p++
			n++
		case star >= 0:
			resume++
			p, n = star+1, resume
		default:
			return false
		}
	}
	return p == len(patterns)
}

// matchSegment matches one part of a path against one that [goClasses] has respelt. A malformed pattern matches nothing, as in git.
func matchSegment(pattern, name string) bool {
	matched, _ := path.Match(pattern, name)
	return matched
}

var namedClasses = [...]struct{ name, members string }{
	{"[:alnum:]", "a-zA-Z0-9"}, {"[:alpha:]", "a-zA-Z"}, {"[:blank:]", " \t"}, {"[:cntrl:]", "\x00-\x1f\x7f"},
	{"[:digit:]", "0-9"}, {"[:graph:]", "!-~"}, {"[:lower:]", "a-z"}, {"[:print:]", " -~"},
	{"[:punct:]", "!-.:-@[-`{-~"}, {"[:space:]", " \t-\r"}, {"[:upper:]", "A-Z"}, {"[:xdigit:]", "0-9a-fA-F"},
}

// goClasses respells git's bracket expressions for [path.Match], which knows neither "!" nor named classes,
// and wants a literal "-" or "]" escaped.
func goClasses(pattern string) string {
	if !strings.Contains(pattern, "[") {
		return pattern
	}
	if strings.Contains(pattern, "[:") {
		for _, class := range namedClasses {
			pattern = strings.ReplaceAll(pattern, class.name, class.members)
		}
	}
	var out []byte
	first := -1 // where the members of the open class start
	for i := 0; i < len(pattern); i++ {
		switch c, rest := pattern[i], pattern[i+1:]; {
		case c == '\\' && rest != "":
			i++
			out = append(out, c, pattern[i])
		case first < 0 && c == '[':
			out = append(out, c)
			if strings.HasPrefix(rest, "!") || strings.HasPrefix(rest, "^") {
				out = append(out, '^')
				i++
			}
			first = i + 1
		case i == first && (c == ']' || c == '-'), first >= 0 && c == '-' && strings.HasPrefix(rest, "]"):
			out = append(out, '\\', c)
		case first >= 0 && c == '/':
			out = append(out, 0) // as in "[^/]": no name holds either, and a slash would end the part
		case c == ']':
			first = -1
			fallthrough
		default:
			out = append(out, c)
		}
	}
	return string(out)
}
