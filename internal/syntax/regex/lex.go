package regex

import (
	"errors"
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"
)

type tokenKind int

const (
	literal   tokenKind = iota // one character
	class                      // one of several characters, or a back-reference
	assertion                  // matches no character
	open
	openLook // the start of a look-around
	closing
	bar
	repeat
)

// Unbounded is the upper bound of a repetition that has none.
const Unbounded = -1

// A token is one element of a pattern, whatever its dialect.
type token struct {
	kind       tokenKind
	start, end int
	// out is the element in the syntax that both engines share.
	out string
	// chars holds a literal, or the members of a class that lists them one by one.
	chars    string
	min, max int
}

var errUnsupported = errors.New("unsupported or malformed syntax")

type lexer struct {
	dialect    Dialect
	flags      Flags
	src        string
	start, pos int
	depth      int
	tokens     []token
	asciiOnly  bool
}

func (l *lexer) run() error {
	for l.pos < len(l.src) {
		l.start = l.pos
		if err := l.element(); err != nil {
			return err
		}
	}
	if l.depth > 0 {
		return ErrInvalid
	}
	return nil
}

func (l *lexer) translation() string {
	var b strings.Builder
	for _, t := range l.tokens {
		b.WriteString(t.out)
	}
	expr := b.String()
	switch {
	case l.flags&WholeText != 0:
		expr = `\A(?:` + expr + `)\z`
	case l.flags&AtStart != 0:
		expr = `\A(?:` + expr + `)`
	case l.flags&WholeWord != 0:
		expr = `(?<!\w)(?:` + expr + `)(?!\w)`
	}
	if l.flags&IgnoreCase != 0 {
		expr = "(?i)" + expr
	}
	if l.flags&Multiline != 0 {
		expr = "(?m)" + expr
	}
	if l.flags&DotAll != 0 || l.dialect.posix() {
		expr = "(?s)" + expr
	}
	return expr
}

func (l *lexer) next() rune {
	r, size := utf8.DecodeRuneInString(l.src[l.pos:])
	l.pos += size
	return r
}

func (l *lexer) accept(prefix string) bool {
	found := strings.HasPrefix(l.src[l.pos:], prefix)
	if found {
		l.pos += len(prefix)
	}
	return found
}

// until consumes and returns the text before the next end, and consumes that too.
func (l *lexer) until(end string) (string, bool) {
	text, _, found := strings.Cut(l.src[l.pos:], end)
	if found {
		l.pos += len(text) + len(end)
	}
	return text, found
}

func (l *lexer) add(t token) {
	t.start, t.end = l.start, l.pos
	l.tokens = append(l.tokens, t)
}

func (l *lexer) addLiteral(r rune) {
	l.add(token{kind: literal, out: regexp.QuoteMeta(string(r)), chars: string(r)})
}

// atBranchStart reports whether nothing stands between here and the last "(" or "|".
func (l *lexer) atBranchStart() bool {
	if len(l.tokens) == 0 {
		return true
	}
	last := l.tokens[len(l.tokens)-1].kind
	return last == open || last == openLook || last == bar
}

func (l *lexer) element() error {
	r := l.next()
	escaped := r == '\\'
	if escaped {
		if l.pos == len(l.src) {
			return ErrInvalid
		}
		r = l.next()
	}
	switch {
	case strings.ContainsRune("(){|+?", r) && escaped == (l.dialect == BRE), r == '*' && !escaped:
		return l.operator(r)
	case escaped:
		return l.escape(r)
	case r == '[':
		return l.bracket()
	case r == '.':
		l.add(token{kind: class, out: "."})
	case r == '^' && (l.dialect != BRE || l.atBranchStart()):
		l.add(token{kind: assertion, out: "^"})
	case r == '$':
		l.dollar()
	case l.flags&Verbose != 0 && r == '#':
		if _, found := l.until("\n"); !found {
			l.pos = len(l.src)
		}
	case l.flags&Verbose != 0 && strings.ContainsRune(" \t\r\n", r):
	default:
		l.addLiteral(r)
	}
	return nil
}

