package tree

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/tdewolff/parse/v2"
	"github.com/tdewolff/parse/v2/js"
)

// The library's syntax tree has neither positions nor TypeScript, so modules are evaluated straight from its tokens.
type token struct {
	kind js.TokenType
	text string
	// start is the offset of text in the file.
	start int
	// closer is the index of the token that closes this bracket, or else its own.
	// The parts of a template literal close each other in turn.
	closer    int
	startLine bool
}

func (t token) end() int { return t.start + len(t.text) }

func (t token) isName() bool { return js.IsIdentifierName(t.kind) }

// endsValue reports whether a "/" after the token divides, as opposed to starting a regular expression.
func (t token) endsValue() bool {
	switch t.kind {
	case js.CloseParenToken, js.CloseBracketToken, js.CloseBraceToken, js.StringToken, js.RegExpToken,
		js.TemplateToken, js.TemplateEndToken, js.ThisToken, js.IncrToken, js.DecrToken:
		return true
	}
	return js.IsIdentifier(t.kind) || js.IsNumeric(t.kind)
}

// tokenize returns the tokens of a text without white space and comments, with their brackets paired.
func tokenize(text string) ([]token, error) {
	source := text
	if strings.HasPrefix(text, "#!") {
		source = "//" + text[2:]
	}
	input := parse.NewInputString(source)
	lexer := js.NewLexer(input)
	tokens := make([]token, 0, len(text)/8)
	startLine := true
	for {
		start := input.Offset()
		kind, _ := lexer.Next()
		if (kind == js.DivToken || kind == js.DivEqToken) && (len(tokens) == 0 || !tokens[len(tokens)-1].endsValue()) {
			kind, _ = lexer.RegExp()
		}
		switch kind {
		case js.ErrorToken:
			if errors.Is(lexer.Err(), io.EOF) && start >= len(text) {
				return tokens, pairBrackets(text, tokens)
			}
			if syntax, ok := errors.AsType[*parse.Error](lexer.Err()); ok {
				return nil, errorAt(text, start, syntax.Message)
			}
			return nil, errorAt(text, start, "unexpected end of file")
		case js.LineTerminatorToken, js.CommentLineTerminatorToken:
			startLine = true
		case js.WhitespaceToken, js.CommentToken:
		default:
			tokens = append(tokens, token{kind, text[start:min(input.Offset(), len(text))], start, len(tokens), startLine})
			startLine = false
		}
	}
}

func pairBrackets(text string, tokens []token) error {
	var open []int
	for i, t := range tokens {
		if opening := openingOf(t.kind); opening != "" {
			if len(open) == 0 || !strings.HasSuffix(tokens[open[len(open)-1]].text, opening) {
				return errorAt(text, t.start, fmt.Sprintf("unexpected %q", t.text[:1]))
			}
			tokens[open[len(open)-1]].closer = i
			open = open[:len(open)-1]
		}
		switch t.kind {
		case js.OpenParenToken, js.OpenBracketToken, js.OpenBraceToken, js.TemplateStartToken, js.TemplateMiddleToken:
			if open = append(open, i); len(open) > maxDepth {
				return tooDeep(text, t.start)
			}
		}
	}
	if len(open) > 0 {
		last := tokens[open[len(open)-1]]
		return errorAt(text, last.start, fmt.Sprintf("%q is never closed", last.text[len(last.text)-1:]))
	}
	return nil
}

func openingOf(kind js.TokenType) string {
	switch kind {
	case js.CloseParenToken:
		return "("
	case js.CloseBracketToken:
		return "["
	case js.CloseBraceToken:
		return "{"
	case js.TemplateMiddleToken, js.TemplateEndToken:
		return "${"
	}
	return ""
}

// A cursor walks a range of tokens that holds whole pairs of brackets.
type cursor struct {
	tokens  []token
	at, end int
}

func (c *cursor) done() bool { return c.at >= c.end }

// peek returns a token ahead, or an empty one beyond the range.
func (c *cursor) peek(ahead int) token {
	if c.at+ahead >= c.end {
		return token{closer: c.at + ahead}
	}
	return c.tokens[c.at+ahead]
}

func (c *cursor) is(texts ...string) bool {
	return slices.Contains(texts, c.peek(0).text)
}

func (c *cursor) accept(texts ...string) bool {
	found := c.is(texts...)
	if found {
		c.at++
	}
	return found
}

// skip steps over a token, or over a pair of brackets with all between them, and returns the first token.
func (c *cursor) skip() token {
	first := c.peek(0)
	if !c.done() {
		for c.tokens[c.at].closer != c.at {
			c.at = c.tokens[c.at].closer
		}
		c.at++
	}
	return first
}

// enter steps over a pair of brackets and returns a cursor for what they hold.
func (c *cursor) enter() cursor {
	inner := cursor{c.tokens, c.at + 1, c.peek(0).closer}
	c.skip()
	return inner
}

// skipItem steps to the comma or semicolon that ends an expression, or to a line that starts a new statement.
func (c *cursor) skipItem() {
	for first := true; !c.done() && !c.is(",", ";"); first = false {
		next := c.peek(0)
		if !first && next.startLine && next.isName() && c.tokens[c.at-1].endsValue() {
			return
		}
		c.skip()
	}
}
