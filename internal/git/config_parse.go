package git

import (
	"errors"
	"fmt"
	"strings"

	"twins/internal/support/xstrings"
)

// ParseConfig reads the text of one file in git's configuration format, without following includes.
// After a syntax error it returns the settings before it too.
func ParseConfig(name, text string) (Config, error) {
	p := configParser{text: text, line: 1}
	var config Config
	for p.skipBlanks(); p.pos < len(text); p.skipBlanks() {
		var err error
		if text[p.pos] == '[' {
			err = p.header()
		} else {
			var setting Setting
			if setting, err = p.setting(); err == nil {
				setting.File = name
				config = append(config, setting)
			}
		}
		if err != nil {
			return config, fmt.Errorf("%s:%d: %w", name, p.line, err)
		}
	}
	return config, nil
}

type configParser struct {
	text      string
	pos, line int
	section   string // with its final dot
}

// peek treats the end of the text as the end of a line.
func (p *configParser) peek() byte {
	if p.pos >= len(p.text) {
		return '\n'
	}
	return p.text[p.pos]
}

func (p *configParser) accept(c byte) bool {
	if p.pos >= len(p.text) || p.text[p.pos] != c {
		return false
	}
	p.pos++
	return true
}

func (p *configParser) takeWhile(wanted func(byte) bool) string {
	start := p.pos
	for p.peek() != '\n' && wanted(p.peek()) {
		p.pos++
	}
	return p.text[start:p.pos]
}

func isBlank(c byte) bool { return c == ' ' || c == '\t' || c == '\r' }

func isKeyByte(c byte) bool {
	return c == '-' || xstrings.IsAlphanumeric(c)
}

// skipBlanks passes white space and comments.
func (p *configParser) skipBlanks() {
	for {
		p.takeWhile(isBlank)
		if p.accept('#') || p.accept(';') {
			p.takeWhile(func(byte) bool { return true })
		}
		if !p.accept('\n') {
			return
		}
		p.line++
	}
}

func (p *configParser) header() error {
	p.accept('[')
	name := strings.ToLower(p.takeWhile(func(c byte) bool { return isKeyByte(c) || c == '.' }))
	if p.takeWhile(isBlank) != "" && p.accept('"') {
		subsection := []byte{'.'}
		for !p.accept('"') {
			p.accept('\\')
			if p.peek() == '\n' {
				return errors.New("the quote in the section header is not closed")
			}
			subsection = append(subsection, p.peek())
			p.pos++
		}
		name += string(subsection)
	}
	if name == "" || !p.accept(']') {
		return errors.New("the section header is malformed")
	}
	p.section = name + "."
	return nil
}

func (p *configParser) setting() (Setting, error) {
	s := Setting{Line: p.line, Start: p.pos, Value: "true"}
	name := p.takeWhile(isKeyByte)
	s.Key, s.End = p.section+strings.ToLower(name), p.pos
	p.takeWhile(isBlank)
	var err error
	switch {
	case name != "" && p.accept('='):
		s.Value, s.End, err = p.value()
	case name == "" || p.peek() != '\n':
		err = errors.New("expected a section header or `key = value`")
	}
	s.EndLine = p.line
	return s, err
}

// value also returns where the value ends, before any blanks and comment.
func (p *configParser) value() (string, int, error) {
	var value []byte
	kept, end, quoted := 0, p.pos, false
	for c := p.peek(); c != '\n' && (quoted || c != '#' && c != ';'); c = p.peek() {
		p.pos++
		switch {
		case isBlank(c) && !quoted:
			if len(value) > 0 {
				value = append(value, c)
			}
			continue
		case c == '"':
			quoted = !quoted
		case c != '\\':
			value = append(value, c)
		case p.accept('\n'):
			p.line++
		case p.pos < len(p.text):
			escape := strings.IndexByte(`ntb\"`, p.peek())
			if escape < 0 {
				return "", 0, fmt.Errorf(`\%c is no escape that git knows`, p.peek())
			}
			value = append(value, "\n\t\b\\\""[escape])
			p.pos++
		}
		kept, end = len(value), p.pos
	}
	if quoted {
		return "", 0, errors.New("the quote is not closed")
	}
	return string(value[:kept]), end, nil
}
