package interp

import (
	"math"
	"slices"
)

// A Value is one Go value. Its meaning depends on its Type, and the zero Value is the zero of
// every type that is not a struct or an array.
//
//	bool, numbers   n holds the bits
//	string          ref is the string
//	pointer         ref is an *object, n the offset of a cell
//	struct, array   the same, and nothing writes to the object
//	slice           ref is an *object, n packs offset, length and capacity
//	map             ref is a *table
//	interface       ref is a *boxed
//	function        ref is a *closure
type Value struct {
	n   uint64
	ref any
}

// An object is one allocation. Structs and arrays lie in it flattened, one cell to a scalar.
type object struct {
	cells []Value
	origin
}

// An origin says where a piece of memory came from.
type origin struct {
	// owner is the package whose initialisation made it. All runs share such memory, and may only read it.
	owner *globals
	// given marks what the caller passed in.
	given bool
}

type boxed struct {
	typ   *Type
	value Value
}

type closure struct {
	fn  *Func
	env []Value
}

// An opaque stands for a value that can be copied and told from others, but not looked into.
type opaque uint64

const (
	spanBits = 21
	// maxCells bounds one allocation, so that a slice's three numbers fit one word.
	maxCells = 1<<spanBits - 1
)

// A span is an unpacked slice. The offset counts cells; length and capacity count elements.
type span struct {
	obj           *object
	off, len, cap int
}

func (v Value) span() span {
	return span{v.object(), int(v.n >> (2 * spanBits)), v.length(), int(v.n & maxCells)}
}

func (v Value) length() int { return int(v.n >> spanBits & maxCells) }

func (s span) value() Value {
	if s.obj == nil {
		return Value{}
	}
	return Value{uint64(s.off)<<(2*spanBits) | uint64(s.len)<<spanBits | uint64(s.cap), s.obj}
}

// cells returns the memory of the slice's elements.
func (s span) cells(elem *Type) []Value {
	if s.obj == nil {
		return nil
	}
	return s.obj.cells[s.off : s.off+s.len*elem.size]
}

// as returns v's reference, or the zero T for nil. It ends the run on an opaque or a modelled value.
func as[T any](v Value) T {
	ref, ok := v.ref.(T)
	if !ok && v.ref != nil {
		unsupported("looks into a value that cannot be made up")
	}
	return ref
}

func (v Value) object() *object { return as[*object](v) }
func (v Value) str() string     { return as[string](v) }
func (v Value) int() int        { return int(v.n) }
func (v Value) float() float64  { return math.Float64frombits(v.n) }

// parts returns the cells of a struct or an array.
func (v Value) parts(t *Type) []Value {
	return v.object().cells[v.n : v.int()+t.size]
}

// part returns the value of type t that starts at a cell, without copying it.
func (o *object) part(t *Type, offset int) Value {
	if t.flat() {
		return Value{uint64(offset), o}
	}
	return o.cells[offset]
}

// member returns the field or element of type t at an offset in a struct or an array.
func (v Value) member(t *Type, offset int) Value { return v.object().part(t, v.int()+offset) }

func (o *object) put(t *Type, offset int, v Value) {
	if t.flat() {
		copy(o.cells[offset:], v.parts(t))
	} else {
		o.cells[offset] = v
	}
}

func intValue(n int) Value { return Value{n: uint64(n)} }

func boolValue(b bool) Value {
	if b {
		return Value{n: 1}
	}
	return Value{}
}

func floatValue(f float64, bits int) Value {
	if bits == 32 {
		f = float64(float32(f))
	}
	return Value{n: math.Float64bits(f)}
}

// NewScalar returns a bool (0 or 1), an integer, or a float given by its 64 bits.
func NewScalar(n uint64) Value { return Value{n: n} }

// NewString returns a string.
func NewString(s string) Value {
	if s == "" {
		return Value{}
	}
	return Value{ref: s}
}

func givenObject(size int) *object {
	return &object{make([]Value, size), origin{given: true}}
}

// NewComposite returns a struct or an array. Parts that are left off are zero.
func NewComposite(t *Type, parts []Value) Value {
	obj := givenObject(t.size)
	for i, part := range parts {
		if t.Kind == Struct {
			obj.put(t.Fields[i].Type, t.Fields[i].offset, part)
		} else {
			obj.put(t.Elem, i*t.Elem.size, part)
		}
	}
	return Value{ref: obj}
}

// NewSlice returns a slice of type t that is not nil and has no spare capacity.
func NewSlice(t *Type, elems []Value) Value {
	obj := givenObject(len(elems) * t.Elem.size)
	for i, elem := range elems {
		obj.put(t.Elem, i*t.Elem.size, elem)
	}
	return span{obj, 0, len(elems), len(elems)}.value()
}

// NewPointer returns a pointer of type t to a new variable that holds v.
func NewPointer(t *Type, v Value) Value {
	obj := givenObject(t.Elem.size)
	obj.put(t.Elem, 0, v)
	return Value{ref: obj}
}

// NewMap returns a map of type t from alternating keys and values. The keys are scalars or structs of them.
func NewMap(t *Type, pairs []Value) Value {
	tab := &table{origin: origin{given: true}}
	for pair := range slices.Chunk(pairs, 2) {
		tab.set(keyOf(t.Key, pair[0]), pair[0], pair[1])
	}
	return Value{ref: tab}
}

// NewInterface returns an interface that holds v of type t.
func NewInterface(t *Type, v Value) Value { return Value{ref: &boxed{t, v}} }

// NewOpaque returns a stand-in for a value of any type. A run may pass it around, and the outcome
// shows where it went; a run that needs what is inside is Unsupported.
func NewOpaque(t *Type, id uint64) Value {
	v := Value{ref: opaque(id)}
	if !t.flat() {
		return v
	}
	return Value{ref: &object{cells: slices.Repeat([]Value{v}, t.size)}}
}

// NewCallback returns a function of type t whose results depend on the text of its arguments alone.
// If it has no results, its calls are part of the outcome.
func NewCallback(t *Type, answer func(args string) []Value) Value {
	return Value{ref: &closure{fn: &Func{model: func(m *Machine, args, out []Value) {
		text := m.describe(t.Params, args).text
		if len(out) == 0 {
			m.calls = append(m.calls, "("+text+")"...)
		}
		copy(out, answer(text))
	}}}}
}
