package interp

// bulk is how many cells or bytes one unit of fuel allocates, copies or scans.
const bulk = 4

func (m *Machine) alloc(cells int) *object {
	if cells > maxCells {
		exhausted()
	}
	m.spend(2 + cells/bulk)
	return &object{make([]Value, cells), origin{owner: m.initialising}}
}

func (m *Machine) zero(t *Type) Value {
	if t.flat() {
		return Value{ref: m.alloc(t.size)}
	}
	return Value{}
}

func (m *Machine) willWrite(o origin) {
	m.touched = m.touched || o.given
	if o.owner != nil && o.owner != m.initialising {
		unsupported("changes a package-level variable")
	}
}

// target returns the object that a pointer points into.
func target(pointer Value) *object {
	obj := pointer.object()
	if obj == nil {
		fail("nil pointer dereference")
	}
	return obj
}

func (m *Machine) load(t *Type, pointer Value) Value {
	obj := target(pointer)
	if !t.flat() {
		return obj.cells[pointer.n]
	}
	snapshot := m.alloc(t.size)
	copy(snapshot.cells, obj.cells[pointer.n:])
	return Value{ref: snapshot}
}

func (m *Machine) store(t *Type, pointer, v Value) {
	obj := target(pointer)
	m.willWrite(obj.origin)
	m.fuel -= t.size / bulk
	obj.put(t, pointer.int(), v)
}

func (m *Machine) makeSlice(elem *Type, length, capacity int) span {
	if length < 0 || capacity < length {
		fail("makeslice: len out of range")
	}
	if capacity > maxCells {
		exhausted()
	}
	return span{m.alloc(capacity * elem.size), 0, length, capacity}
}

// writable returns the cells of a slice that is about to change.
func (m *Machine) writable(elem *Type, s span) []Value {
	cells := s.cells(elem)
	if len(cells) > 0 {
		m.willWrite(s.obj.origin)
		m.spend(len(cells) / bulk)
	}
	return cells
}

// extend appends count elements, given as cells. Capacity doubles, without the runtime's rounding.
func (m *Machine) extend(elem *Type, s span, cells []Value, count int) span {
	if s.len+count > s.cap {
		grown := m.makeSlice(elem, s.len, max(s.len+count, 2*s.cap))
		copy(grown.obj.cells, s.cells(elem))
		s = grown
	}
	copy(m.writable(elem, span{s.obj, s.off + s.len*elem.size, count, count}), cells)
	s.len += count
	return s
}

// sliceOf returns a new slice of one-cell elements.
func (m *Machine) sliceOf(count int, at func(int) Value) Value {
	obj := m.alloc(count)
	for i := range obj.cells {
		obj.cells[i] = at(i)
	}
	return span{obj, 0, count, count}.value()
}

func (m *Machine) bytesValue(s string) Value {
	return m.sliceOf(len(s), func(i int) Value { return Value{n: uint64(s[i])} })
}

// scalars returns the elements of a slice whose elements are one cell each.
func (m *Machine) scalars(v Value) []Value {
	s := v.span()
	if s.obj == nil {
		return nil
	}
	m.spend(s.len / bulk)
	return s.obj.cells[s.off : s.off+s.len]
}

func (m *Machine) bytes(v Value) []byte {
	cells := m.scalars(v)
	out := make([]byte, len(cells))
	for i, cell := range cells {
		out[i] = byte(cell.n)
	}
	return out
}

// equal is Go's ==.
func (m *Machine) equal(t *Type, a, b Value) bool {
	switch t.Kind {
	case Float:
		return a.float() == b.float()
	case String:
		m.spend(min(len(a.str()), len(b.str())) / bulk)
		return a.str() == b.str()
	case Struct, Array:
		m.spend(t.size)
		for partType, offset := range t.members {
			if !m.equal(partType, a.member(partType, offset), b.member(partType, offset)) {
				return false
			}
		}
		return true
	case Interface:
		return m.equalInterfaces(a, b)
	case Slice, Map, Function:
		fail("comparing uncomparable type")
	}
	return a == b
}

func (m *Machine) equalInterfaces(a, b Value) bool {
	if a.ref == nil || b.ref == nil {
		return a.ref == b.ref
	}
	x, y := as[*boxed](a), as[*boxed](b)
	return x.typ == y.typ && m.equal(x.typ, x.value, y.value)
}
