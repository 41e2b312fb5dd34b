package shell

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"twins/internal/syntax/regex"
)

// testExpr evaluates [[ ]].
func (sh *shell) testExpr(expr syntax.TestExpr) Status {
	switch expr := expr.(type) {
	case *syntax.Word:
		return sh.unaryTest("-n", sh.literal(expr))
	case *syntax.ParenTest:
		return sh.testExpr(expr.X)
	case *syntax.UnaryTest:
		if chain, ok := expr.X.(*syntax.BinaryTest); ok && isChain(chain) {
			return sh.testChain(expr)
		}
		if expr.Op == syntax.TsNot {
			return sh.testExpr(expr.X).not()
		}
		if word, ok := expr.X.(*syntax.Word); ok {
			return sh.unaryTest(expr.Op.String(), sh.literal(word))
		}
	case *syntax.BinaryTest:
		if isChain(expr) {
			return sh.testChain(expr)
		}
		x, okX := expr.X.(*syntax.Word)
		y, okY := expr.Y.(*syntax.Word)
		if okX && okY {
			return sh.binaryExpr(expr.Op, x, y)
		}
	}
	return Unknown
}

func isChain(expr *syntax.BinaryTest) bool {
	return expr.Op == syntax.AndTest || expr.Op == syntax.OrTest
}

// testChain evaluates a run of !, && and ||. They bind in that order, which the syntax tree does not show.
func (sh *shell) testChain(expr syntax.TestExpr) Status {
	some, all, negated := Status(1), Status(0), false
	var visit func(syntax.TestExpr)
	visit = func(expr syntax.TestExpr) {
		if not, ok := expr.(*syntax.UnaryTest); ok && not.Op == syntax.TsNot {
			negated = !negated
			visit(not.X)
			return
		}
		if chain, ok := expr.(*syntax.BinaryTest); ok && isChain(chain) {
			if visit(chain.X); chain.Op == syntax.OrTest {
				some, all = either(some, all), 0
			}
			visit(chain.Y)
			return
		}
		if some != 0 && all.OK() != No {
			status := sh.testExpr(expr)
			if negated {
				status = status.not()
			}
			all = both(all, status)
		}
		negated = false
	}
	visit(expr)
	return either(some, all)
}

func both(a, b Status) Status {
	switch {
	case a.OK() == No:
		return a
	case a == 0 || b.OK() == No:
		return b
	}
	return Unknown
}

func either(a, b Status) Status { return both(a.not(), b.not()).not() }

func (sh *shell) binaryExpr(op syntax.BinTestOperator, x, y *syntax.Word) Status {
	left := sh.literal(x)
	switch op {
	case syntax.TsReMatch:
		return sh.matchRegexp(left, sh.regexpOf(y))
	case syntax.TsMatch, syntax.TsMatchShort:
		return sh.matchCase(sh.quotedWith(y, quoteGlob), left).status()
	case syntax.TsNoMatch:
		return sh.matchCase(sh.quotedWith(y, quoteGlob), left).status().not()
	default:
	}
	right := sh.literal(y)
	if comparison(op.String()) != "" && left != nonZero {
		left, right = sh.arithText(left).String(), sh.arithText(right).String()
	}
	return sh.binaryTest(left, op.String(), right)
}

// regexpOf expands the right side of =~. Quoted text is literal, which inside brackets it is anyway.
func (sh *shell) regexpOf(word *syntax.Word) string {
	var b strings.Builder
	depth := 0
	for _, p := range sh.pieces(word.Parts, unquoted) {
		if !p.quoted {
			depth = max(0, depth+strings.Count(p.text, "[")-strings.Count(p.text, "]"))
		} else if depth == 0 {
			p.text = regex.Quote(regex.Bash, p.text)
		}
		b.WriteString(p.text)
	}
	return b.String()
}

func (sh *shell) matchRegexp(subject, pattern string) Status {
	check := Check{Kind: Regexp, Subject: Text(subject), Pattern: Text(pattern), Dialect: regex.Bash}
	if sh.options.nocasematch {
		check.Flags = regex.IgnoreCase
	}
	groups, status := sh.findGroups(check)
	check.Matched = status.OK()
	sh.check(check)
	sh.store("BASH_REMATCH", groups)
	return status
}

func (sh *shell) findGroups(check Check) (variable, Status) {
	subject := string(check.Subject)
	if !check.Pattern.Known() || !known(subject) {
		return unknownVariable(), Unknown
	}
	re, err := sh.compile(check.Dialect, string(check.Pattern), check.Flags, subject)
	if errors.Is(err, regex.ErrInvalid) {
		return variable{}, 2
	} else if err != nil {
		return unknownVariable(), Unknown
	}
	matches, err := sh.find(re, subject, 1)
	if err != nil {
		giveUp("a match is unknown: " + err.Error())
	} else if len(matches) == 0 {
		return variable{}, 1
	}
	var groups variable
	for i := range len(matches[0]) / 2 {
		groups.items = append(groups.items, group(subject, matches[0], i))
	}
	return groups, 0
}

