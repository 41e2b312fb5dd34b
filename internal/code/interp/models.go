package interp

import (
	"maps"
	"slices"
	"sort"

	"golang.org/x/tools/go/ssa"
)

// A model stands in for a function of the standard library. Most of the library is interpreted from
// its source; a model is for what uses assembly, reflection or unsafe, or is called very often.
type model func(m *Machine, args, out []Value)

// modelCost is the fuel for calling a model, on top of what it spends on its data.
const modelCost = 4

func (p *Program) modelOf(fn *ssa.Function) model {
	if p.own[packageOf(fn)] {
		return nil
	}
	if generic := fn.Origin(); generic != nil {
		fn = generic
	}
	return p.models[fn.String()]
}

func allModels() map[string]model {
	all := map[string]model{
		"(*strings.Builder).copyCheck": func(*Machine, []Value, []Value) {},
		"(*strings.Builder).String":    builderString,
		"internal/bytealg.MakeNoZero": func(m *Machine, args, out []Value) {
			out[0] = m.makeSlice(&Type{size: 1}, args[0].int(), args[0].int()).value()
		},
		// Every GODEBUG setting has its default.
		"internal/godebug.New":              func(_ *Machine, _, out []Value) { out[0] = Value{ref: opaque(0)} },
		"(*internal/godebug.Setting).Value": func(_ *Machine, _, out []Value) { out[0] = Value{} },
		"maps.Clone":                        cloneMap,
		"slices.overlaps":                   overlaps,
		"sort.Slice":                        sortSlice(sort.Sort),
		"sort.SliceStable":                  sortSlice(sort.Stable),
		"errors.Is":                         func(m *Machine, args, out []Value) { out[0] = boolValue(m.errorIs(args[0], args[1])) },
		"errors.As":                         func(m *Machine, args, out []Value) { out[0] = boolValue(m.errorAs(args[0], args[1])) },
	}
	addPrinters(all)
	addNatives(all)
	return all
}

// builderString relies on the bytes being the last of a strings.Builder's two fields.
func builderString(m *Machine, args, out []Value) {
	out[0] = NewString(string(m.bytes(target(args[0]).cells[args[0].n+1])))
}

func cloneMap(m *Machine, args, out []Value) {
	out[0] = Value{}
	if tab := as[*table](args[0]); tab != nil {
		m.spend(len(tab.entries))
		out[0].ref = &table{maps.Clone(tab.index), slices.Clone(tab.entries), origin{owner: m.initialising}}
	}
}

// overlaps does not know the size of an element, so it only answers for slices of different arrays.
func overlaps(_ *Machine, args, out []Value) {
	a, b := args[0].span(), args[1].span()
	if a.len > 0 && b.len > 0 && a.obj == b.obj {
		unsupported("inserts a slice into itself")
	}
	out[0] = boolValue(false)
}

// A sorter lets the host's algorithms, which are those that the program would use, order a slice.
type sorter struct {
	m           *Machine
	cells       []Value
	count, size int
	less        Value
}

func (s sorter) Len() int           { return s.count }
func (s sorter) Less(i, j int) bool { return s.m.apply(s.less, intValue(i), intValue(j)).n != 0 }

func (s sorter) Swap(i, j int) {
	s.m.spend(s.size)
	for k := range s.size {
		a, b := &s.cells[i*s.size+k], &s.cells[j*s.size+k]
		*a, *b = *b, *a
	}
}

func sortSlice(algorithm func(sort.Interface)) model {
	return func(m *Machine, args, _ []Value) {
		box := as[*boxed](args[0])
		if box == nil || box.typ.Kind != Slice {
			fail("sort of a value that is not a slice")
		}
		s, elem := box.value.span(), box.typ.Elem
		algorithm(sorter{m, m.writable(elem, s), s.len, elem.size, args[1]})
	}
}
