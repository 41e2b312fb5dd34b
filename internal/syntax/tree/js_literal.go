package tree

import (
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/tdewolff/parse/v2/js"
)

func (c *cursor) atString() bool { return c.peek(0).kind == js.StringToken }

func (c *cursor) atTemplate() bool {
	return c.peek(0).kind == js.TemplateToken || c.peek(0).kind == js.TemplateStartToken
}

// literal reads a literal, or steps over one token and gives an unknown value.
func (f *frame) literal() *value {
	switch {
	case f.is("{"):
		return f.object()
	case f.is("["):
		return f.items()
	case f.atTemplate():
		plain := f.peek(0).kind == js.TemplateToken
		v := f.template(unescape)
		v.literal = plain && v.kind == String
		return v
	}
	switch t := f.skip(); {
	case t.kind == js.StringToken:
		f.spend(len(t.text) / scanPerStep)
		return &value{kind: String, text: unescape(t.text[1:max(1, len(t.text)-1)]), literal: true}
	case js.IsNumeric(t.kind):
		return &value{kind: Number, text: t.text}
	case t.kind == js.RegExpToken:
		closing := strings.LastIndexByte(t.text, '/')
		return &value{kind: Regexp, text: t.text[1:max(1, closing)], flags: t.text[closing+1:]}
	case t.text == "true" || t.text == "false":
		return &value{kind: Bool, text: t.text}
	case t.text == "null" || t.text == "undefined":
		return &value{kind: Null}
	}
	return &value{}
}

// items reads a list, or the arguments of a call.
func (f *frame) items() *value {
	list := &value{kind: List}
	f.within(func() {
		for !f.done() {
			start := f.at
			switch {
			case f.accept(","):
				list.entries = append(list.entries, f.entry("", &value{kind: Null}, start))
				continue
			case f.accept("..."):
				f.spread(list, f.entry("", f.expression(), start))
			default:
				list.entries = append(list.entries, f.entry("", f.expression(), start))
			}
			f.endItem(list)
		}
	})
	return list
}

func (f *frame) object() *value {
	object := &value{kind: Object}
	f.within(func() {
		for !f.done() && f.spend(1) {
			f.property(object)
			f.endItem(object)
		}
	})
	return object
}

// endItem reads the comma after an item. Anything else means that the item was not understood.
func (f *frame) endItem(collection *value) {
	if f.done() || f.accept(",") {
		return
	}
	if next := f.peek(0); (f.atString() || next.isName() && f.peek(1).text == ":") && f.tokens[f.at-1].endsValue() {
		f.fail("a comma is missing before " + next.text)
	}
	collection.open = true
	if last := len(collection.entries) - 1; last >= 0 {
		collection.entries[last].value = &value{}
	}
	for !f.done() && !f.accept(",") {
		f.skip()
	}
}

func (f *frame) property(object *value) {
	start := f.at
	if f.accept("...") {
		f.spread(object, f.entry("", f.expression(), start))
		return
	}
	if next := f.peek(1); next.isName() || next.text == "[" || next.text == "*" {
		f.accept("async", "get", "set")
	}
	f.accept("*")
	key := f.propertyName()
	var v *value
	switch {
	case f.accept(":"):
		v = f.expression()
	case f.is("(", "<"):
		v = f.functionAfterKeyword()
	default:
		v = f.scope.lookup(key.text)
	}
	if key.scalar() {
		object.entries = append(object.entries, f.entry(key.text, v, start))
	} else {
		// A computed key hardly ever repeats one that is written out beside it.
		object.open = true
	}
}

func (f *frame) propertyName() *value {
	switch {
	case f.is("["):
		return f.bracketed()
	case f.peek(0).isName():
		return stringValue(f.skip().text)
	}
	return f.literal()
}

func (f *frame) template(decode func(string) string) *value {
	parts := listValue()
	add := func(v *value) { parts.entries = append(parts.entries, entry{value: v}) }
	for {
		t := f.tokens[f.at]
		if t.closer == f.at {
			f.at++
			add(stringValue(decode(strings.TrimSuffix(t.text[1:], "`"))))
			break
		}
		add(stringValue(decode(strings.TrimSuffix(t.text[1:], "${"))))
		add(f.bracketed())
		f.at = t.closer
	}
	if texts, ok := parts.texts(); ok {
		return f.join(texts, "")
	}
	return &value{}
}

func (f *frame) taggedTemplate(tag *value) *value {
	if raw := f.template(strings.Clone); tag.member == "String.raw" {
		return raw
	}
	return &value{}
}

// unescape decodes the inside of a string literal.
func unescape(text string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var units []uint16
	for text != "" {
		r, width := utf8.DecodeRuneInString(text)
		if r == '\\' && len(text) > 1 {
			r, width = decodeEscape(text)
		}
		text = text[width:]
		switch {
		case utf16.IsSurrogate(r):
			units = append(units, uint16(r))
		case r >= 0:
			units = utf16.AppendRune(units, r)
		}
	}
	return string(utf16.Decode(units))
}

// decodeEscape returns -1 for an escaped line break, which stands for nothing.
func decodeEscape(escape string) (r rune, width int) {
	if i := strings.IndexByte("0btnvfr", escape[1]); i >= 0 {
		return rune("\x00\b\t\n\v\f\r"[i]), 2
	}
	var digits string
	switch {
	case escape[1] == '\n':
		return -1, 2
	case escape[1] == 'x':
		width = min(len(`\x00`), len(escape))
		digits = escape[2:width]
	case strings.HasPrefix(escape, `\u{`):
		digits, _, _ = strings.Cut(escape[3:min(len(`\u{000000}`), len(escape))], "}")
		width = min(len(digits)+len(`\u{}`), len(escape))
	case escape[1] == 'u':
		width = min(len(`\u0000`), len(escape))
		digits = escape[2:width]
	}
	if code, err := strconv.ParseUint(digits, 16, 21); err == nil {
		return rune(code), width
	}
	r, width = utf8.DecodeRuneInString(escape[1:])
	return r, width + 1
}
