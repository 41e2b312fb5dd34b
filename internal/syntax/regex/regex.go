// Package regex matches regular expressions as the tool they were written for
// would, and reads the word lists and length bounds that they spell out.
//
// A pattern is translated from its dialect and given to the standard package.
// Only look-around and back-references need the backtracking engine, which runs
// under a timeout. Every error means that the answer is unknown.
package regex

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2"

	"twins/internal/support/xstrings"
)

const (
	maxPattern   = 16 << 10
	maxNesting   = 100
	matchTimeout = 50 * time.Millisecond
)

// A Dialect is one tool's syntax for regular expressions.
type Dialect int

// The dialects.
const (
	BRE        Dialect = iota // GNU grep and sed
	ERE                       // grep -E, sed -E and awk
	PCRE                      // grep -P
	Bash                      // [[ =~ ]], after the shell has removed its quotes
	Python                    // the re module
	JavaScript                // the text between the slashes
	Go                        // the regexp package
)

func (d Dialect) posix() bool { return d == BRE || d == ERE || d == Bash }

// Flags change how a pattern matches.
type Flags uint8

// The flags.
const (
	IgnoreCase Flags = 1 << iota
	Multiline        // ^ and $ match at every line
	DotAll           // . matches a newline
	Verbose          // white space and # comments are ignored
	WholeText        // the match must cover the text, as with grep -x or fullmatch
	WholeWord        // the match must not touch a word character, as with grep -w
	AtStart          // the match must begin the text, as with Python's match
)

// ParseFlags reads flag letters as JavaScript and inline groups write them, such as "im".
// Letters that do not change whether a text matches are ignored.
func ParseFlags(letters string) Flags {
	var flags Flags
	for letter, flag := range map[rune]Flags{'i': IgnoreCase, 'm': Multiline, 's': DotAll, 'x': Verbose, 'y': AtStart} {
		if strings.ContainsRune(letters, letter) {
			flags |= flag
		}
	}
	return flags
}

var (
	// ErrInvalid marks a pattern that its own tool refuses too. Other errors of
	// [Compile] may only mean that this package cannot read the pattern.
	ErrInvalid = errors.New("invalid regular expression")

	// ErrTimeout marks a search that the backtracking engine did not finish.
	ErrTimeout = regexp2.ErrMatchTimeout

	errLocale = errors.New("the match depends on what counts as a letter")
)

// A Pattern is a compiled regular expression. It is safe for concurrent use.
type Pattern struct {
	source string
	tokens []token
	// asciiOnly is set if the translation is exact only for ASCII text.
	asciiOnly bool
	linear    *regexp.Regexp
	backtrack *regexp2.Regexp
}

// The engine's default period would let a timeout fire 200 ms late.
var tightenClock = sync.OnceFunc(func() { regexp2.SetTimeoutCheckPeriod(time.Millisecond) })

// Compile reads a pattern of the given dialect.
func Compile(dialect Dialect, pattern string, flags Flags) (*Pattern, error) {
	if len(pattern) > maxPattern || !utf8.ValidString(pattern) {
		return nil, errors.New("the regular expression is too long or is not UTF-8")
	}
	lex := lexer{dialect: dialect, src: pattern, flags: flags}
	if err := lex.run(); err != nil {
		return nil, fmt.Errorf("regular expression %q: %w", pattern, err)
	}
	p := &Pattern{source: pattern, tokens: lex.tokens, asciiOnly: lex.asciiOnly}
	expr := lex.translation()
	var err error
	if p.linear, err = regexp.Compile(expr); err == nil {
		if dialect.posix() {
			p.linear.Longest()
		}
		return p, nil
	}
	if dialect != Go {
		tightenClock()
		p.backtrack, err = regexp2.Compile(expr, regexp2.RE2)
	}
	if err != nil {
		return nil, fmt.Errorf("regular expression %q: %w", pattern, err)
	}
	p.backtrack.MatchTimeout = matchTimeout
	return p, nil
}

// String returns the pattern as it was written.
func (p *Pattern) String() string { return p.source }

// Match reports whether the pattern matches anywhere in text.
func (p *Pattern) Match(text string) (bool, error) {
	switch {
	case p.asciiOnly && !xstrings.IsASCII(text):
		return false, errLocale
	case p.linear != nil:
		return p.linear.MatchString(text), nil
	}
	return p.backtrack.MatchString(text)
}

// Find returns up to n matches, or all if n is negative. Each holds the byte
// offsets of the match and of its groups in pairs, with -1 for a group that took no part.
func (p *Pattern) Find(text string, n int) ([][]int, error) {
	switch {
	case p.asciiOnly && !xstrings.IsASCII(text):
		return nil, errLocale
	case p.linear != nil:
		return p.linear.FindAllStringSubmatchIndex(text, n), nil
	case !utf8.ValidString(text):
		return nil, errLocale
	}
	var all [][]int
	deadline := time.Now().Add(matchTimeout)
	m, err := p.backtrack.FindStringMatch(text)
	for ; m != nil && len(all) != n; m, err = p.backtrack.FindNextMatch(m) {
		if time.Now().After(deadline) {
			return nil, ErrTimeout
		}
		all = append(all, offsets(m))
	}
	return all, err
}

func offsets(m *regexp2.Match) []int {
	var pairs []int
	for _, group := range m.Groups() {
		if len(group.Captures) == 0 {
			pairs = append(pairs, -1, -1)
			continue
		}
		start, length := group.ByteRange()
		pairs = append(pairs, start, start+length)
	}
	return pairs
}

// Quote returns a pattern that matches text literally in the given dialect.
func Quote(dialect Dialect, text string) string {
	special := `\.*[^$+?(){}|`
	if dialect == BRE {
		special = `\.*[^$`
	}
	var b strings.Builder
	for _, r := range text {
		if strings.ContainsRune(special, r) {
			b.WriteByte('\\')
		}
		b.WriteRune(r)
	}
	return b.String()
}
