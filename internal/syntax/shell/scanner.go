package shell

import "strings"

// A scanner reads the small languages of sed and awk. It goes on after a failure, and only remembers it.
type scanner struct {
	rest   string
	failed bool
}

// take consumes and returns a run of the given characters.
func (s *scanner) take(chars string) string {
	before := s.rest
	s.skip(chars)
	return before[:len(before)-len(s.rest)]
}

func (s *scanner) skip(chars string) { s.rest = strings.TrimLeft(s.rest, chars) }

// accept consumes blanks and then the token, if it is next.
func (s *scanner) accept(token string) (found bool) {
	s.skip(" \t")
	s.rest, found = strings.CutPrefix(s.rest, token)
	return found
}

func (s *scanner) expect(token string) {
	if !s.accept(token) {
		s.failed = true
	}
}

func (s *scanner) atEndOfStatement() bool {
	s.skip(" \t")
	return s.rest == "" || strings.ContainsAny(s.rest[:1], ";\n}")
}

func (s *scanner) endOfStatement() { s.failed = s.failed || !s.atEndOfStatement() }

func (s *scanner) next() byte {
	if s.rest == "" {
		s.failed = true
		return 0
	}
	c := s.rest[0]
	s.rest = s.rest[1:]
	return c
}

// delimited consumes text and the delimiter after it, which a backslash can escape.
func (s *scanner) delimited(delimiter byte) string {
	var text []byte
	for c := s.next(); c != delimiter && !s.failed; c = s.next() {
		if c == '\\' {
			if c = s.next(); c != delimiter {
				text = append(text, '\\')
			}
		}
		text = append(text, c)
	}
	return string(text)
}
