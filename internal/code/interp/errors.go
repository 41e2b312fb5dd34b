package interp

import (
	"go/types"
	"slices"
)

func errorType() types.Type { return types.Universe.Lookup("error").Type() }

// isLibraryError reports whether t is one of the types behind errors.New, errors.Join and fmt.Errorf.
func (p *Program) isLibraryError(t *Type) bool {
	if t.Kind != Pointer {
		return false
	}
	named, ok := t.Elem.Go.(*types.Named)
	if !ok || named.Obj().Pkg() == nil {
		return false
	}
	path := named.Obj().Pkg().Path()
	return (path == "errors" || path == "fmt") && p.method(t, nil, "Error") != nil
}

// invoke calls an exported method that has one result, if box has it with that many parameters.
func (m *Machine) invoke(box *boxed, name string, args ...Value) (result Value, t *Type) {
	fn := m.prog.method(box.typ, nil, name)
	if fn == nil {
		return Value{}, nil
	}
	params, results := fn.Signature()
	if len(params) != 1+len(args) || len(results) != 1 {
		return Value{}, nil
	}
	return m.apply(Value{ref: &closure{fn: fn}}, append([]Value{box.value}, args...)...), results[0]
}

// text calls a method such as Error or String.
func (m *Machine) text(box *boxed, method string) (string, bool) {
	result, t := m.invoke(box, method)
	if t == nil || t.Kind != String {
		return "", false
	}
	return result.str(), true
}

// causes returns the errors that an error wraps.
func (m *Machine) causes(box *boxed) []Value {
	switch result, t := m.invoke(box, "Unwrap"); {
	case t == nil || result.ref == nil:
		return nil
	case t.Kind == Slice:
		return m.scalars(result)
	default:
		return []Value{result}
	}
}

// searchError reports whether match holds for err or for anything that it wraps.
func (m *Machine) searchError(err Value, match func(Value, *boxed) bool) bool {
	for pending := []Value{err}; len(pending) > 0; {
		m.spend(len(pending))
		err, pending = pending[0], pending[1:]
		if box := as[*boxed](err); box != nil {
			if match(err, box) {
				return true
			}
			pending = slices.Concat(m.causes(box), pending)
		}
	}
	return false
}

func (m *Machine) errorIs(err, want Value) bool {
	if err.ref == nil || want.ref == nil {
		return err.ref == want.ref
	}
	return m.searchError(err, func(err Value, box *boxed) bool {
		if types.Comparable(box.typ.Go) && m.equalInterfaces(err, want) {
			return true
		}
		result, _ := m.invoke(box, "Is", want)
		return result.n != 0
	})
}

func (m *Machine) errorAs(err, into Value) bool {
	return m.searchError(err, func(err Value, box *boxed) bool {
		pointer := as[*boxed](into)
		if pointer == nil || pointer.typ.Kind != Pointer {
			fail("errors: target must be a non-nil pointer")
		}
		switch want := pointer.typ.Elem; {
		case want == box.typ:
			m.store(want, pointer.value, box.value)
		case want.Kind == Interface && box.typ.implements(want):
			m.store(want, pointer.value, err)
		default:
			result, _ := m.invoke(box, "As", into)
			return result.n != 0
		}
		return true
	})
}

// newError returns a pointer to one of the library's error structs, whose fields are one cell each.
func (m *Machine) newError(path, name string, fields ...Value) Value {
	obj := m.alloc(len(fields))
	copy(obj.cells, fields)
	return NewInterface(m.prog.Type(types.NewPointer(m.prog.Lookup(path, name))), Value{ref: obj})
}
