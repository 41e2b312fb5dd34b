package markup

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"twins/intent"
	"twins/internal/support/xstrings"
)

// A TokenKind says what a token is.
type TokenKind uint8

// The kinds of token.
const (
	// Word starts with a letter and keeps inner marks: "don't", "pre-commit", "node.js",
	// "python3.12". Each Chinese, Japanese or Korean character is a word of its own.
	Word TokenKind = iota
	// Number is a number or a version: "72", "3.12", "20.x". The "v" of "v20" is in the span, not in the text.
	Number
	// Code is the content of a code span, without the backticks.
	Code
	// Punct is one punctuation mark or operator character. Full-width forms are given in ASCII.
	Punct
	// Symbol is an emoji or a like sign, such as "❌".
	Symbol
)

// A Token is the smallest piece of a passage.
type Token struct {
	// Text is in lower case. The span leads to the original.
	Text string
	intent.Span
	Kind TokenKind
	// Spaced is set if white space comes before the token.
	Spaced bool
	// Strong is set in bold text, and Struck in text that is struck through.
	Strong, Struck bool
	// InCode is set for a code span, for what comes out of one, and in a line of code.
	InCode bool
}

// Int returns the value of a whole number, in a code span or not.
func (t Token) Int() (int, bool) {
	if t.Text == "" || !xstrings.IsDigit(t.Text[0]) {
		return 0, false
	}
	n, err := strconv.Atoi(t.Text)
	return n, err == nil
}

// Is reports whether the token's text is one of texts.
func (t Token) Is(texts ...string) bool { return slices.Contains(texts, t.Text) }

// Tokenize splits text that is no part of a document, and has no markup.
func Tokenize(text string) []Token {
	return tokenize(Lower(text), intent.Span{End: len(text)}, true)
}

// Flatten opens each code span among tokens into the tokens that it holds.
func (d *Document) Flatten(tokens []Token) []Token {
	if !slices.ContainsFunc(tokens, func(t Token) bool { return t.Kind == Code }) {
		return tokens
	}
	flat := make([]Token, 0, 2*len(tokens))
	for _, t := range tokens {
		if t.Kind != Code {
			flat = append(flat, t)
			continue
		}
		s := scanner{text: d.Lower()[:t.End], at: t.Start, tokens: flat, literal: true, style: t}
		flat = s.run()
	}
	return flat
}

func tokenize(lower string, span intent.Span, literal bool) []Token {
	s := scanner{text: lower[:span.End], at: span.Start, literal: literal, style: Token{InCode: literal}}
	s.tokens = make([]Token, 0, (span.End-span.Start)/5+2)
	return s.run()
}

type scanner struct {
	text    string
	at      int
	literal bool  // inline markup means nothing
	style   Token // the flags of the next token
	tokens  []Token
}

func (s *scanner) run() []Token {
	for s.at < len(s.text) {
		r, size := utf8.DecodeRuneInString(s.text[s.at:])
		switch {
		case unicode.IsSpace(r):
			s.style.Spaced = true
			s.at += size
		case r == 'v' && s.at+1 < len(s.text) && xstrings.IsDigit(s.text[s.at+1]):
			s.number(s.at + 1)
		case isWordRune(r) && !xstrings.IsDigit(s.text[s.at]):
			s.word()
		case xstrings.IsDigit(s.text[s.at]):
			s.number(s.at)
		case r >= utf8.RuneSelf:
			s.wide(r, size)
		case s.literal || !s.skipMarkup():
			s.emit(Punct, s.text[s.at:s.at+1], s.at+1)
		}
	}
	return s.tokens
}

func (s *scanner) emit(kind TokenKind, text string, end int) {
	t := s.style
	t.Kind, t.Text, t.Span = kind, text, intent.Span{Start: s.at, End: end}
	t.InCode = t.InCode || kind == Code
	s.tokens = append(s.tokens, t)
	s.style.Spaced = false
	s.at = end
}

func (s *scanner) word() {
	end := s.at
	for end < len(s.text) {
		r, size := utf8.DecodeRuneInString(s.text[end:])
		if !isWordRune(r) {
			next, _ := utf8.DecodeRuneInString(s.text[end+size:])
			if !strings.ContainsRune("-_.'’", r) || !isWordRune(next) {
				break
			}
		}
		end += size
	}
	s.emit(Word, strings.ReplaceAll(s.text[s.at:end], "’", "'"), end)
}

func (s *scanner) number(digits int) {
	end := digits
	for end < len(s.text) {
		rest := s.text[end:]
		switch {
		case xstrings.IsDigit(rest[0]), len(rest) > 1 && rest[0] == '.' && xstrings.IsDigit(rest[1]):
			end++
		case strings.HasPrefix(rest, ".x") && (len(rest) == 2 || rest[2]-'a' >= 26):
			end += 2
		default:
			s.emit(Number, s.text[digits:end], end)
			return
		}
	}
	s.emit(Number, s.text[digits:end], end)
}

// wide reads one character that is neither ASCII nor part of a spaced word.
func (s *scanner) wide(r rune, size int) {
	text, end := s.text[s.at:s.at+size], s.at+size
	switch {
	case unicode.IsLetter(r):
		s.emit(Word, text, end)
	case unicode.In(r, unicode.Mn, unicode.Cf, unicode.Me):
		s.at = end
	case unicode.Is(unicode.So, r):
		s.emit(Symbol, text, end)
	default:
		s.emit(Punct, narrow(r, text), end)
	}
}

func narrow(r rune, text string) string {
	switch r {
	case '、', '・':
		return ","
	case '。':
		return "."
	case '“', '”', '„', '«', '»', '「', '」':
		return `"`
	case '‘', '’':
		return "'"
	}
	if r >= '！' && r <= '～' {
		return string(r - '！' + '!')
	}
	return text
}

// isWordRune is true of digits, and of letters in scripts that put spaces between words.
func isWordRune(r rune) bool {
	if r < utf8.RuneSelf {
		return 'a' <= r && r <= 'z' || '0' <= r && r <= '9'
	}
	return r < 0x2000 && (unicode.IsLetter(r) || unicode.IsMark(r))
}
