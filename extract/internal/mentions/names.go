package mentions

import (
	"strings"
	"unicode"

	"twins/internal/support/xstrings"
)

// ShortestName keeps out abbreviations, which mean too many things.
const ShortestName = 6

// name adds a code span that is one identifier, a member of one, or a call.
func (r *reader) name(span Word) {
	if end := strings.IndexAny(span.Text, "(<="); end >= 0 {
		span = span.slice(0, end)
	}
	if strings.ContainsAny(span.Text, " /-*") {
		return
	}
	for part := range span.trim("$@", "").split(".:#") {
		if IsCompound(part.Text) {
			r.Names = append(r.Names, part)
		}
	}
}

// IsCompound reports whether a word is an identifier of several words, as "withScope" and "API_TOKEN" are.
// One plain word may as well be English.
func IsCompound(word string) bool {
	if len(word) < ShortestName || xstrings.IsDigit(word[0]) || strings.ContainsFunc(word, func(r rune) bool { return !IsNameRune(r) }) {
		return false
	}
	return strings.Contains(strings.Trim(word, "_"), "_") ||
		strings.ContainsFunc(word[1:], unicode.IsUpper) && strings.ContainsFunc(word, unicode.IsLower)
}

// IsNameRune reports whether a character can be part of an identifier.
func IsNameRune(r rune) bool {
	return r == '_' || 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9'
}
