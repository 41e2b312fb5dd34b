package tree

import (
	"slices"
	"strconv"
	"strings"

	"twins/intent"
	"twins/internal/support/xslices"
)

// A value is a JavaScript value while a module is evaluated. Unlike a node it has an identity, so
// that a change through one name shows through every other. The zero value is unknown.
type value struct {
	kind        Kind
	text, flags string
	entries     []entry
	open        bool
	// literal marks a string that is written out between quotes.
	literal bool
	written origin

	// What is known of an unknown value.
	module, member string
	args           []entry
	function       *function
}

// An origin is a range of one module's text. The zero origin is nowhere.
type origin struct {
	module *module
	span   intent.Span
}

// An entry is an object's member, a list's item or a call's argument.
type entry struct {
	key       string
	value     *value
	statement origin
	merged    bool
}

func stringValue(text string) *value { return &value{kind: String, text: text} }

func boolValue(truth bool) *value { return &value{kind: Bool, text: strconv.FormatBool(truth)} }

func listValue(items ...*value) *value {
	list := &value{kind: List}
	for _, item := range items {
		list.entries = append(list.entries, entry{value: item, statement: item.written})
	}
	return list
}

func (v *value) scalar() bool { return v.kind == String || v.kind == Number || v.kind == Bool }

func (v *value) truth() (truth, known bool) {
	switch v.kind {
	case Unknown:
		return true, v.function != nil
	case Null:
		return false, true
	case Bool:
		return v.text == "true", true
	case Number:
		return v.text != "0", true
	case String:
		return v.text != "", true
	}
	return true, true
}

// texts returns a list's items, if all are known scalars.
func (v *value) texts() ([]string, bool) {
	texts := make([]string, len(v.entries))
	for i, item := range v.entries {
		if !item.value.scalar() {
			return nil, false
		}
		texts[i] = item.value.text
	}
	return texts, v.kind == List && !v.open
}

// maxMemberPath bounds, in bytes, the name that is kept for an unknown value.
const maxMemberPath = 200

func (v *value) get(key string) *value {
	switch v.kind {
	case Unknown:
		member := strings.TrimPrefix(v.member+"."+key, ".")
		if constant, ok := libraryConstant(member); ok {
			return constant
		}
		if v.module+v.member != "" && len(member) <= maxMemberPath {
			return &value{module: v.module, member: member}
		}
	case Object:
		for _, member := range slices.Backward(v.entries) {
			if member.key == key {
				return member.value
			}
		}
		if !v.open {
			return &value{kind: Null}
		}
	case List:
		if index, err := strconv.Atoi(key); err == nil && !v.open && index >= 0 && index < len(v.entries) {
			return v.entries[index].value
		}
		if key == "length" && !v.open {
			return &value{kind: Number, text: strconv.Itoa(len(v.entries))}
		}
	case Regexp:
		if key == "source" {
			return stringValue(v.text)
		}
	}
	return &value{}
}

func (v *value) remove(key string) {
	v.entries = xslices.Without(v.entries, func(member entry) bool { return member.key == key })
}

// forget records that a collection was changed in a way that cannot be followed.
func (v *value) forget() {
	if v.kind == List || v.kind == Object {
		*v = value{written: v.written}
	}
}

// blur records that any key of an object may have been set.
func (v *value) blur() {
	v.open = true
	for i := range v.entries {
		v.entries[i].value = &value{}
	}
}

// spread adds all that another collection holds, as "..." does.
func (r *run) spread(into *value, from entry) {
	other := from.value
	if !r.spend(len(other.entries) + len(into.entries)/scanPerStep) {
		return
	}
	switch {
	case into.kind == List && other.kind == List:
		into.entries, into.open = append(into.entries, other.entries...), into.open || other.open
	case into.kind == List:
		if other.kind != Unknown {
			from.value = &value{}
		}
		into.entries, into.open = append(into.entries, from), true
	case other.kind == Unknown:
		into.blur()
	case other.kind == Object:
		if other.open {
			into.blur()
		}
		for _, member := range other.entries {
			member.merged = true
			into.entries = append(into.entries, member)
		}
	}
}

// node turns an entry into a tree. What is written in another module, or nowhere, stands at the fallback.
func (m *module) node(e entry, fallback intent.Span, depth int) *Node {
	v := e.value
	if e.statement.module == m {
		fallback = e.statement.span
	}
	n := &Node{Key: e.key, Merged: e.merged, Span: fallback, Statement: fallback, source: m.text, quoting: computed}
	if depth > maxDepth || !m.spend(1) {
		return n
	}
	n.Kind, n.Text, n.Flags, n.Open, n.Module, n.Member = v.kind, v.text, v.flags, v.open, v.module, v.member
	n.Imported = v.written.module != nil && v.written.module != m
	if v.written.module == m {
		n.Span = v.written.span
		if v.literal {
			n.body, n.quoting = n.Span.Start+1, backslashes
		}
	}
	for _, child := range v.entries {
		n.Children = append(n.Children, m.node(child, fallback, depth+1))
	}
	for _, arg := range v.args {
		n.Args = append(n.Args, m.node(arg, fallback, depth+1))
	}
	if v.function != nil {
		// A function that returns a function is not followed further, which could go on for ever.
		if e.value = m.perhapsCall(v.function); e.value.function == nil {
			n.result = m.node(e, fallback, depth+functionDepth)
		}
	}
	return n
}
