// Package xstrings holds what the standard package strings lacks.
package xstrings

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Mentions reports whether any of the parts occurs in text.
func Mentions(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}

// IsASCII reports whether every character of text is.
func IsASCII(text string) bool {
	return !strings.ContainsFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}
