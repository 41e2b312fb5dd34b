package shell

import (
	"strings"

	"mvdan.cc/sh/v3/pattern"

	"twins/internal/syntax/regex"
)

func hasWildcard(glob string) bool {
	return strings.ContainsAny(glob, "*?[") && pattern.HasMeta(glob, 0)
}

func quoteGlob(text string) string {
	const special = `*?[]\()|#%!^-`
	if !strings.ContainsAny(text, special) {
		return text
	}
	var b strings.Builder
	for i := range len(text) {
		if strings.IndexByte(special, text[i]) >= 0 {
			b.WriteByte('\\')
		}
		b.WriteByte(text[i])
	}
	return b.String()
}

func unescapeGlob(glob string) string {
	if !strings.Contains(glob, `\`) {
		return glob
	}
	var b strings.Builder
	for i := 0; i < len(glob); i++ {
		if glob[i] == '\\' && i+1 < len(glob) {
			i++
		}
		b.WriteByte(glob[i])
	}
	return b.String()
}

// globMatch tells whether a shell pattern matches the whole of text.
func (sh *shell) globMatch(glob, text string) Answer {
	sh.spend(len(text))
	switch {
	case glob == "*":
		return Yes
	case !known(glob):
		return Maybe
	case !known(text):
		return sh.partialMatch(glob, text)
	}
	if parts, simple := literalsBetweenStars(glob); simple {
		return AnswerOf(matchStars(parts, text))
	}
	if inner, negated := strings.CutPrefix(glob, "!("); negated && strings.IndexByte(inner, ')') == len(inner)-1 {
		return sh.globMatch("@("+inner, text).status().not().OK()
	}
	re, ok := sh.globRegexp("^", glob, "$")
	if !ok {
		return Maybe
	}
	return matchAnswer(re, text)
}

// partialMatch decides what the known start of a text can.
func (sh *shell) partialMatch(glob, text string) Answer {
	start, _, _ := strings.Cut(text, Hole)
	parts, simple := literalsBetweenStars(glob)
	switch {
	case !simple:
		return Maybe
	case !strings.HasPrefix(start, parts[0]) && !strings.HasPrefix(parts[0], start):
		return No
	case len(parts) > 1 && matchStars(parts, text):
		return Yes // The stars took the holes.
	}
	return Maybe
}

// literalsBetweenStars splits a pattern that has no wildcard but "*". Most have
// none, and need no regular expression.
func literalsBetweenStars(glob string) ([]string, bool) {
	var parts []string
	start := 0
	for i := 0; i < len(glob); i++ {
		switch glob[i] {
		case '\\':
			i++
		case '?', '[', '(':
			return nil, false
		case '*':
			parts, start = append(parts, unescapeGlob(glob[start:i])), i+1
		}
	}
	return append(parts, unescapeGlob(glob[start:])), true
}

func matchStars(parts []string, text string) bool {
	text, ok := strings.CutPrefix(text, parts[0])
	if len(parts) == 1 || !ok {
		return ok && text == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if _, text, ok = strings.Cut(text, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(text, parts[len(parts)-1])
}

func (sh *shell) globRegexp(start, glob, end string) (*regex.Pattern, bool) {
	sh.spend(len(glob) * 8)
	expr, err := pattern.Regexp(glob, pattern.ExtendedOperators)
	if err != nil || !known(glob) {
		return nil, false
	}
	re, err := sh.pattern(regex.Go, start+strings.TrimPrefix(expr, "(?s)")+end, regex.DotAll)
	return re, err == nil
}

func matchAnswer(re *regex.Pattern, text string) Answer {
	matched, err := re.Match(text)
	if err != nil {
		return Maybe
	}
	return AnswerOf(matched)
}

// matchCase is the test of a case arm, and of == in [[ ]].
func (sh *shell) matchCase(glob, text string) Answer {
	var matched Answer
	if sh.options.nocasematch {
		matched = sh.globMatch(strings.ToLower(glob), strings.ToLower(text))
	} else {
		matched = sh.globMatch(glob, text)
	}
	sh.check(Check{Kind: Glob, Subject: Text(text), Pattern: Text(glob), Matched: matched})
	return matched
}
