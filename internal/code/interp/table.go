package interp

import (
	"encoding/binary"
	"fmt"
	"math"
)

// A table is a map that remembers the order of insertion, so that runs can be repeated.
type table struct {
	index   map[Value]int
	entries []entry
	origin
}

type entry struct {
	key, value Value
	deleted    bool
}

func (t *table) size() int {
	if t == nil {
		return 0
	}
	return len(t.index)
}

func (t *table) get(id Value) (Value, bool) {
	if t != nil {
		if i, ok := t.index[id]; ok {
			return t.entries[i].value, true
		}
	}
	return Value{}, false
}

func (t *table) set(id, key, value Value) {
	if i, ok := t.index[id]; ok {
		t.entries[i].value = value
		return
	}
	if t.index == nil {
		t.index = map[Value]int{}
	}
	t.index[id] = len(t.entries)
	t.entries = append(t.entries, entry{key: key, value: value})
}

func (t *table) remove(id Value) {
	if i, ok := t.index[id]; ok {
		t.entries[i].deleted = true
		delete(t.index, id)
	}
}

// key returns the Value under which a table indexes v, and pays for the look-up.
func (m *Machine) key(t *Type, v Value) Value {
	const lookupCost = 4
	id := keyOf(t, v)
	text, _ := id.ref.(string)
	m.spend(lookupCost + len(text)/bulk)
	return id
}

// keyOf returns the same Value for all keys that Go holds equal.
func keyOf(t *Type, v Value) Value {
	switch t.Kind {
	case Float:
		if math.IsNaN(v.float()) {
			exhausted()
		}
		if v.float() == 0 {
			return Value{}
		}
	case Struct, Array, Interface:
		return NewString(string(appendKey(nil, t, v)))
	case Slice, Map, Function:
		fail("hash of unhashable type")
	}
	return v
}

func appendKey(key []byte, t *Type, v Value) []byte {
	if len(key) > maxText {
		exhausted()
	}
	switch t.Kind {
	case Struct, Array:
		for partType, offset := range t.members {
			key = appendKey(key, partType, v.member(partType, offset))
		}
		return key
	case Interface:
		if box := as[*boxed](v); box != nil {
			return appendKey(fmt.Appendf(key, "%p:", box.typ), box.typ, box.value)
		}
		return append(key, "nil"...)
	case String:
		return append(binary.AppendUvarint(key, uint64(len(v.str()))), v.str()...)
	case Pointer:
		key = fmt.Appendf(key, "%p", v.object())
	}
	return binary.AppendUvarint(key, keyOf(t, v).n)
}

// An iterator is the state of a range over a string or a map.
type iterator struct {
	text string
	tab  *table
	// The positions from next up to end are still to come.
	next, end int
}

func (it *iterator) nextEntry(m *Machine) (entry, bool) {
	for it.next < it.end {
		m.spend(1)
		i := it.next
		if m.backwards {
			it.end--
			i = it.end
		} else {
			it.next++
		}
		if e := it.tab.entries[i]; !e.deleted {
			return e, true
		}
	}
	return entry{}, false
}
