package guards

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"twins/intent"
	"twins/internal/syntax/shell"
)

// An ending is a statement that ends the guard, with the statements around it.
type ending struct {
	verdict intent.Verdict
	around  []*statement
}

// endings lists the ways out of the guard's main part. It returns nil where a refusal is out of sight.
func (o *outline) endings() []ending {
	var endings []ending
	var refusers []string
	for _, s := range o.statements {
		around := s.ancestors()
		helper := ""
		if len(around) > 0 && around[0].functionName() != "main" {
			helper = around[0].functionName()
		}
		refuses := forms().refusal.MatchString(s.text) ||
			slices.ContainsFunc(refusers, func(name string) bool { return strings.HasPrefix(strings.TrimPrefix(s.text, "return "), name+"(") })
		asks := forms().question.MatchString(s.text)
		switch {
		case s.handlesError() && refuses && helper == "":
			// Some commands are refused if a check of something else fails. Bad input is no such case.
			outer := around[:slices.IndexFunc(around, (*statement).catches)]
			if slices.ContainsFunc(outer, func(s *statement) bool {
				return strings.HasPrefix(s.text, "if ") && !forms().neutral.MatchString(s.text)
			}) {
				endings = append(endings, ending{intent.Unknown, outer})
			}
		case s.handlesError():
		case helper != "" && refuses && len(around) == 1:
			refusers = append(refusers, helper)
		case helper != "" && (refuses || asks || strings.Contains(s.text, "exit(") && len(around) > 1):
			return nil
		case helper != "":
		case refuses:
			endings = append(endings, ending{intent.Refuse, around})
		case asks, strings.HasPrefix(s.text, "continue"), strings.HasPrefix(s.text, "break"):
			endings = append(endings, ending{intent.Unknown, around})
		case strings.Contains(s.text, "main()"):
		case forms().leave.MatchString(s.text), strings.HasPrefix(s.text, "allow("):
			endings = append(endings, ending{intent.Pass, around})
		}
	}
	if !slices.ContainsFunc(endings, func(e ending) bool { return e.verdict == intent.Refuse }) {
		return nil
	}
	return endings
}

// rule walks through the endings in order, up to the first that is or may be reached.
func (o *outline) rule(line string) ruling {
	if o.ways == nil {
		return ruling{}
	}
	for _, e := range o.ways {
		switch p := (probe{outline: o, line: line}); p.reaches(e.around) {
		case shell.Maybe:
			return ruling{}
		case shell.Yes:
			if p.matched == nil && e.verdict == intent.Refuse {
				return ruling{}
			} else if p.matched == nil || p.negated {
				return ruling{verdict: e.verdict}
			}
			return ruling{e.verdict, o.file.Place(p.matched.span)}
		case shell.No:
		}
	}
	return ruling{verdict: intent.Pass}
}

// A probe evaluates conditions for one command line.
type probe struct {
	*outline
	line string
	// scope is the body of the helper function that is being followed, and parameter its name for the line.
	scope     []*statement
	parameter string
	// bound holds the values of loop variables.
	bound map[string]string
	// matched is the last statement that tested the line, and negated tells whether some test was for an absence.
	matched *statement
	negated bool
	tested  bool
}

var conditions = sync.OnceValue(func() (c struct{ loop, search, method, member, tool, escape, subject *regexp.Regexp }) {
	c.loop = regexp.MustCompile(`^for \(?(?:const |let )?[(\[{]?([\w, ]+?)[)\]}]? (?:in|of) (\w+)(?::|\) \{)$`)
	c.search = regexp.MustCompile(`(?s)^re\.(search|match|compile)\((.*)\)$`)
	c.method = regexp.MustCompile(`(?s)^(.+)\.(test|search|match|includes|startswith|startsWith)\((.*)\)$`)
	c.member = regexp.MustCompile(`^(["'].*["']|\w+) (not )?in (\w+)$`)
	c.tool = regexp.MustCompile(`^[\w.?\[\]"'(), ]*tool_?[nN]ame[\]"'), ]* (!=|==)=? ["']Bash["']$`)
	c.escape = regexp.MustCompile(`^(?:os\.environ\.get\(["']|os\.getenv\(["']|process\.env\.)\w*(?:SKIP|DISABLE|BYPASS)\w*(?:["']\))?(?: ===? ["']\w+["'])?$`)
	c.subject = regexp.MustCompile(`^[\w.?()\[\]{}"', |]*(?:\.command|["']command["'](?:, ["']{2})?[)\]])(?: (?:or|\|\||\?\?) ["']{2})?\)?(?:\.(?:strip|trim)\(\))?$`)
	return c
})

// reaches tells whether all the conditions around a statement hold.
func (p *probe) reaches(around []*statement) shell.Answer {
	if len(around) == 0 {
		return shell.Yes
	}
	s, answer := around[0], shell.Maybe
	if loop := conditions().loop.FindStringSubmatch(s.text); loop != nil {
		return p.loop(loop[1], loop[2], around[1:])
	}
	if s.functionName() == "main" || forms().neutral.MatchString(s.text) {
		answer = shell.Yes
	} else if condition, ok := strings.CutPrefix(s.text, "if "); ok {
		p.tested = false
		if answer = p.holds(strings.TrimRight(condition, ":{ "), 0); p.tested {
			p.matched = s
		}
	}
	if answer == shell.No {
		return answer
	}
	return both(answer, p.reaches(around[1:]))
}

// loop tries each row of a table, whose rows are values, tuples or objects.
func (p *probe) loop(variables, table string, inner []*statement) shell.Answer {
	rows, ok := p.definition(table)
	if !ok || p.bound != nil || len(rows) < 2 || strings.IndexAny(rows, "[(") != 0 || len(p.cut(rows, " ")) > 1 {
		return shell.Maybe
	}
	names := p.cut(variables, ",")
	answer := shell.No
	for _, row := range p.cut(rows[1:len(rows)-1], ",") {
		if len(row) < 2 {
			continue
		}
		p.bound = map[string]string{names[0]: row}
		for i, cell := range p.cut(row[1:len(row)-1], ",") {
			if key, value, keyed := strings.Cut(cell, ": "); keyed && row[0] == '{' {
				p.bound[key], p.bound[names[0]+"."+key] = value, value
			} else if i < len(names) && len(names) > 1 {
				p.bound[names[i]] = cell
			}
		}
		if answer = not(both(not(answer), not(p.reaches(inner)))); answer == shell.Yes {
			break
		}
	}
	return answer
}
