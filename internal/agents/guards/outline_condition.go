package guards

import (
	"strings"

	"twins/internal/syntax/regex"
	"twins/internal/syntax/shell"
)

// maxNesting bounds the depth of a condition.
const maxNesting = 16

// maxWork bounds the statements that are looked at for one guard. Each term of a condition may search them all.
const maxWork = 10_000_000

func (p *probe) holds(condition string, depth int) shell.Answer {
	if p.work += len(p.statements); depth > maxNesting || p.work > maxWork {
		return shell.Maybe
	}
	for _, operator := range []string{" or ", "||", " and ", "&&"} {
		if terms := p.cut(condition, operator); len(terms) > 1 {
			first, rest := p.holds(terms[0], depth+1), p.holds(strings.Join(terms[1:], operator), depth+1)
			if operator == " or " || operator == "||" {
				return not(both(not(first), not(rest)))
			}
			return both(first, rest)
		}
	}
	for _, negation := range []string{"not ", "!"} {
		if rest, ok := strings.CutPrefix(condition, negation); ok {
			p.negated = true
			return not(p.holds(rest, depth+1))
		}
	}
	if strings.HasPrefix(condition, "(") && strings.HasSuffix(condition, ")") {
		return p.holds(strings.TrimSpace(condition[1:len(condition)-1]), depth+1)
	}
	return p.test(condition)
}

func (p *probe) test(term string) shell.Answer {
	c := conditions()
	if match := c.tool.FindStringSubmatch(term); match != nil {
		return shell.AnswerOf(match[1] == "==")
	}
	if c.escape.MatchString(term) {
		return shell.No // a switch that turns the guard off is taken as unset, as in shell
	}
	if p.isLine(term) {
		return shell.Yes
	}
	p.tested = true
	if answer, ok := p.delegated(term); ok {
		return answer
	}
	if match := c.search.FindStringSubmatch(term); match != nil {
		if args := p.cut(match[2], ","); len(args) > 1 && p.isLine(args[1]) {
			return p.search(args[0], match[1], strings.Join(args[2:], ""))
		}
	} else if match := c.member.FindStringSubmatch(term); match != nil && p.isLine(match[3]) {
		if text, ok := p.text(match[1]); ok {
			p.negated = p.negated || match[2] != ""
			return shell.AnswerOf(strings.Contains(p.line, text) == (match[2] == ""))
		}
	} else if match := c.method.FindStringSubmatch(term); match != nil {
		text, known := p.text(match[3])
		switch {
		case p.isLine(match[3]):
			return p.search(match[1], match[2], "")
		case known && p.isLine(match[1]) && match[2] == "includes":
			return shell.AnswerOf(strings.Contains(p.line, text))
		case known && p.isLine(match[1]) && strings.EqualFold(match[2], "startswith"):
			return shell.AnswerOf(strings.HasPrefix(p.line, text))
		}
	}
	return shell.Maybe
}

// isLine reports whether an expression is the command line as the agent sent it.
func (p *probe) isLine(expression string) bool {
	for range maxNesting {
		if p.parameter != "" && expression == p.parameter {
			return true
		}
		inner := p.withoutIdleStep(p.value(expression))
		if inner == expression {
			break
		}
		expression = inner
	}
	return isCommandField(expression)
}

// withoutIdleStep removes a last step that tidies the line, where this line is tidy already.
func (p *probe) withoutIdleStep(expression string) string {
	if p.line != strings.Join(strings.Fields(p.line), " ") {
		return expression
	}
	if match := delegations().tidied.FindStringSubmatch(expression); match != nil {
		return match[1] + match[2]
	}
	if p.line != strings.ToLower(p.line) {
		return expression
	}
	return strings.TrimSuffix(strings.TrimSuffix(expression, ".lower()"), ".toLowerCase()")
}

func isCommandField(value string) bool {
	return conditions().subject.MatchString(value) && strings.Count(value, "(") == strings.Count(value, ".get(")+
		strings.Count(value, "load(")+strings.Count(value, "parse(")+strings.Count(value, "()")+strings.Count(value[:1], "(")
}

// value looks a variable up, and returns any other expression as it is.
func (p *probe) value(expression string) string {
	if value, ok := p.bound[expression]; ok {
		return value
	}
	if expression != "" && !strings.ContainsAny(expression, `"'/( `) {
		if value, ok := p.definition(expression); ok {
			return value
		}
	}
	return expression
}

// definition returns the expression of a variable that is assigned once and never extended.
func (p *probe) definition(name string) (string, bool) {
	values := assignments(p.scope, name)
	if values == nil {
		values = assignments(p.statements, name)
	}
	return strings.Join(values, ""), len(values) == 1 && values[0] != ""
}

// text returns the content of a string literal without escapes that would need decoding.
func (p *probe) text(expression string) (string, bool) {
	literal, raw := strings.CutPrefix(p.value(expression), "r")
	if strings.IndexAny(literal, `"'`) != 0 || p.literalLength(literal, 0) != len(literal) || len(literal) > 2 && literal[0] == literal[1] {
		return "", false
	}
	return literal[1 : len(literal)-1], raw || !strings.Contains(literal, `\`)
}

func (p *probe) search(expression, method, options string) shell.Answer {
	expression = p.value(expression)
	if match := conditions().search.FindStringSubmatch(expression); match != nil && match[1] == "compile" {
		args := p.cut(match[2], ",")
		expression, options = args[0], strings.Join(args[1:], "")
	}
	source, ok := p.text(expression)
	dialect, flags := regex.Python, regex.Flags(0)
	if end := strings.LastIndexByte(expression, '/'); !p.python {
		if ok = end > 0 && p.literalLength(expression, 0) == end+1; ok {
			source, dialect, flags = expression[1:end], regex.JavaScript, regex.ParseFlags(expression[end+1:])
		}
	}
	switch strings.TrimPrefix(options, "flags=") {
	case "":
	case "re.I", "re.IGNORECASE":
		flags |= regex.IgnoreCase
	default:
		ok = false
	}
	if method == "match" {
		flags |= regex.AtStart
	}
	if !ok {
		return shell.Maybe
	}
	return p.match(patternKey{source, dialect, flags})
}

type patternKey struct {
	source  string
	dialect regex.Dialect
	flags   regex.Flags
}

func (p *probe) match(key patternKey) shell.Answer {
	pattern, known := p.patterns[key]
	if !known {
		pattern, _ = regex.Compile(key.dialect, key.source, key.flags) // nil stands for a pattern that cannot be read
		p.patterns[key] = pattern
	}
	if pattern == nil {
		return shell.Maybe
	}
	matched, err := pattern.Match(p.line)
	if err != nil {
		return shell.Maybe
	}
	return shell.AnswerOf(matched)
}

func not(a shell.Answer) shell.Answer {
	if a == shell.Maybe {
		return a
	}
	return shell.AnswerOf(a == shell.No)
}

func both(a, b shell.Answer) shell.Answer {
	switch {
	case a == shell.No || b == shell.No:
		return shell.No
	case a == shell.Yes:
		return b
	default:
		return shell.Maybe
	}
}
