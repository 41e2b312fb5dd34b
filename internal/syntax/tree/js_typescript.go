package tree

import (
	"strconv"
	"strings"
)

// skipAnnotation steps over "?: Type" and its shorter forms.
func (c *cursor) skipAnnotation() {
	c.accept("?", "!")
	if c.accept(":") {
		c.skipType()
	}
}

// maxTypeOperands bounds the look-ahead over one type. What is left of a longer union reads as an idle expression.
const maxTypeOperands = 256

func (c *cursor) skipType() {
	branches := 0
	for range maxTypeOperands {
		for c.accept("|", "&", "-", "typeof", "keyof", "readonly", "unique", "new", "infer", "asserts") {
			continue
		}
		c.skipTypeArguments()
		first := c.skip()
		if first.text == "(" && c.accept("=>") {
			continue
		}
		if first.text == "import" {
			c.skip()
		}
		c.skipTypeSuffixes()
		switch {
		case c.accept("extends"):
			branches += 2
		case branches > 0 && c.accept("?", ":"):
			branches--
		case !c.accept("|", "&", "is"):
			return
		}
	}
}

func (c *cursor) skipTypeSuffixes() {
	for {
		switch {
		case c.accept("."), c.is("[") && !c.peek(0).startLine:
			c.skip()
		case !c.skipTypeArguments():
			return
		}
	}
}

// maxTypeArguments bounds, in tokens, the search for the ">" that tells type arguments from a comparison.
const maxTypeArguments = 64

// skipTypeArguments steps over "<A, B<C>>", if that comes next.
func (c *cursor) skipTypeArguments() bool {
	if !c.is("<") {
		return false
	}
	ahead, depth := *c, 0
	for range maxTypeArguments {
		if ahead.done() || ahead.is(";", "&&", "||") {
			break
		}
		switch text := ahead.skip().text; text {
		case "<":
			depth++
		case ">", ">>", ">>>":
			if depth -= len(text); depth <= 0 {
				*c = ahead
				return true
			}
		}
	}
	return false
}

// skipTypeDeclaration steps over a statement that has no effect at run time, or a class, if one comes next.
func (c *cursor) skipTypeDeclaration() bool {
	if !c.peek(1).isName() || c.peek(1).startLine {
		return false
	}
	switch {
	case c.accept("type"):
		c.skip()
		c.skipTypeArguments()
		c.accept("=")
		c.skipType()
	case c.accept("interface", "namespace", "class", "abstract"):
		for !c.done() && c.skip().text != "{" {
			c.skipTypeArguments()
		}
	case c.accept("declare"):
		c.skipItem()
	default:
		return false
	}
	return true
}

func (f *frame) enum() {
	name := f.skip().text
	enum := &value{kind: Object}
	next := 0
	f.within(func() {
		for !f.done() {
			start := f.at
			key := strings.Trim(f.skip().text, `"'`)
			member := &value{kind: Number, text: strconv.Itoa(next)}
			if f.accept("=") {
				member = f.expression()
			}
			number, _ := strconv.Atoi(member.text)
			next = number + 1
			enum.entries = append(enum.entries, f.entry(key, member, start))
			f.accept(",")
		}
	})
	f.declare(name, enum)
}

// libraryConstant gives the members of the enums that configs import from their tools.
func libraryConstant(member string) (*value, bool) {
	_, name, ok := strings.Cut(member, "RuleConfigSeverity.")
	for level, known := range []string{"Disabled", "Warning", "Error"} {
		if ok && name == known {
			return &value{kind: Number, text: strconv.Itoa(level)}, true
		}
	}
	return nil, false
}
