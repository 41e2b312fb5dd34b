package input

import (
	"crypto/sha256"
	"fmt"
	"go/types"
	"io"
	"sync"

	"twins/internal/code/interp"
)

// A Shape is a type without the names of the types in it. Field names count, and so do the names of
// a library's structs and interfaces.
type Shape string

// A Source makes inputs for the functions of one program. It is safe for concurrent use.
type Source struct {
	prog   *interp.Program
	shapes sync.Map // *interp.Type → Shape
	// dynamic holds the types of the values that go into an empty interface.
	dynamic []*interp.Type
	// failure is the type behind errors.New, or nil.
	failure *interp.Type
}

// NewSource returns a source for prog.
func NewSource(prog *interp.Program) *Source {
	s := &Source{prog: prog}
	text, empty := types.Typ[types.String], types.NewInterfaceType(nil, nil).Complete()
	for _, t := range []types.Type{
		text, text, text, types.Typ[types.Int], types.Typ[types.Float64], types.Typ[types.Bool],
		types.Typ[types.Int64], types.Typ[types.Int32], types.Typ[types.Int16], types.Typ[types.Int8],
		types.Typ[types.Uint], types.Typ[types.Uint64], types.Typ[types.Uint32], types.Typ[types.Uint16],
		types.Typ[types.Uint8], types.Typ[types.Float32], types.NewSlice(types.Typ[types.Uint8]),
		types.NewSlice(empty), types.NewSlice(text), types.NewMap(text, empty), types.NewMap(text, text),
	} {
		s.dynamic = append(s.dynamic, prog.Type(t))
	}
	if t := prog.Lookup("errors", "errorString"); t != nil {
		s.failure = prog.Type(types.NewPointer(t))
	}
	return s
}

// Shape returns the shape of t.
func (s *Source) Shape(t *interp.Type) Shape {
	known, ok := s.shapes.Load(t)
	if !ok {
		hash := sha256.New()
		s.writeShape(hash, t, map[*interp.Type]int{})
		known = Shape(hash.Sum(nil)[:12])
		s.shapes.Store(t, known)
	}
	return known.(Shape)
}

// writeShape numbers the named types that have parts, which is enough to end every cycle.
func (s *Source) writeShape(w io.Writer, t *interp.Type, seen map[*interp.Type]int) {
	if number, ok := seen[t]; ok {
		fmt.Fprint(w, "^", number, ";")
		return
	}
	if t.Kind == interp.Struct && s.foreign(t) || t.Kind == interp.Other {
		fmt.Fprint(w, t.Go, ";")
		return
	}
	if t.Kind == interp.Interface {
		fmt.Fprint(w, t.Go.Underlying().(*types.Interface).NumMethods())
		for method := range t.Go.Underlying().(*types.Interface).Methods() {
			fmt.Fprint(w, method.Name(), ",")
		}
	}
	if _, name := named(t); name != "" && t.Kind > interp.String {
		seen[t] = len(seen)
		if t.Kind != interp.Struct {
			defer delete(seen, t)
		}
	}
	fmt.Fprint(w, t.Kind, t.Bits, t.Len, len(t.Params), "(")
	for _, field := range t.Fields {
		fmt.Fprint(w, field.Name(), ":")
		s.writeShape(w, field.Type, seen)
	}
	for _, parts := range [][]*interp.Type{{t.Key, t.Elem}, t.Params, t.Results} {
		for _, part := range parts {
			if part != nil {
				s.writeShape(w, part, seen)
			}
		}
	}
	fmt.Fprint(w, ")")
}

// foreign reports whether t is declared by a library.
func (s *Source) foreign(t *interp.Type) bool {
	n, ok := t.Go.(*types.Named)
	return ok && !s.prog.Owns(n.Obj().Pkg())
}
