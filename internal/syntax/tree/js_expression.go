package tree

import (
	"strconv"
	"strings"

	"github.com/tdewolff/parse/v2/js"
)

// A reference is a variable, or a member of its owner.
type reference struct {
	owner *value
	// key is nil where no reference was read.
	key *value
}

func (f *frame) expression() *value {
	defer f.ascend()
	if !f.descend() {
		f.at = f.end
		return &value{}
	}
	if fn := f.arrowFunction(); fn != nil {
		return fn
	}
	start := f.at
	v := f.binary(0)
	switch target := f.target; {
	case f.accept("?"):
		return f.conditional(v)
	case f.accept("="):
		v = f.expression()
		f.assign(target, f.entry("", v, start))
	case f.accept("+=", "-=", "*=", "/=", "%=", "|=", "&=", "||=", "&&=", "??="):
		f.perhaps(func() { f.expression() })
		v = &value{}
		f.assign(target, f.entry("", v, start))
	}
	return v
}

func (f *frame) assign(target reference, assigned entry) {
	if f.uncertain > 0 {
		assigned.value = &value{}
	}
	switch owner, key := target.owner, target.key; {
	case key == nil:
	case owner == nil:
		if home := f.scope.owner(key.text); home != nil {
			home.names[key.text] = assigned.value
		}
	case !f.spend(len(owner.entries)):
	case owner.kind != Object:
		owner.forget()
	case !key.scalar():
		owner.blur()
	default:
		assigned.key = key.text
		owner.remove(key.text)
		owner.entries = append(owner.entries, assigned)
	}
}

func (f *frame) conditional(condition *value) *value {
	var yes, no *value
	f.perhaps(func() {
		yes = f.expression()
		f.accept(":")
		no = f.expression()
	})
	return choose(condition, yes, no)
}

func choose(condition, yes, no *value) *value {
	switch truth, known := condition.truth(); {
	case !known:
		return &value{}
	case truth:
		return yes
	}
	return no
}

// precedence is 0 for anything that is no binary operator.
func precedence(operator string) int {
	switch operator {
	case "??", "||":
		return 1
	case "&&":
		return 2
	case "|", "^", "&":
		return 3
	case "==", "!=", "===", "!==":
		return 4
	case "<", ">", "<=", ">=", "in", "instanceof", "<<", ">>", ">>>":
		return 5
	case "+", "-":
		return 6
	case "*", "/", "%", "**":
		return 7
	}
	return 0
}

func (f *frame) binary(above int) *value {
	left := f.unary()
	for {
		if !f.peek(0).startLine && f.accept("as", "satisfies") {
			f.skipType()
			continue
		}
		operator := f.peek(0).text
		if precedence(operator) <= above {
			return left
		}
		f.at++
		var right *value
		f.perhaps(func() { right = f.binary(precedence(operator)) })
		left, f.target = f.operate(operator, left, right), reference{}
	}
}

func (r *run) operate(operator string, left, right *value) *value {
	switch {
	case operator == "&&":
		return choose(left, right, left)
	case operator == "||":
		return choose(left, left, right)
	case operator == "??" && left.kind == Null:
		return right
	case operator == "??" && left.kind != Unknown:
		return left
	case !left.scalar() || !right.scalar():
	case precedence(operator) == precedence("==") && left.kind == right.kind:
		return boolValue((left.text == right.text) == (operator[0] == '='))
	case operator == "+" && (left.kind == String || right.kind == String):
		return r.join([]string{left.text, right.text}, "")
	case left.kind == Number && right.kind == Number:
		return arithmetic(operator, left.text, right.text)
	}
	return &value{}
}

func arithmetic(operator, left, right string) *value {
	a, errA := strconv.ParseInt(left, 10, 32)
	b, errB := strconv.ParseInt(right, 10, 32)
	switch {
	case errA != nil || errB != nil:
		return &value{}
	case operator == "+":
		a += b
	case operator == "-":
		a -= b
	case operator == "*":
		a *= b
	default:
		return &value{}
	}
	return &value{kind: Number, text: strconv.FormatInt(a, 10)}
}

func (r *run) join(texts []string, separator string) *value {
	size := len(texts) * len(separator)
	for _, text := range texts {
		size += len(text)
	}
	if !r.spend(size / scanPerStep) {
		return &value{}
	}
	return stringValue(strings.Join(texts, separator))
}

func (f *frame) unary() *value {
	defer f.ascend()
	if !f.descend() {
		f.at = f.end
		return &value{}
	}
	start, operator := f.at, f.peek(0).text
	if f.skipTypeArguments() {
		return f.unary()
	}
	if !f.accept("await", "new", "!", "-", "+", "~", "typeof", "void", "yield", "delete", "++", "--") {
		return f.postfix()
	}
	operand := f.unary()
	switch operator {
	case "await", "new":
		return operand
	case "!":
		return choose(operand, boolValue(false), boolValue(true))
	case "-", "+":
		if operand.kind == Number && operand.text[0] != '-' {
			return &value{kind: Number, text: strings.TrimPrefix(operator, "+") + operand.text, written: f.since(start)}
		}
	case "delete", "++", "--":
		f.assign(f.target, f.entry("", &value{}, start))
	}
	return &value{}
}

func (f *frame) postfix() *value {
	start := f.at
	v, target := f.primary()
	for f.spend(1 + len(v.entries)/scanPerStep) {
		f.skipCallTypeArguments()
		optional := f.accept("?.")
		switch {
		case f.is("("):
			v, target = f.apply(v, target, f.items()), reference{}
			if v.written.module == nil {
				v.written = f.since(start)
			}
		case f.is("["):
			target = reference{v, f.bracketed()}
			v = member(target)
		case optional || f.accept("."):
			target = reference{v, stringValue(f.skip().text)}
			v = member(target)
		case f.atTemplate():
			v, target = f.taggedTemplate(v), reference{}
		case !f.peek(0).startLine && f.accept("++", "--"):
			v = &value{}
			f.assign(target, f.entry("", v, start))
		case f.peek(0).startLine || !f.accept("!"):
			f.target = target
			return v
		}
	}
	return &value{}
}

func (f *frame) skipCallTypeArguments() {
	if ahead := f.cursor; ahead.skipTypeArguments() && ahead.is("(") {
		f.cursor = ahead
	}
}

func member(of reference) *value {
	if !of.key.scalar() {
		return &value{}
	}
	return of.owner.get(of.key.text)
}

// bracketed evaluates the expression in the next pair of brackets.
func (f *frame) bracketed() *value {
	v := &value{}
	f.within(func() {
		for !f.done() {
			v = f.expression()
			if !f.done() && !f.accept(",") {
				v, f.at = &value{}, f.end
			}
		}
	})
	return v
}

func (f *frame) primary() (*value, reference) {
	start, next := f.at, f.peek(0)
	switch {
	case f.is("("):
		return f.bracketed(), reference{}
	case f.is("function"), f.is("async") && f.peek(1).text == "function":
		f.accept("async")
		f.at++
		return f.functionAfterKeyword(), reference{}
	case js.IsIdentifier(next.kind) && next.text != "undefined", f.is("import"):
		f.at++
		return f.scope.lookup(next.text), reference{key: stringValue(next.text)}
	}
	v := f.literal()
	v.written = f.since(start)
	return v, reference{}
}
