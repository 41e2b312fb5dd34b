package interp

import (
	"go/types"
	"sync"
)

// A Kind says how the values of a type are represented.
type Kind uint8

// The kinds. Channels, complex numbers and unsafe pointers are Other: they can be copied, and no more.
const (
	Other Kind = iota
	Bool
	Int
	Uint
	Float
	String
	Pointer
	Slice
	Array
	Struct
	Map
	Interface
	Function
)

// A Type is a Go type with its layout. Identical types of one Program are the same pointer.
type Type struct {
	Go   types.Type
	Kind Kind
	// Bits is the width of a number.
	Bits int
	// Key is set for maps, and Elem for maps, pointers, slices and arrays.
	Key, Elem *Type
	// Len is the length of an array.
	Len    int
	Fields []Field
	// Params and Results are set for functions.
	Params, Results []*Type

	// size counts cells. It stops at maxCells+1, which nothing can allocate.
	size    int
	methods sync.Map // a method's id → *Func
	fits    sync.Map // an interface *Type → bool
}

// A Field is one field of a struct.
type Field struct {
	*types.Var
	Type   *Type
	offset int
}

// flat reports whether a value lies in memory as the run of its parts.
func (t *Type) flat() bool { return t.Kind == Struct || t.Kind == Array }

// members yields the type and offset of each field or element. Elements of no size are left out.
func (t *Type) members(yield func(*Type, int) bool) {
	for _, field := range t.Fields {
		if !yield(field.Type, field.offset) {
			return
		}
	}
	if t.Kind == Array {
		for offset := 0; offset < t.size; offset += t.Elem.size {
			if !yield(t.Elem, offset) {
				return
			}
		}
	}
}

// Size returns how many scalars and references make up one value.
func (t *Type) Size() int { return t.size }

// Wrap cuts n to the width of an integer type, and extends its sign.
func (t *Type) Wrap(n uint64) uint64 {
	spare := uint(64 - t.Bits)
	if t.Kind == Int {
		return uint64(int64(n<<spare) >> spare)
	}
	return n << spare >> spare
}

// Type returns the layout of t.
func (p *Program) Type(t types.Type) *Type {
	p.typesMu.Lock()
	defer p.typesMu.Unlock()
	return p.intern(t)
}

func (p *Program) intern(t types.Type) *Type {
	t = types.Default(types.Unalias(t))
	if known, ok := p.types.At(t).(*Type); ok {
		return known
	}
	out := &Type{Go: t, size: cellsOf(t)}
	p.types.Set(t, out)
	switch u := t.Underlying().(type) {
	case *types.Basic:
		out.Kind, out.Bits = basicKind(u)
	case *types.Pointer:
		out.Kind, out.Elem = Pointer, p.intern(u.Elem())
	case *types.Slice:
		out.Kind, out.Elem = Slice, p.intern(u.Elem())
	case *types.Array:
		out.Kind, out.Elem, out.Len = Array, p.intern(u.Elem()), int(u.Len())
	case *types.Map:
		out.Kind, out.Key, out.Elem = Map, p.intern(u.Key()), p.intern(u.Elem())
	case *types.Interface:
		out.Kind = Interface
	case *types.Signature:
		out.Kind, out.Params, out.Results = Function, p.internAll(u.Params()), p.internAll(u.Results())
	case *types.Struct:
		out.Kind = Struct
		offset := 0
		for v := range u.Fields() {
			field := Field{v, p.intern(v.Type()), offset}
			out.Fields = append(out.Fields, field)
			offset += field.Type.size
		}
	}
	return out
}

func (p *Program) internAll(tuple *types.Tuple) []*Type {
	var out []*Type
	for v := range tuple.Variables() {
		out = append(out, p.intern(v.Type()))
	}
	return out
}

// cellsOf follows no pointer, so a recursive type has its size before its parts are laid out.
func cellsOf(t types.Type) int {
	const tooBig = maxCells + 1
	switch u := t.Underlying().(type) {
	case *types.Array:
		return int(min(min(u.Len(), tooBig)*int64(cellsOf(u.Elem())), tooBig))
	case *types.Struct:
		size := 0
		for field := range u.Fields() {
			if size += cellsOf(field.Type()); size >= tooBig {
				return tooBig
			}
		}
		return size
	}
	return 1
}

// basicKind takes int to be 64 bits wide, so that findings do not depend on the machine.
func basicKind(t *types.Basic) (kind Kind, bits int) {
	switch info := t.Info(); {
	case info&types.IsBoolean != 0:
		return Bool, 0
	case info&types.IsString != 0:
		return String, 0
	case info&types.IsUnsigned != 0:
		kind = Uint
	case info&types.IsInteger != 0:
		kind = Int
	case info&types.IsFloat != 0:
		kind = Float
	default:
		return Other, 0
	}
	switch t.Kind() {
	case types.Int8, types.Uint8:
		return kind, 8
	case types.Int16, types.Uint16:
		return kind, 16
	case types.Int32, types.Uint32, types.Float32:
		return kind, 32
	}
	return kind, 64
}

func (t *Type) implements(iface *Type) bool {
	known, ok := t.fits.Load(iface)
	if !ok {
		known = types.AssignableTo(t.Go, iface.Go)
		t.fits.Store(iface, known)
	}
	return known == true
}
