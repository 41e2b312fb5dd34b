package interp

import (
	"fmt"
	"strings"
)

// maxWidth bounds the padding that a format may ask for.
const maxWidth = 1 << 10

// addPrinters models fmt by turning its operands into host values and letting the host's fmt print them.
func addPrinters(all map[string]model) {
	for suffix, render := range map[string]func(*Machine, []Value) string{
		"f":  func(m *Machine, args []Value) string { text, _ := m.sprintf(args); return text },
		"":   func(m *Machine, args []Value) string { return fmt.Sprint(m.operands(args[0])...) },
		"ln": func(m *Machine, args []Value) string { return fmt.Sprintln(m.operands(args[0])...) },
	} {
		all["fmt.Sprint"+suffix] = func(m *Machine, args, out []Value) { out[0] = m.newString(render(m, args)) }
		all["fmt.Fprint"+suffix] = func(m *Machine, args, out []Value) {
			text, writer := m.bytesValue(render(m, args[1:])), as[*boxed](args[0])
			if writer == nil {
				fail("nil pointer dereference")
			}
			m.call(m.prog.method(writer.typ, nil, "Write"), []Value{writer.value, text}, nil, out)
		}
	}
	all["fmt.Errorf"] = errorf
}

func (m *Machine) newString(s string) Value {
	m.spend(len(s) / bulk)
	return NewString(s)
}

func errorf(m *Machine, args, out []Value) {
	text, wrapped := m.sprintf(args)
	switch len(wrapped) {
	case 0:
		out[0] = m.newError("errors", "errorString", m.newString(text))
	case 1:
		out[0] = m.newError("fmt", "wrapError", m.newString(text), wrapped[0])
	default:
		causes := m.sliceOf(len(wrapped), func(i int) Value { return wrapped[i] })
		out[0] = m.newError("fmt", "wrapErrors", m.newString(text), causes)
	}
}

// sprintf takes a format and a slice of operands. It also returns the operands of %w.
func (m *Machine) sprintf(args []Value) (text string, wrapped []Value) {
	format, operands := []byte(args[0].str()), m.scalars(args[1])
	m.spend(len(format))
	var hosts []any
	take := func(verb byte) Value {
		if len(hosts) == len(operands) {
			panic(&stop{Exhausted, "the format has too few operands"})
		}
		v := operands[len(hosts)]
		hosts = append(hosts, m.hostInterface(v, verb))
		return v
	}
	for i := 0; i < len(format); i++ {
		if format[i] != '%' {
			continue
		}
		start := i
		for i++; i < len(format) && strings.IndexByte("+-# .*0123456789", format[i]) >= 0; i++ {
			if format[i] == '*' {
				if width := as[*boxed](take('d')); width != nil && max(width.value.int(), -width.value.int()) > maxWidth {
					exhausted()
				}
			}
		}
		switch {
		case i == len(format) || format[i] == '%':
		case i-start > len("%+#0999.999"):
			exhausted()
		case strings.IndexByte("Tp[", format[i]) >= 0 || format[i] == 'v' && format[i-1] == '#':
			unsupported("prints with " + string(format[start:i+1]))
		case format[i] == 'w':
			format[i] = 'v'
			wrapped = append(wrapped, take('v'))
		default:
			take(format[i])
		}
	}
	for len(hosts) < len(operands) {
		take('v')
	}
	return fmt.Sprintf(string(format), hosts...), wrapped
}

func (m *Machine) operands(list Value) []any {
	var hosts []any
	for _, v := range m.scalars(list) {
		hosts = append(hosts, m.hostInterface(v, 'v'))
	}
	return hosts
}

// printed is the text of an operand that is not a string, which matters to the spacing of Sprint.
type printed struct{ text string }

func (p printed) String() string { return p.text }

func (m *Machine) hostInterface(v Value, verb byte) any {
	if box := as[*boxed](v); box != nil {
		return m.host(box, verb)
	}
	return nil
}

// host returns a value that the host's fmt prints as the program's would print box.
func (m *Machine) host(box *boxed, verb byte) any {
	m.spend(modelCost * bulk)
	t, v := box.typ, box.value
	if m.prog.method(t, nil, "Format") != nil || t.Kind == Pointer && v.ref == nil {
		unsupported("prints a " + t.Go.String())
	}
	if strings.IndexByte("vsqxX", verb) >= 0 {
		for _, method := range []string{"Error", "String"} {
			if text, ok := m.text(box, method); ok && t.Kind == String {
				return text
			} else if ok {
				return printed{text}
			}
		}
	}
	switch t.Kind {
	case Bool:
		return v.n != 0
	case Int:
		return v.int()
	case Uint:
		return v.n
	case Float:
		if t.Bits == 32 {
			return float32(v.float())
		}
		return v.float()
	case String:
		m.spend(len(v.str()) / bulk)
		return v.str()
	case Interface:
		return m.hostInterface(v, verb)
	case Array:
		return m.hostList(t.Elem, span{v.object(), v.int(), t.Len, t.Len}, verb)
	case Slice:
		return m.hostList(t.Elem, v.span(), verb)
	}
	panic(&stop{Unsupported, "prints a " + t.Go.String()})
}

func (m *Machine) hostList(elem *Type, s span, verb byte) any {
	if elem.Kind == Uint && elem.Bits == 8 {
		return m.bytes(s.value())
	}
	hosts := make([]any, s.len)
	for i := range hosts {
		hosts[i] = m.host(&boxed{elem, s.obj.part(elem, s.off+i*elem.size)}, verb)
	}
	return hosts
}
