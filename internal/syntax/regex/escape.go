package regex

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

const posixClasses = "alnum alpha blank cntrl digit graph lower print punct space upper xdigit"

// escape reads what follows a backslash outside brackets.
func (l *lexer) escape(r rune) error {
	switch {
	case strings.ContainsRune("wWbB", r):
		l.asciiOnly = l.asciiOnly || l.dialect.posix() || l.dialect == Python
		kind := class
		if r == 'b' || r == 'B' {
			kind = assertion
		}
		l.add(token{kind: kind, out: `\` + string(r)})
	case r == 's' || r == 'S' || (r >= '1' && r <= '9'):
		l.add(token{kind: class, out: `\` + string(r)})
	case l.dialect.posix():
		l.posixEscape(r)
	case r == 'A' && l.dialect != JavaScript:
		l.add(token{kind: assertion, out: `\A`})
	case (r == 'z' || r == 'Z') && l.dialect != JavaScript:
		l.add(token{kind: assertion, out: `\z`})
	default:
		char, set, err := l.perlEscape(r)
		if err != nil {
			return err
		}
		if set != "" {
			l.add(token{kind: class, out: set})
		} else {
			l.addLiteral(char)
		}
	}
	return nil
}

func (l *lexer) posixEscape(r rune) {
	edges := map[rune]string{'<': `\b(?=\w)`, '>': `\b(?<=\w)`, '`': `\A`, '\'': `\z`}
	if out, isEdge := edges[r]; isEdge {
		l.asciiOnly = true
		l.add(token{kind: assertion, out: out})
		return
	}
	l.addLiteral(r) // So "\d" is the letter d.
}

// perlEscape reads an escape that means the same inside and outside brackets:
// one character, or else a set of them.
func (l *lexer) perlEscape(r rune) (char rune, set string, err error) {
	if i := strings.IndexRune("ntrfv", r); i >= 0 {
		return rune("\n\t\r\f\v"[i]), "", nil
	}
	switch {
	case strings.ContainsRune("dDsSwW", r):
		l.asciiOnly = l.asciiOnly || l.dialect == Python
		return 0, `\` + string(r), nil
	case (r == 'p' || r == 'P') && l.accept("{"):
		if name, closed := l.until("}"); closed {
			return 0, `\` + string(r) + "{" + name + "}", nil
		}
	case r == 'x' || r == 'u' || r == 'U':
		char, err = l.codePoint(map[rune]int{'x': 2, 'u': 4, 'U': 8}[r])
		return char, "", err
	case r > unicode.MaxASCII || (!unicode.IsLetter(r) && !unicode.IsDigit(r)):
		return r, "", nil
	}
	return 0, "", errUnsupported
}

func (l *lexer) codePoint(width int) (rune, error) {
	digits := l.src[l.pos:min(l.pos+width, len(l.src))]
	if l.accept("{") {
		digits, _ = l.until("}")
	} else {
		l.pos += len(digits)
	}
	n, err := strconv.ParseUint(digits, 16, 21)
	if err != nil {
		return 0, errUnsupported
	}
	return rune(n), nil
}

// bracket reads a bracket expression, after its "[".
func (l *lexer) bracket() error {
	var out, chars strings.Builder
	out.WriteByte('[')
	listed := true
	if l.accept("^") {
		out.WriteByte('^')
		listed = false
	}
	if l.dialect == JavaScript && l.accept("]") {
		l.add(token{kind: class, out: map[bool]string{true: `[^\s\S]`, false: `[\s\S]`}[listed]})
		return nil
	}
	for first := true; first || !l.accept("]"); first = false {
		if l.pos == len(l.src) {
			return ErrInvalid
		}
		char, set, err := l.member()
		switch {
		case err != nil:
			return err
		case set != "":
			out.WriteString(set)
			listed = false
			continue
		}
		out.WriteString(inBrackets(char))
		chars.WriteRune(char)
		if rest := l.src[l.pos:]; len(rest) > 1 && rest[0] == '-' && rest[1] != ']' {
			l.pos++
			last, set, err := l.member()
			if err != nil || set != "" || last < char {
				return errUnsupported
			}
			out.WriteString("-" + inBrackets(last))
			listed = false
		}
	}
	if !listed {
		chars.Reset()
	}
	l.add(token{kind: class, out: out.String() + "]", chars: chars.String()})
	return nil
}

func (l *lexer) member() (char rune, set string, err error) {
	if l.dialect != Python && l.dialect != JavaScript && l.accept("[:") {
		name, closed := l.until(":]")
		if !closed || !slices.Contains(strings.Fields(posixClasses), name) {
			return 0, "", errUnsupported
		}
		l.asciiOnly = l.asciiOnly || (name != "space" && name != "blank" && name != "digit")
		return 0, "[:" + name + ":]", nil
	}
	if l.dialect.posix() && (l.accept("[.") || l.accept("[=")) {
		return 0, "", errUnsupported
	}
	char = l.next()
	if char == '\\' && !l.dialect.posix() {
		return l.perlEscape(l.next())
	}
	return char, "", nil
}

func inBrackets(r rune) string {
	if strings.ContainsRune(`\[]^-:`, r) {
		return fmt.Sprintf(`\x%02x`, r)
	}
	return string(r)
}
