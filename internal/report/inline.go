package report

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"twins/internal/support/xslices"
	"twins/internal/support/xstrings"
)

// The punctuation that may stand around a code span.
const (
	openers = `("'`
	closers = `)"'.,;:?`
)

var (
	// inlineWord matches a code span that stands between spaces and punctuation, or else one word.
	inlineWord = xstrings.LazyRegexp("([" + openers + "]*`[^`]+`[" + closers + "]*)(?: |$)|[^ ]+")
	// markup matches what Markdown, GitHub or GitLab act on: emphasis, HTML, links, mentions, references and emoji.
	markup = xstrings.LazyRegexp("(?i)[\\\\`*_\\[\\]<>&@#|~$!]|://|www\\.|:[^:]+:|gh-\\d|%[\\w\"]")
)

// Inline turns a message into one line of Markdown that shows it as it is. A word that could act as markup
// becomes a code span, because a backslash stops neither a mention nor a reference to an issue.
func Inline(text string) string {
	var words []string
	for _, match := range inlineWord().FindAllStringSubmatch(Plain(text), -1) {
		switch span, word := match[1], match[0]; {
		case span != "":
			words = append(words, span)
		case len(words) == 0 && opensBlock(word):
			words = append(words, Code(word))
		case markup().MatchString(word):
			rest := strings.TrimLeft(word, openers)
			core := strings.TrimRight(rest, closers)
			words = append(words, word[:len(word)-len(rest)]+Code(core)+rest[len(core):])
		default:
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

// opensBlock reports whether a word could start a list, a rule or a quick action such as /close.
func opensBlock(word string) bool {
	first, _ := utf8.DecodeRuneInString(word)
	afterNumber := strings.TrimLeftFunc(word, unicode.IsDigit)
	return strings.ContainsRune("-+=/:", first) || afterNumber == "." || afterNumber == ")"
}

// Code returns a Markdown code span that no text can break out of.
func Code(text string) string {
	if text = Plain(text); text == "" {
		return ""
	}
	fence := fenceFor(text, "`")
	if fence != "`" {
		text = " " + text + " "
	}
	return fence + text + fence
}

// Block returns a Markdown code block that no text can break out of.
func Block(text string) string { return codeBlock(strings.TrimSpace(text)) }

// codeBlock keeps the indentation of the first line.
func codeBlock(text string) string {
	lines := strings.Split(strings.NewReplacer("\t", "    ", "\r\n", "\n").Replace(text), "\n")
	fence := fenceFor(text, "```")
	return fence + "\n" + strings.Join(xslices.Map(lines, Plain), "\n") + "\n" + fence
}

// fenceFor lengthens a fence until the text does not hold it.
func fenceFor(text, fence string) string {
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence
}
