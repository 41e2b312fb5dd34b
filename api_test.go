package twins_test

import (
	"fmt"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/types/typeutil"

	"twins/internal/testenv"
)

// TestExportedSurface pins all that other programs can name. A line of the golden file never changes or goes.
func TestExportedSurface(t *testing.T) {
	listed, err := packages.Load(&packages.Config{Mode: packages.NeedName}, "./...")
	require.NoError(t, err)
	var public []string
	for _, pkg := range listed {
		if pkg.Name != "main" && !isInternal(pkg.PkgPath) {
			public = append(public, pkg.PkgPath)
		}
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes}, public...)
	require.NoError(t, err)
	require.Zero(t, packages.PrintErrors(loaded))

	var lines []string
	for _, pkg := range loaded {
		s := surface{pkg: pkg.Types}
		for _, name := range s.pkg.Scope().Names() {
			s.object(s.pkg.Scope().Lookup(name))
		}
		assert.Empty(t, s.leaks, "package %s exports types of internal packages", pkg.PkgPath)
		lines = append(lines, s.lines...)
	}
	slices.Sort(lines)
	testenv.Golden(t, "testdata/api.txt", strings.Join(lines, "\n")+"\n")
}

func isInternal(path string) bool { return slices.Contains(strings.Split(path, "/"), "internal") }

// A surface lists what one package exports, one line for each name.
type surface struct {
	pkg          *types.Package
	lines, leaks []string
}

func (s *surface) add(format string, args ...any) {
	s.lines = append(s.lines, s.pkg.Path()+": "+fmt.Sprintf(format, args...))
}

// spell renders a type, and notes each internal package that it takes to do so.
func (s *surface) spell(t types.Type) string {
	return types.TypeString(t, func(pkg *types.Package) string {
		if isInternal(pkg.Path()) {
			s.leaks = append(s.leaks, t.String())
		}
		return types.RelativeTo(s.pkg)(pkg)
	})
}

// signature leaves out the names of parameters, which are no part of the promise.
func (s *surface) signature(function types.Object) string {
	unnamed := func(tuple *types.Tuple) *types.Tuple {
		var vars []*types.Var
		for v := range tuple.Variables() {
			vars = append(vars, types.NewParam(0, nil, "", v.Type()))
		}
		return types.NewTuple(vars...)
	}
	full := function.Type().(*types.Signature)
	bare := types.NewSignatureType(nil, nil, nil, unnamed(full.Params()), unnamed(full.Results()), full.Variadic())
	return function.Name() + strings.TrimPrefix(s.spell(bare), "func")
}

func (s *surface) object(object types.Object) {
	if !object.Exported() {
		return
	}
	switch object := object.(type) {
	case *types.Const:
		s.add("const %s %s = %s", object.Name(), s.spell(object.Type()), object.Val())
	case *types.Var:
		s.add("var %s %s", object.Name(), s.spell(object.Type()))
	case *types.Func:
		s.add("func %s", s.signature(object))
	case *types.TypeName:
		s.declaration(object.Name(), object.Type())
	}
}

func (s *surface) declaration(name string, t types.Type) {
	if _, isAlias := t.(*types.Alias); isAlias {
		s.add("type %s = %s", name, s.spell(types.Unalias(t)))
		return
	}
	switch underlying := t.Underlying().(type) {
	case *types.Struct:
		s.add("type %s struct", name)
		s.fields(name, underlying)
	case *types.Interface:
		s.add("type %s interface", name)
	default:
		s.add("type %s %s", name, s.spell(underlying))
	}
	for _, method := range typeutil.IntuitiveMethodSet(t, nil) {
		if method.Obj().Exported() {
			s.add("type %s, method (%s) %s", name, s.spell(method.Recv()), s.signature(method.Obj()))
		}
	}
}

// fields includes those that are promoted from an unexported embedded struct.
func (s *surface) fields(name string, of *types.Struct) {
	for field := range of.Fields() {
		switch {
		case field.Exported() && field.Embedded():
			s.add("type %s, embeds %s", name, s.spell(field.Type()))
		case field.Exported():
			s.add("type %s, field %s %s", name, field.Name(), s.spell(field.Type()))
		case field.Embedded():
			t := field.Type()
			if pointer, ok := t.Underlying().(*types.Pointer); ok {
				t = pointer.Elem()
			}
			if inner, ok := t.Underlying().(*types.Struct); ok {
				s.fields(name, inner)
			}
		}
	}
}
