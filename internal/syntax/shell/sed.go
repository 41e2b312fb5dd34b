package shell

import (
	"strconv"
	"strings"

	"twins/internal/syntax/regex"
)

// A sedCommand is one of s, d, p and q, or a block of them.
type sedCommand struct {
	from, to *sedAddress
	negated  bool
	verb     byte
	block    []*sedCommand
	pattern  *regex.Pattern
	with     string
	flags    string
	inRange  bool
}

// A sedAddress is a pattern, a line number, or the last line if both are zero.
type sedAddress struct {
	pattern *regex.Pattern
	line    int
}

func (sh *shell) sed(args []string) Status {
	f, files, ok := usage{plain: "nEr", valued: "e", long: "quiet=n regexp-extended=E expression=e"}.parse(args)
	scripts := f['e']
	if scripts == nil && len(files) > 0 {
		scripts, files = files[:1], files[1:]
	}
	p := sedParser{sh: sh, scanner: scanner{rest: strings.Join(scripts, "\n")}}
	if f.has('E') || f.has('r') {
		p.dialect = regex.ERE
	}
	if !ok || scripts == nil || !known(p.rest) {
		return unmodelled
	}
	commands := p.commands()
	if p.failed || p.rest != "" {
		return unmodelled
	}
	status := sh.pass(files, func(text string) string {
		return (&sedRun{sh: sh, quiet: f.has('n')}).edit(commands, text)
	})
	return status * 2 // A missing file is 2 to sed.
}

type sedParser struct {
	scanner
	sh      *shell
	dialect regex.Dialect
}

func (p *sedParser) commands() []*sedCommand {
	defer p.sh.descend()()
	var all []*sedCommand
	for p.skip(" \t\n;"); p.rest != "" && p.rest[0] != '}' && !p.failed; p.skip(" \t\n;") {
		c := &sedCommand{from: p.address()}
		if p.accept(",") {
			c.to = p.address()
		}
		c.negated = p.accept("!")
		p.skip(" \t")
		switch c.verb = p.next(); c.verb {
		case '{':
			c.block = p.commands()
			p.expect("}")
		case 's':
			p.substitution(c)
		case 'd', 'p', 'q':
		default:
			p.failed = true
		}
		all = append(all, c)
	}
	return all
}

func (p *sedParser) address() *sedAddress {
	switch {
	case p.accept("$"):
		return &sedAddress{}
	case p.accept("/"):
		return &sedAddress{pattern: p.compile(p.delimited('/'), p.take("I"))}
	}
	digits := p.take("0123456789")
	if digits == "" {
		return nil
	}
	line, _ := strconv.Atoi(digits)
	p.failed = p.failed || line == 0
	return &sedAddress{line: line}
}

func (p *sedParser) substitution(c *sedCommand) {
	delimiter := p.next()
	pattern := p.delimited(delimiter)
	c.with = p.delimited(delimiter)
	c.flags = p.take("gpIi")
	c.pattern = p.compile(pattern, c.flags)
	p.endOfStatement()
}

func (p *sedParser) compile(pattern, flags string) *regex.Pattern {
	re, err := p.sh.compile(p.dialect, controlEscapes(pattern), regex.ParseFlags(strings.ToLower(flags)), "")
	p.failed = p.failed || err != nil || pattern == "" || strings.Contains(pattern, `\x`)
	return re
}

// controlEscapes replaces \n, \t and \r, which sed and awk know and grep does not.
func controlEscapes(pattern string) string {
	if !strings.Contains(pattern, `\`) {
		return pattern
	}
	return strings.NewReplacer(`\\`, `\\`, `\n`, "\n", `\t`, "\t", `\r`, "\r").Replace(pattern)
}

type sedRun struct {
	sh                  *shell
	quiet, last, ending bool
	unknown             bool
	number              int
	line                string
	out                 strings.Builder
	// printed is set once the current line has been printed.
	printed bool
}

func (r *sedRun) edit(commands []*sedCommand, text string) string {
	all := lines(text)
	for i := 0; i < len(all) && !r.ending; i++ {
		r.number, r.line, r.last, r.printed = i+1, all[i], i == len(all)-1, false
		if deleted := r.apply(commands); !deleted && !r.quiet {
			r.print()
		}
	}
	switch {
	case r.unknown:
		return Hole
	case r.last && r.printed && !r.ending && !strings.HasSuffix(text, "\n"):
		return strings.TrimSuffix(r.out.String(), "\n")
	}
	return r.out.String()
}

func (r *sedRun) print() {
	r.out.WriteString(r.line + "\n")
	r.sh.limit(r.out.Len())
	r.printed = true
}

func (r *sedRun) apply(commands []*sedCommand) (deleted bool) {
	for _, c := range commands {
		r.sh.spend(len(r.line) * 4)
		if r.selects(c) == c.negated {
			continue
		}
		switch c.verb {
		case 'd':
			return true
		case 'p':
			r.print()
		case 'q':
			r.ending = true
		case 's':
			r.substitute(c)
		default:
			deleted = r.apply(c.block)
		}
		if deleted || r.ending {
			break
		}
	}
	return deleted
}

func (r *sedRun) selects(c *sedCommand) bool {
	switch {
	case c.from == nil:
		return true
	case c.inRange:
		c.inRange = !r.at(c.to)
		return true
	case !r.at(c.from):
		return false
	}
	c.inRange = c.to != nil && (c.to.line == 0 || c.to.line > r.number)
	return true
}

func (r *sedRun) at(a *sedAddress) bool {
	if a.pattern == nil {
		return a.line == r.number || (a.line == 0 && r.last)
	}
	answer := matchAnswer(a.pattern, r.line)
	r.unknown = r.unknown || answer == Maybe
	return answer == Yes
}

func (r *sedRun) substitute(c *sedCommand) {
	count := 1
	if strings.Contains(c.flags, "g") {
		count = -1
	}
	matches, err := c.pattern.Find(r.line, count)
	r.unknown = r.unknown || err != nil
	r.line = r.sh.splice(r.line, matches, func(match []int) string { return r.sh.replacement(c.with, r.line, match) })
	if len(matches) > 0 && strings.Contains(c.flags, "p") {
		r.print()
	}
}

// replacement fills in the & and \1 of a template.
func (w *world) replacement(template, text string, match []int) string {
	var b strings.Builder
	w.spend(len(template))
	template = controlEscapes(template)
	for i := 0; i < len(template); i++ {
		c := template[i]
		switch {
		case c == '&':
			b.WriteString(group(text, match, 0))
		case c != '\\' || i+1 == len(template):
			b.WriteByte(c)
		case isDigits(template[i+1 : i+2]):
			i++
			b.WriteString(group(text, match, int(template[i]-'0')))
		case strings.IndexByte("LUluEx", template[i+1]) >= 0:
			return Hole
		default:
			i++
			b.WriteByte(template[i])
		}
		w.limit(b.Len())
	}
	return b.String()
}
