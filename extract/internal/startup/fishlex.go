package startup

import (
	"strings"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/syntax/shell"
)

// A fishCommand is the words up to a line end, a semicolon, a pipe, && or ||.
type fishCommand struct {
	words []string
	intent.Span
	// chained is set after && and ||.
	chained bool
}

// In a word, varMark stands before the name of a variable and after it, and starMark for a "*" outside quotes.
const (
	varMark  = "\x01"
	starMark = "\x02"
)

// A fishLexer splits a script into commands. A command substitution becomes a hole.
type fishLexer struct {
	text string
	pos  int
}

func fishCommands(text string) []fishCommand {
	l := fishLexer{text: text}
	var all []fishCommand
	var current fishCommand
	end := func(chained bool) {
		if len(current.words) > 0 {
			all, current = append(all, current), fishCommand{}
		}
		current.chained = current.chained || chained
	}
	for l.pos < len(text) {
		switch rest := text[l.pos:]; {
		case strings.HasPrefix(rest, "&&"), strings.HasPrefix(rest, "||"):
			l.pos += 2
			end(true)
		case strings.HasPrefix(rest, "\\\n"):
			l.pos += 2
		case strings.IndexByte("\n;|", rest[0]) >= 0:
			l.pos++
			end(false)
		case rest[0] == ' ' || rest[0] == '\t':
			l.pos++
		case rest[0] == '#':
			l.skipComment()
		default:
			if len(current.words) == 0 {
				current.Start = l.pos
			}
			current.words = append(current.words, l.word())
			current.End = l.pos
		}
	}
	end(false)
	return all
}

func (l *fishLexer) skipComment() {
	line, _, _ := strings.Cut(l.text[l.pos:], "\n")
	l.pos += len(line)
}

func (l *fishLexer) word() string {
	var b strings.Builder
	quote := byte(0)
	for l.pos < len(l.text) {
		c := l.text[l.pos]
		if quote == 0 && (strings.IndexByte(" \t\n;|", c) >= 0 || strings.HasPrefix(l.text[l.pos:], "&&")) {
			break
		}
		l.pos++
		switch {
		case c == '\\' && l.pos < len(l.text):
			if next := l.text[l.pos]; quote != 0 && next != quote && next != '\\' && next != '$' {
				b.WriteByte(c)
			}
			b.WriteByte(l.text[l.pos])
			l.pos++
		case c == quote:
			quote = 0
		case quote == 0 && (c == '"' || c == '\''):
			quote = c
		case quote != '\'' && c == '$':
			name := facts.LeadingName(l.text[l.pos:])
			l.pos += len(name)
			b.WriteString(varMark + name + varMark)
		case quote == 0 && c == '(':
			l.skipSubstitution()
			b.WriteString(shell.Hole)
		case quote == 0 && c == '*':
			b.WriteString(starMark)
		default:
			b.WriteByte(c)
		}
	}
	return b.String()
}

func (l *fishLexer) skipSubstitution() {
	quote := byte(0)
	for depth := 1; depth > 0 && l.pos < len(l.text); l.pos++ {
		switch c := l.text[l.pos]; {
		case c == '\\':
			l.pos++
		case c == quote:
			quote = 0
		case quote != 0:
		case c == '"' || c == '\'':
			quote = c
		case c == '(':
			depth++
		case c == ')':
			depth--
		}
	}
	l.pos = min(l.pos, len(l.text))
}
