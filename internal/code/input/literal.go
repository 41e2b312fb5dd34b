package input

import (
	"go/types"
	"math"
	"strconv"
	"strings"

	"twins/internal/code/interp"
)

// Literals writes each argument as a Go expression for use inside pkg.
// It fails for an input that holds a stand-in or a made-up function.
func (in Input) Literals(params []*interp.Type, pkg *types.Package) ([]string, bool) {
	w := &writer{pkg: pkg, ok: true}
	literals := make([]string, len(in))
	for i, v := range in {
		literals[i] = w.literal(params[i], v)
	}
	return literals, w.ok
}

type writer struct {
	pkg *types.Package
	ok  bool
}

func (w *writer) name(t *interp.Type) string {
	name := types.TypeString(t.Go, func(other *types.Package) string {
		if other == w.pkg {
			return ""
		}
		return other.Name()
	})
	return strings.ReplaceAll(name, "interface{}", "any")
}

func isMadeUpError(t *interp.Type) bool { return t.Kind == interp.Pointer }

func (w *writer) literal(t *interp.Type, v Value) string {
	switch {
	case v.form == standIn:
		w.ok = false
		return ""
	case t.Kind == interp.Bool:
		return strconv.FormatBool(v.bits != 0)
	case t.Kind == interp.Int:
		return strconv.FormatInt(int64(v.bits), 10)
	case t.Kind == interp.Uint:
		return strconv.FormatUint(v.bits, 10)
	case t.Kind == interp.Float:
		return w.float(t, math.Float64frombits(v.bits))
	case t.Kind == interp.String:
		return strconv.Quote(v.text)
	case t.Kind == interp.Struct || t.Kind == interp.Array:
		return w.composite(t, v)
	case v.form == plain:
		return "nil"
	case t.Kind == interp.Pointer && t.Elem.Kind == interp.Struct:
		return "&" + w.literal(t.Elem, v.parts[0])
	case t.Kind == interp.Pointer:
		return "new(" + w.typed(t.Elem, v.parts[0]) + ")"
	case t.Kind == interp.Interface && isMadeUpError(v.dynamic):
		return "errors.New(" + strconv.Quote(v.parts[0].firstText()) + ")"
	case t.Kind == interp.Interface:
		return w.typed(v.dynamic, v.parts[0])
	case t.Kind == interp.Function:
		return w.function(t, v)
	}
	return w.composite(t, v)
}

// Typed writes the argument at i so that it has its type wherever it stands, as a receiver must.
func (in Input) Typed(params []*interp.Type, i int, pkg *types.Package) string {
	literal := (&writer{pkg: pkg}).typed(params[i], in[i])
	if literal[0] == '&' {
		return "(" + literal + ")"
	}
	return literal
}

func (w *writer) typed(t *interp.Type, v Value) string {
	literal, name := w.literal(t, v), w.name(t)
	switch {
	case literal == "nil":
		return "(" + name + ")(nil)"
	case t.Kind > interp.String || name == "int" || name == "string" || name == "bool" || strings.HasPrefix(literal, name+"("):
		return literal
	}
	return name + "(" + literal + ")"
}

func (v Value) firstText() string {
	if len(v.parts) > 0 {
		return v.parts[0].firstText()
	}
	return v.text
}

func (w *writer) float(t *interp.Type, f float64) string {
	switch {
	case math.IsNaN(f):
		return w.name(t) + "(math.NaN())"
	case math.IsInf(f, 0):
		return w.name(t) + "(math.Inf(" + strconv.Itoa(int(math.Copysign(1, f))) + "))"
	}
	return strconv.FormatFloat(f, 'g', -1, t.Bits)
}

func (w *writer) composite(t *interp.Type, v Value) string {
	var items []string
	for i, part := range v.parts {
		literal := w.literal(v.partType(t, i), part)
		if t.Kind == interp.Struct {
			if !part.isZero() {
				items = append(items, t.Fields[i].Name()+": "+literal)
			}
			continue
		}
		if name := w.name(v.partType(t, i)); strings.HasPrefix(literal, name+"{") {
			literal = literal[len(name):]
		}
		if t.Kind == interp.Map && i%2 == 1 {
			items[i/2] += ": " + literal
		} else {
			items = append(items, literal)
		}
	}
	return w.name(t) + "{" + strings.Join(items, ", ") + "}"
}

func (w *writer) function(t *interp.Type, v Value) string {
	w.ok = w.ok && v.bits == 0
	var zeros []string
	for _, result := range t.Results {
		zeros = append(zeros, " "+w.literal(result, Value{}))
	}
	return w.name(&interp.Type{Go: t.Go.Underlying()}) + " { return" + strings.Join(zeros, ",") + " }"
}
