package guards

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"twins/internal/syntax/shell"
)

// delegations holds the forms in which a condition leaves its test to a table or a function.
var delegations = sync.OnceValue(func() (d struct{ any, some, call, pair, present, parameter, tidied, truthy *regexp.Regexp }) {
	d.any = regexp.MustCompile(`(?s)^any\(\s*(.+?)\s+for ([\w, ]+) in (\w+)\s*\)$`)
	d.some = regexp.MustCompile(`(?s)^(\w+)\.some\(\s*\(?(\w+)\)? => (.+?),?\s*\)$`)
	d.call = regexp.MustCompile(`^(\w+)\((\w+)\)$`)
	d.pair = regexp.MustCompile(`^(\w+), \w+ = (\w+\(\w+\))$`)
	d.present = regexp.MustCompile(`^(\w+) (?:is not None|!== null)$`)
	d.parameter = regexp.MustCompile(`^[^(]*\((\w+)(?:: \w+)?\)`)
	d.tidied = regexp.MustCompile(`^(?:(.+)\.(?:strip|trim)\(\)|["'] ["']\.join\((.+)\.split\(\)\))$`)
	d.truthy = regexp.MustCompile("^(?:True$|true$|f?[\"'`][^\"'`{$])")
	return d
})

// A reading says how a caller looks at what a function returns.
type reading uint8

const (
	asTruth reading = iota
	asPresence
	asFirstOfPair
)

// delegated evaluates a term that tries a table or calls a helper function on the line.
func (p *probe) delegated(term string) (shell.Answer, bool) {
	d, read := delegations(), asTruth
	if match := d.any.FindStringSubmatch(term); match != nil {
		return p.someRow(match[2], match[3], match[1]), true
	}
	if match := d.some.FindStringSubmatch(term); match != nil {
		return p.someRow(match[2], match[1], match[3]), true
	}
	if match := d.present.FindStringSubmatch(term); match != nil {
		term, read = match[1], asPresence
	}
	expression := p.value(term)
	if calls := p.pairsAssignedTo(term); calls != nil {
		if len(calls) > 1 || read != asTruth || assignments(p.statements, term) != nil {
			return shell.Maybe, true
		}
		expression, read = calls[0], asFirstOfPair
	}
	call := d.call.FindStringSubmatch(expression)
	if call == nil || p.scope != nil || !p.isLine(call[2]) {
		return shell.Maybe, false
	}
	at := slices.IndexFunc(p.statements, func(s *statement) bool {
		return s.parent == nil && strings.Contains(s.text, call[1]) && s.functionName() == call[1]
	})
	if at < 0 {
		return shell.Maybe, true
	}
	return p.follow(p.statements[at], read), true
}

// pairsAssignedTo returns the calls in statements such as "name, why = check(command)".
func (o *outline) pairsAssignedTo(name string) []string {
	var calls []string
	for _, s := range o.statements {
		if !strings.HasPrefix(s.text, name) {
			continue
		}
		if match := delegations().pair.FindStringSubmatch(s.text); match != nil && match[1] == name {
			calls = append(calls, match[2])
		}
	}
	return calls
}

func (p *probe) someRow(variables, table, condition string) shell.Answer {
	inner := *p
	answer := inner.loop(variables, table, []*statement{{text: "if " + condition}})
	p.negated = inner.negated
	return answer
}

// follow walks through the ways out of a function of one parameter, up to the first that is or may be taken.
func (p *probe) follow(function *statement, read reading) shell.Answer {
	body := p.body(function)
	signature := delegations().parameter.FindStringSubmatch(function.text)
	if signature == nil || len(body) == 0 || assignments(body, signature[1]) != nil || strings.Contains(function.text, "async ") {
		return shell.Maybe
	}
	for _, s := range body {
		if s.handlesError() || !forms().leave.MatchString(s.text) {
			continue
		}
		inner := probe{outline: p.outline, line: p.line, scope: body, parameter: signature[1]}
		reached := inner.reaches(s.ancestors()[1:])
		if reached == shell.No {
			continue
		}
		result, returns := strings.CutPrefix(strings.TrimSuffix(s.text, ";"), "return")
		if reached == shell.Maybe || !returns {
			return shell.Maybe
		}
		answer := inner.returned(strings.TrimSpace(result), read)
		// What is returned because no test fitted is an answer to what the line lacks.
		p.negated = p.negated || inner.negated || inner.matched == nil && !inner.tested
		return answer
	}
	p.negated = true
	return shell.No
}

func (p *probe) returned(result string, read reading) shell.Answer {
	if read == asFirstOfPair && strings.HasPrefix(result, "(") && strings.HasSuffix(result, ")") {
		result = result[1 : len(result)-1]
	}
	values := p.cut(result, ",")
	if (len(values) > 1) != (read == asFirstOfPair) {
		return shell.Maybe
	}
	result = p.value(values[0])
	switch literal := strings.TrimPrefix(result, "f"); {
	case result == "None", result == "null":
		return shell.No
	case delegations().truthy.MatchString(result) && (strings.EqualFold(result, "true") || p.literalLength(literal, 0) == len(literal)):
		return shell.Yes
	case read == asPresence:
		return shell.Maybe
	case slices.Contains([]string{"", "False", "false", "undefined", `""`, "''"}, result):
		return shell.No
	default:
		return p.holds(strings.TrimPrefix(result, "bool"), 0)
	}
}
