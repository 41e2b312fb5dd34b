package interp

import (
	"go/types"
	"slices"
	"strconv"
	"strings"
)

const (
	// maxText bounds the description of a value, and maxNesting how deep it goes.
	maxText    = 1 << 16
	maxNesting = 400
)

// A description is the text of some values. Values that hold the same have the same text, whatever their types are called.
type description struct {
	text         string
	nils, shared int
}

type describer struct {
	m   *Machine
	buf []byte
	// path holds the pointers that lead to the current value, to notice cycles.
	path  []Value
	depth int
	description
}

func (m *Machine) describe(ts []*Type, values []Value) description {
	d := describer{m: m, buf: m.scratch[:0]}
	m.scratch = nil // describing an error runs its code, which may describe more
	for i, t := range ts {
		d.separate(i)
		d.value(t, values[i])
	}
	m.spend(len(d.buf) / bulk)
	d.text, m.scratch = string(d.buf), d.buf
	return d.description
}

func (d *describer) write(s string) { d.buf = append(d.buf, s...) }

func (d *describer) separate(i int) {
	if i > 0 {
		d.write(", ")
	}
}

func (d *describer) value(t *Type, v Value) {
	if d.depth++; d.depth > maxNesting || len(d.buf) > maxText {
		exhausted()
	}
	if id, ok := v.ref.(opaque); ok {
		d.write("#" + strconv.FormatUint(uint64(id), 10))
	} else {
		d.known(t, v)
	}
	d.depth--
}

func (d *describer) known(t *Type, v Value) {
	switch t.Kind {
	case Bool:
		d.buf = strconv.AppendBool(d.buf, v.n != 0)
	case Int:
		d.buf = strconv.AppendInt(d.buf, int64(v.n), 10)
	case Uint:
		d.buf = strconv.AppendUint(d.buf, v.n, 10)
	case Float:
		if v.float() == 0 {
			v = Value{} // -0 == 0
		}
		d.buf = strconv.AppendFloat(d.buf, v.float(), 'g', -1, t.Bits)
	case String:
		d.buf = strconv.AppendQuote(d.buf, v.str())
	case Array:
		d.elements(t.Elem, span{obj: v.object(), off: v.int(), len: t.Len})
	case Slice:
		s := v.span()
		d.count(s.obj == nil, s.len > 0 && s.obj.given)
		d.elements(t.Elem, s)
	case Struct:
		d.fields(t, v)
	case Map:
		d.entries(t, as[*table](v))
	default:
		d.reference(t, v)
	}
}

func (d *describer) count(isNil, isShared bool) {
	if isNil {
		d.nils++
	}
	if isShared {
		d.shared++
	}
}

func (d *describer) elements(elem *Type, s span) {
	d.write("[")
	for i := range s.len {
		d.separate(i)
		d.value(elem, s.obj.part(elem, s.off+i*elem.size))
	}
	d.write("]")
}

// fields leaves out those that are zero, which keeps large structs readable.
func (d *describer) fields(t *Type, v Value) {
	d.write("{")
	written := 0
	for _, field := range t.Fields {
		start := len(d.buf)
		d.separate(written)
		d.write(field.Name())
		d.write(": ")
		valueStart := len(d.buf)
		d.value(field.Type, v.member(field.Type, field.offset))
		switch string(d.buf[valueStart:]) {
		case "0", `""`, "false", "nil", "[]", "{}", "map[]":
			d.buf = d.buf[:start]
		default:
			written++
		}
	}
	d.write("}")
}

func (d *describer) entries(t *Type, tab *table) {
	d.count(tab == nil, tab.size() > 0 && tab.given)
	d.write("map[")
	if tab != nil {
		start := len(d.buf)
		var texts []string
		for _, e := range tab.entries {
			if from := len(d.buf); !e.deleted {
				d.value(t.Key, e.key)
				d.write(": ")
				d.value(t.Elem, e.value)
				texts = append(texts, string(d.buf[from:]))
			}
		}
		slices.Sort(texts)
		d.buf = append(d.buf[:start], strings.Join(texts, ", ")...)
	}
	d.write("]")
}

func (d *describer) reference(t *Type, v Value) {
	switch {
	case v.ref == nil:
		d.write("nil")
	case t.Kind == Interface:
		d.dynamic(as[*boxed](v))
	case t.Kind != Pointer:
		d.function(as[*closure](v))
	case slices.Contains(d.path, v):
		d.write("cycle(" + strconv.Itoa(len(d.path)-slices.Index(d.path, v)) + ")")
	default:
		d.count(false, v.object().given)
		d.path = append(d.path, v)
		d.write("&")
		d.value(t.Elem, v.object().part(t.Elem, v.int()))
		d.path = d.path[:len(d.path)-1]
	}
}

// function can only describe a callback that was passed in: what any other would do is not known.
func (d *describer) function(c *closure) {
	if c.fn.ssa != nil {
		unsupported("returns a function")
	}
	d.write("func")
}

// dynamic describes the errors of the standard library by their message and what they wrap.
func (d *describer) dynamic(box *boxed) {
	name := types.TypeString(box.typ.Go, func(*types.Package) string { return "" })
	if !d.m.prog.isLibraryError(box.typ) {
		d.write(name + "(")
		d.value(box.typ, box.value)
		d.write(")")
		return
	}
	message, _ := d.m.text(box, "Error")
	d.write("error(" + strconv.Quote(message))
	for _, cause := range d.m.causes(box) {
		d.write(", wraps ")
		d.value(d.m.prog.Type(errorType()), cause)
	}
	d.write(")")
}
