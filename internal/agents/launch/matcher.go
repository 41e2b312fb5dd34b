// Package launch works out how an agent starts a hook, and what it makes of the answer.
package launch

import (
	"slices"
	"strings"

	"twins/internal/syntax/regex"
)

// MatcherNames returns the exact names that a matcher lists, and false if it is a regular expression or fits all.
func MatcherNames(matcher string) ([]string, bool) {
	const plain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_- ,|"
	if matcher == "" || strings.Trim(matcher, plain) != "" {
		return nil, false
	}
	return strings.FieldsFunc(matcher, func(r rune) bool { return r == '|' || r == ',' || r == ' ' }), true
}

// Matches reports whether a matcher fits a name. It fails for a regular expression that cannot be read.
func Matches(matcher, name string) (bool, error) {
	if matcher == "" || matcher == "*" {
		return true, nil
	}
	if names, ok := MatcherNames(matcher); ok {
		return slices.Contains(names, name), nil
	}
	pattern, err := regex.Compile(regex.JavaScript, matcher, 0)
	if err != nil {
		return false, err
	}
	return pattern.Match(name)
}
