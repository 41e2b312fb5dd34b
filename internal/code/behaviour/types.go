package behaviour

import (
	"cmp"
	"go/types"
	"slices"

	"twins/internal/code/interp"
)

// deepestElement bounds the search for the type of the elements, since a type can be its own.
const deepestElement = 8

// Interchangeable reports whether one function could stand in for the other, as far as their types go.
// It could not where they have two differently named types in the same position, however alike
// those are, or where only one of them is there to turn one type into another.
func Interchangeable(a, b *Subject) bool {
	return a.converts == b.converts && slices.EqualFunc(a.typeNames, b.typeNames, func(x, y string) bool {
		return x == y || x == "" || y == ""
	})
}

// noteTypes keeps what the signature's shape leaves out.
func (s *Subject) noteTypes() {
	params, results := s.fn.Signature()
	for _, t := range slices.Concat(s.params, results) {
		s.typeNames = append(s.typeNames, typeName(t))
	}
	// The type parameters of a generic function are distinct, although an instance gives them one type.
	declared := cmp.Or(s.ssa.Origin(), s.ssa)
	if len(results) == 0 || results[0].Kind <= interp.String {
		return
	}
	shape, to := s.lab.source.Shape, element(declared.Signature.Results().At(0).Type())
	for i, t := range params {
		from := declared.Params[i].Type()
		table, isMap := from.Underlying().(*types.Map)
		listsKeys := isMap && results[0].Kind == interp.Slice && shape(t.Key) == shape(results[0].Elem)
		if listsKeys || shape(t) == shape(results[0]) {
			s.converts = !types.Identical(element(from), to) && (!listsKeys || !types.Identical(element(table.Key()), to))
			if !s.converts {
				return
			}
		}
	}
}

// typeName returns the name of t or of its elements, or "".
func typeName(t *interp.Type) string {
	for ; t != nil; t = t.Elem {
		if named, ok := t.Go.(*types.Named); ok {
			return named.Obj().Name()
		}
	}
	return ""
}

// element returns the type at the bottom of slices, maps and pointers, also through a constraint such as ~[]E.
func element(t types.Type) types.Type {
	for range deepestElement {
		under := t.Underlying()
		if constraint, ok := under.(*types.Interface); ok && constraint.NumEmbeddeds() == 1 {
			if union, ok := constraint.EmbeddedType(0).(*types.Union); ok && union.Len() == 1 {
				under = union.Term(0).Type()
			}
		}
		container, ok := under.(interface{ Elem() types.Type })
		if !ok {
			break
		}
		t = container.Elem()
	}
	return t
}
