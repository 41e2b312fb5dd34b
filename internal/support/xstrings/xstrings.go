// Package xstrings holds what the standard package strings lacks.
package xstrings

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"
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

// IsAlphanumeric reports whether a character is one of ASCII's letters and digits.
func IsAlphanumeric[C byte | rune](c C) bool {
	return 'a' <= c|0x20 && c|0x20 <= 'z' || '0' <= c && c <= '9'
}

// IsDigit reports whether a byte is one of 0 to 9.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// LineStart returns the offset of the line that holds another.
func LineStart(text string, offset int) int { return strings.LastIndexByte(text[:offset], '\n') + 1 }

// LineAt returns the line that holds an offset, without its line end.
func LineAt(text string, offset int) string {
	line, _, _ := strings.Cut(text[LineStart(text, offset):], "\n")
	return line
}

// Lines is like [strings.Lines], and also yields the offset of each line.
func Lines(text string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		start := 0
		for line := range strings.Lines(text) {
			if !yield(start, line) {
				return
			}
			start += len(line)
		}
	}
}

// Offsets yields where a part occurs in a text, without overlap. The part must not be empty.
func Offsets(text, part string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for from := 0; ; {
			i := strings.Index(text[from:], part)
			if i < 0 || !yield(from+i) {
				return
			}
			from += i + len(part)
		}
	}
}

// Split returns the fields of a text between any of some characters.
func Split(text, separators string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(separators, r) })
}

// LazyRegexp compiles a pattern when it is first needed, so that a run which needs none pays for none.
func LazyRegexp(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(pattern) })
}
