package shell

import (
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A number is the value of an arithmetic expression. The zero value is unknown.
type number struct {
	value int64
	known bool
}

// someFailure is the number for [nonZero].
var someFailure = number{value: 1}

func (n number) String() string {
	if !n.known {
		return Hole
	}
	return strconv.FormatInt(n.value, 10)
}

func (n number) status() Status {
	if !n.known && n != someFailure {
		return Unknown
	}
	return statusOf(n.value != 0)
}

func truth(b bool) number { return number{int64(1 - statusOf(b)), true} }

func (sh *shell) arith(expr syntax.ArithmExpr) number {
	sh.spend(0)
	switch expr := expr.(type) {
	case nil:
		return number{0, true}
	case *syntax.Word:
		return sh.arithText(sh.literal(expr))
	case *syntax.ParenArithm:
		return sh.arith(expr.X)
	case *syntax.UnaryArithm:
		return sh.unaryArith(expr)
	case *syntax.BinaryArithm:
		return sh.binaryArith(expr)
	}
	return number{}
}

// arithText evaluates a number, a name or an expression that is held in a string.
func (sh *shell) arithText(text string) number {
	defer sh.descend()()
	text = strings.TrimSpace(text)
	switch {
	case text == "":
		return number{0, true}
	case text == nonZero:
		return someFailure
	case !known(text):
		return number{}
	case syntax.ValidName(text):
		if sh.options.nounset && len(sh.lookup(text).items) == 0 && !sh.listing {
			sh.fatal()
		}
		return sh.arithText(sh.value(text))
	}
	if n, err := strconv.ParseInt(text, 0, 64); err == nil {
		return number{n, true}
	}
	if digits, decimal := strings.CutPrefix(text, "10#"); decimal {
		n, err := strconv.ParseInt(digits, 10, 64)
		return number{n, err == nil}
	}
	sh.spend(len(text) * bytesAFuel)
	expr, err := syntax.NewParser().Arithmetic(strings.NewReader(text))
	if _, isWord := expr.(*syntax.Word); err != nil || isWord || expr == nil || int(expr.End().Offset()) < len(text) {
		giveUp("does arithmetic on something that is no number")
	}
	return sh.arith(expr)
}

// arithName returns the variable that an operand names.
func arithName(expr syntax.ArithmExpr) string {
	word, ok := expr.(*syntax.Word)
	if !ok || len(word.Parts) == 0 {
		return ""
	}
	if element, ok := word.Parts[0].(*syntax.ParamExp); ok && element.Param != nil {
		return element.Param.Value
	}
	return word.Lit()
}

func (sh *shell) setNumber(target syntax.ArithmExpr, n number) number {
	if word, ok := target.(*syntax.Word); ok && word.Lit() != "" {
		sh.set(word.Lit(), n.String())
	} else {
		sh.store(arithName(target), unknownVariable())
	}
	return n
}

func (sh *shell) unaryArith(expr *syntax.UnaryArithm) number {
	x := sh.arith(expr.X)
	switch expr.Op {
	case syntax.Inc, syntax.Dec:
		next := sh.setNumber(expr.X, calculate(expr.Op.String()[:1], x, number{1, true}))
		if !expr.Post {
			return next
		}
	case syntax.Not:
		x.value = truth(x.value == 0).value
	case syntax.BitNegation:
		x.value = ^x.value
	case syntax.Minus:
		x.value = -x.value
	default:
	}
	if !x.known {
		return number{}
	}
	return x
}

// assignedOperator returns "+" for "+=", and false for an operator that assigns nothing.
func assignedOperator(op syntax.BinAritOperator) (string, bool) {
	plain, assigns := strings.CutSuffix(op.String(), "=")
	return plain, assigns && op != syntax.Eql && op != syntax.Neq && op != syntax.Leq && op != syntax.Geq
}

func (sh *shell) binaryArith(expr *syntax.BinaryArithm) number {
	if expr.Op == syntax.Assgn {
		return sh.setNumber(expr.X, sh.arith(expr.Y))
	}
	x := sh.arith(expr.X)
	holds := func() bool { return sh.settle(Hole, x.status().OK()) }
	switch expr.Op {
	case syntax.TernQuest:
		arms, ok := expr.Y.(*syntax.BinaryArithm)
		if !ok {
			return number{}
		}
		if holds() {
			return sh.arith(arms.X)
		}
		return sh.arith(arms.Y)
	case syntax.AndArit, syntax.OrArit:
		if first := holds(); first == (expr.Op == syntax.OrArit) {
			return truth(first)
		}
		return calculate("!=", sh.arith(expr.Y), number{0, true})
	case syntax.Gtr, syntax.Geq, syntax.Lss, syntax.Leq, syntax.Eql, syntax.Neq:
		return sh.compare(expr.Op.String(), x, sh.arith(expr.Y))
	default:
	}
	if op, assigns := assignedOperator(expr.Op); assigns {
		return sh.setNumber(expr.X, calculate(op, x, sh.arith(expr.Y)))
	}
	return calculate(expr.Op.String(), x, sh.arith(expr.Y))
}

func (sh *shell) compare(op string, x, y number) number {
	if x == someFailure && y == (number{0, true}) {
		x.known = true
	}
	result := calculate(op, x, y)
	sh.check(Check{Kind: Compare, Subject: Text(x.String()), Pattern: Text(y.String()), Matched: result.status().OK()})
	return result
}

func calculate(op string, x, y number) number {
	if !x.known || !y.known {
		return number{}
	}
	a, b := x.value, y.value
	if (op == "/" || op == "%") && b == 0 {
		giveUp("divides by zero")
	}
	switch op {
	case "+":
		return number{a + b, true}
	case "-":
		return number{a - b, true}
	case "*":
		return number{a * b, true}
	case "/":
		return number{a / b, true}
	case "%":
		return number{a % b, true}
	case "&":
		return number{a & b, true}
	case "|":
		return number{a | b, true}
	case ",":
		return y
	case "==", "!=":
		return truth((a == b) == (op == "=="))
	case "<", ">=":
		return truth((a < b) == (op == "<"))
	case ">", "<=":
		return truth((a > b) == (op == ">"))
	}
	return number{}
}