func (l *lexer) dollar() {
	rest := l.src[l.pos:]
	switch {
	case l.dialect == BRE && rest != "" && !strings.HasPrefix(rest, `\)`) && !strings.HasPrefix(rest, `\|`):
		l.addLiteral('$')
	case (l.dialect == Python || l.dialect == PCRE) && l.flags&(Multiline|WholeText) == 0:
		l.add(token{kind: assertion, out: `(?:\n?$)`})
	default:
		l.add(token{kind: assertion, out: "$"})
	}
}

func (l *lexer) operator(r rune) error {
	switch r {
	case '(':
		return l.group()
	case ')':
		if l.depth == 0 {
			return errUnsupported // A literal to some versions of grep, and an error to others.
		}
		l.depth--
		l.add(token{kind: closing, out: ")"})
	case '|':
		l.add(token{kind: bar, out: "|"})
	case '{':
		return l.interval()
	case '*':
		return l.repetition("*", 0, Unbounded)
	case '+':
		return l.repetition("+", 1, Unbounded)
	case '?':
		return l.repetition("?", 0, 1)
	}
	return nil
}

func (l *lexer) group() error {
	t := token{kind: open, out: "("}
	switch {
	case l.dialect.posix() || !l.accept("?"):
	case l.accept(":"), l.accept(">"):
		t.out = l.src[l.start:l.pos]
	case l.accept("="), l.accept("!"), l.accept("<="), l.accept("<!"):
		t = token{kind: openLook, out: l.src[l.start:l.pos]}
	case l.accept("P<"), l.accept("<"):
		if _, found := l.until(">"); !found {
			return ErrInvalid
		}
	default:
		rest := strings.TrimLeft(l.src[l.pos:], "imsuaL-x")
		letters := l.src[l.pos : len(l.src)-len(rest)]
		l.pos += len(letters)
		if l.accept(")") && l.start == 0 && l.dialect != JavaScript && !strings.Contains(letters, "-") {
			l.flags |= ParseFlags(letters)
			return nil
		}
		if letters == "" || !strings.HasPrefix(rest, ":") {
			return errUnsupported
		}
		l.pos++
		t.out = l.src[l.start:l.pos]
	}
	if l.depth++; l.depth > maxNesting {
		return errUnsupported
	}
	l.add(t)
	return nil
}

func (l *lexer) interval() error {
	end := "}"
	if l.dialect == BRE {
		end = `\}`
	}
	after := l.pos
	body, closed := l.until(end)
	low, high, ranged := strings.Cut(body, ",")
	if !ranged {
		high = low
	} else if low == "" && (l.dialect.posix() || l.dialect == Python) {
		low = "0"
	}
	if !closed || low == "" || strings.Trim(low+high, "0123456789") != "" {
		if l.dialect == BRE || l.dialect == Bash {
			return ErrInvalid
		}
		l.pos = after
		l.addLiteral('{')
		return nil
	}
	least, _ := strconv.Atoi(low)
	most, err := strconv.Atoi(high)
	if err != nil {
		most = Unbounded
	}
	return l.repetition("{"+low+","+high+"}", least, most)
}

func (l *lexer) repetition(out string, least, most int) error {
	bare := l.atBranchStart() || l.tokens[len(l.tokens)-1].out == "^"
	switch {
	case bare && l.dialect == BRE && len(out) == 1:
		l.addLiteral(rune(out[0]))
		return nil
	case bare && l.dialect == ERE && len(out) == 1 && l.atBranchStart():
		return nil // GNU grep repeats the empty string, so "(?:a)" matches ":a".
	case bare && l.dialect == Bash:
		return ErrInvalid
	case bare:
		return errUnsupported
	}
	if last := &l.tokens[len(l.tokens)-1]; last.kind == repeat {
		if !l.dialect.posix() || out != "?" || last.max != Unbounded || last.min > 1 {
			return errUnsupported
		}
		// POSIX has no lazy repetition: "a+?" is "(a+)?".
		last.out, last.min = "*", 0
		return nil
	}
	if !l.dialect.posix() && l.accept("?") {
		out += "?"
	}
	l.add(token{kind: repeat, out: out, min: least, max: most})
	return nil
}
