package shell

import (
	"slices"
	"strings"
)

// A splitter turns pieces into fields.
type splitter struct {
	sh      *shell
	fields  []string
	current []piece
	vague   bool
}

func (s *splitter) add(p piece) {
	if p.boundary {
		s.flush()
		p.boundary = false
	}
	s.vague = s.vague || p.vague
	if !p.splits {
		s.current = append(s.current, p)
		return
	}
	ifs := s.sh.value("IFS")
	if !known(ifs) {
		p.text, ifs = Hole, ""
	}
	if s.sh.script.zsh {
		ifs, p.quoted = "", true
	}
	s.vague = s.vague || (!known(p.text) && p.text != nonZero)
	for text := p.text; text != ""; {
		field, rest, found, hard := cutField(text, ifs)
		if field != "" || hard {
			s.current = append(s.current, piece{text: field, quoted: p.quoted})
		}
		if text = rest; found {
			s.flush()
		}
	}
}

// cutField cuts text at the first separator, which is hard if it holds more than white space.
func cutField(text, ifs string) (field, rest string, found, hard bool) {
	i := strings.IndexAny(text, ifs)
	if i < 0 {
		return text, "", false, false
	}
	blanks := blanksOf(ifs)
	rest = strings.TrimLeft(text[i:], blanks)
	if hard = rest != "" && strings.IndexByte(ifs, rest[0]) >= 0; hard {
		rest = strings.TrimLeft(rest[1:], blanks)
	}
	return text[:i], rest, true, hard
}

func blanksOf(ifs string) string {
	return strings.Map(func(r rune) rune {
		if r == ' ' || r == '\t' || r == '\n' {
			return r
		}
		return -1
	}, ifs)
}

func (s *splitter) flush() {
	pieces := s.current
	if s.current = s.current[:0]; len(pieces) == 0 {
		return
	}
	s.sh.spend(0)
	wild := slices.ContainsFunc(pieces, func(p piece) bool { return !p.quoted && hasWildcard(p.text) })
	if wild && !s.sh.options.noglob && !s.sh.literalGlobs {
		matches := s.sh.glob(s.sh.withoutQualifier(joined(pieces, quoteGlob)))
		if s.vague = s.vague || !allKnown(matches); len(matches) > 0 || s.sh.options.nullglob || s.sh.script.zsh {
			s.fields = append(s.fields, matches...)
			return
		}
	}
	s.fields = append(s.fields, joined(pieces, nil))
}

// withoutQualifier drops a zsh qualifier such as the one in "*.zsh(N)".
func (sh *shell) withoutQualifier(pattern string) string {
	if i := strings.LastIndexByte(pattern, '('); sh.script.zsh && i > 0 && strings.Trim(pattern[i+1:], "N.-#qr") == ")" {
		return pattern[:i]
	}
	return pattern
}
