package shell

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"twins/internal/syntax/regex"
)

// An awkRule is a condition and its statements. The model knows patterns, NR, NF,
// fields, length, print, next and exit, which is what hooks use to pick a line or a column.
type awkRule struct {
	applies func(*awkLine) bool
	actions []func(*awkLine)
}

type awkLine struct {
	text             string
	fields           []string
	number           int
	out              strings.Builder
	skipping, ending bool
}

func (sh *shell) awk(args []string) Status {
	f, rest, ok := usage{valued: "F"}.parse(args)
	separator := controlEscapes(f.value('F', " "))
	if !ok || len(rest) == 0 || len(rest) > 2 || len(separator) != 1 || !allKnown([]string{separator, rest[0]}) {
		return unmodelled
	}
	p := awkParser{sh: sh, scanner: scanner{rest: rest[0]}}
	rules := p.rules()
	if p.failed {
		return unmodelled
	}
	return 2 * sh.pass(rest[1:], func(text string) string {
		line := &awkLine{}
		for _, line.text = range lines(text) {
			if line.fields = strings.Fields(line.text); separator != " " && line.text != "" {
				line.fields = strings.Split(line.text, separator)
			}
			line.number, line.skipping = line.number+1, line.ending
			sh.spend((len(line.text) + bytesAFuel) * (1 + len(rest[0])/16))
			line.apply(rules)
			sh.limit(line.out.Len())
		}
		return line.out.String()
	})
}

func (l *awkLine) apply(rules []awkRule) {
	for _, rule := range rules {
		if l.skipping || !rule.applies(l) {
			continue
		}
		for _, action := range rule.actions {
			if !l.skipping {
				action(l)
			}
		}
	}
}

func (l *awkLine) field(n int) string {
	switch {
	case n == 0:
		return l.text
	case n > len(l.fields):
		return ""
	}
	return l.fields[n-1]
}

type awkParser struct {
	scanner
	sh *shell
}

func (p *awkParser) rules() []awkRule {
	var rules []awkRule
	for p.skip(" \t\n;"); p.rest != "" && !p.failed; p.skip(" \t\n;") {
		rule := awkRule{applies: func(*awkLine) bool { return true }}
		if p.rest[0] != '{' {
			rule.applies = p.condition()
		}
		if p.accept("{") {
			for p.skip(" \t\n;"); !p.accept("}") && !p.failed; p.skip(" \t\n;") {
				rule.actions = append(rule.actions, p.action())
			}
		} else {
			p.endOfStatement()
			rule.actions = append(rule.actions, func(l *awkLine) { l.out.WriteString(l.text + "\n") })
		}
		rules = append(rules, rule)
	}
	return rules
}

func (p *awkParser) condition() func(*awkLine) bool {
	defer p.sh.descend()()
	negated := p.accept("!")
	test := p.test()
	others := func(*awkLine) bool { return true }
	if p.accept("&&") {
		others = p.condition()
	}
	return func(l *awkLine) bool { return test(l) != negated && others(l) }
}

func (p *awkParser) test() func(*awkLine) bool {
	switch {
	case p.accept("/"):
		re, err := p.sh.compile(regex.ERE, controlEscapes(p.delimited('/')), 0, "")
		p.failed = p.failed || err != nil
		return func(l *awkLine) bool {
			answer := matchAnswer(re, l.text)
			if answer == Maybe {
				giveUp("a match in awk is unknown")
			}
			return answer == Yes
		}
	case p.accept("NF"):
		return func(l *awkLine) bool { return len(l.fields) > 0 }
	}
	p.expect("NR")
	p.skip(" ")
	op := p.take("<>=!")
	p.skip(" ")
	n, err := strconv.ParseInt(p.take("0123456789"), 10, 64)
	p.failed = p.failed || err != nil || !calculate(op, truth(true), truth(true)).known
	return func(l *awkLine) bool {
		return calculate(op, number{int64(l.number), true}, number{n, true}).value != 0
	}
}

func (p *awkParser) action() func(*awkLine) {
	defer p.endOfStatement()
	switch {
	case p.accept("next"):
		return func(l *awkLine) { l.skipping = true }
	case p.accept("exit"):
		return func(l *awkLine) { l.skipping, l.ending = true, true }
	}
	p.expect("print")
	var terms []func(*awkLine) string
	for !p.atEndOfStatement() && !p.failed {
		terms = append(terms, p.term())
	}
	if terms == nil {
		terms = append(terms, func(l *awkLine) string { return l.text })
	}
	return func(l *awkLine) {
		for _, term := range terms {
			l.out.WriteString(term(l))
			p.sh.limit(l.out.Len())
		}
		l.out.WriteByte('\n')
	}
}

func (p *awkParser) term() func(*awkLine) string {
	switch {
	case p.accept(","):
		return func(*awkLine) string { return " " }
	case p.accept(`"`):
		text, _ := unescape(p.delimited('"'), formatString)
		return func(*awkLine) string { return text }
	case p.accept("$NF"):
		return func(l *awkLine) string { return l.field(len(l.fields)) }
	case p.accept("length($0)"), p.accept("length"):
		return func(l *awkLine) string { return strconv.Itoa(utf8.RuneCountInString(l.text)) }
	}
	p.expect("$")
	n, err := strconv.Atoi(p.take("0123456789"))
	p.failed = p.failed || err != nil
	return func(l *awkLine) string { return l.field(n) }
}