// compile returns a pattern, and pays for matching it against text.
func (sh *shell) compile(dialect regex.Dialect, pattern string, flags regex.Flags, text string) (*regex.Pattern, error) {
	sh.spend(len(pattern)*4 + len(text)*(1+len(pattern)/16))
	return sh.pattern(dialect, pattern, flags)
}

func group(text string, match []int, n int) string {
	if 2*n >= len(match) || match[2*n] < 0 {
		return ""
	}
	return text[match[2*n]:match[2*n+1]]
}

func (sh *shell) bracket(args []string) Status {
	if len(args) == 0 || args[len(args)-1] != "]" {
		return sh.fail(2)
	}
	return sh.testWords(args[:len(args)-1])
}

// testWords models test.
func (sh *shell) testWords(args []string) Status {
	sh.spend(len(args) * 8)
	switch n := len(args); {
	case n == 0:
		return 1
	case n == 1:
		return sh.unaryTest("-n", args[0])
	case n == 3 && isBinaryTest(args[1]):
		return sh.binaryTest(args[0], args[1], args[2])
	case n > 2 && slices.Contains(args, "("):
		return Unknown
	case n > 2 && slices.Contains(args[1:n-1], "-o"):
		i := 1 + slices.Index(args[1:], "-o")
		return either(sh.testWords(args[:i]), sh.testWords(args[i+1:]))
	case n > 2 && slices.Contains(args[1:n-1], "-a"):
		i := 1 + slices.Index(args[1:], "-a")
		return both(sh.testWords(args[:i]), sh.testWords(args[i+1:]))
	case args[0] == "!":
		if status := sh.testWords(args[1:]); status != 2 {
			return status.not()
		}
		return 2
	case !allKnown(args[:n-1]):
		return Unknown
	case n == 2 && len(args[0]) == 2 && args[0][0] == '-':
		return sh.unaryTest(args[0], args[1])
	}
	return sh.fail(2)
}

func isBinaryTest(op string) bool {
	return comparison(op) != "" || slices.Contains([]string{"=", "==", "!=", "<", ">", "-nt", "-ot", "-ef"}, op)
}

// comparison returns the arithmetic operator for "-lt" and its kin.
func comparison(op string) string {
	if i := slices.Index([]string{"-eq", "-ne", "-lt", "-le", "-gt", "-ge"}, op); i >= 0 {
		return []string{"==", "!=", "<", "<=", ">", ">="}[i]
	}
	return ""
}

func (sh *shell) binaryTest(left, op, right string) Status {
	switch {
	case left == nonZero && right == "0" && slices.Contains([]string{"-eq", "=", "=="}, op):
		return 1
	case left == nonZero && right == "0" && slices.Contains([]string{"-ne", "-gt", "!="}, op):
		return 0
	case op == "=" || op == "==" || op == "!=":
		equal := sh.globMatch(quoteGlob(right), left)
		sh.check(Check{Kind: Equal, Subject: Text(left), Pattern: Text(right), Matched: equal})
		if op == "!=" {
			return equal.status().not()
		}
		return equal.status()
	case comparison(op) == "":
		return Unknown
	}
	x, errX := strconv.ParseInt(strings.TrimSpace(left), 10, 64)
	y, errY := strconv.ParseInt(strings.TrimSpace(right), 10, 64)
	if (errX != nil && known(left)) || (errY != nil && known(right)) {
		return sh.fail(2)
	}
	return sh.compare(comparison(op), number{x, errX == nil}, number{y, errY == nil}).status()
}

func (sh *shell) unaryTest(op, operand string) Status {
	switch op {
	case "-n":
		if operand != "" && operand != nonZero && strings.Trim(operand, Hole) == "" {
			return Unknown
		}
		return statusOf(operand != "")
	case "-z":
		return sh.unaryTest("-n", operand).not()
	case "-v":
		if v := sh.lookup(operand); !v.vague {
			return statusOf(len(v.items) > 0)
		}
	case "-t":
		return 1 // Hooks are not run on a terminal.
	case "-e", "-a", "-f", "-d", "-r", "-w", "-x", "-s", "-L", "-h":
		return sh.fileTest(op, operand)
	}
	return Unknown
}

func (sh *shell) fileTest(op, name string) Status {
	if name == "" {
		return 1
	}
	abs := sh.locate(name, Tested)
	info := sh.stat(abs)
	if base, system := strings.CutPrefix(abs, "/usr/bin/"); system && sh.installed(base) == Yes {
		info = FileInfo{Yes, No, Yes}
	}
	if !sh.settle("exists "+abs, info.Exists) {
		return 1
	}
	switch op {
	case "-f":
		return statusOf(!sh.settle("folder "+abs, info.Dir))
	case "-d":
		return statusOf(sh.settle("folder "+abs, info.Dir))
	case "-x":
		return statusOf(sh.settle("executable "+abs, info.Executable))
	case "-s":
		text, _ := sh.content(abs)
		return either(info.Dir.status(), sh.unaryTest("-n", text))
	case "-L", "-h":
		return Unknown
	}
	return 0
}
