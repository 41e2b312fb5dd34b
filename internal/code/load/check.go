package load

import (
	"errors"
	"fmt"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"maps"
	"os"
	"slices"
	"strings"

	"golang.org/x/tools/go/packages"
	"golang.org/x/tools/go/ssa"
)

// maxFileSize bounds one source file.
const maxFileSize = 64 << 20

type loader struct {
	fset  *token.FileSet
	prog  *ssa.Program
	units map[*packages.Package]*unit
	extra *unit
}

// A unit is one package on its way to SSA form.
type unit struct {
	*packages.Package
	wanted, own, bodies bool
	// source is set for a package that has no files.
	source string

	// done is closed when the fields below are set.
	done  chan struct{}
	files []*ast.File
	info  *types.Info
	// unusable is why other packages cannot be checked against this one. An error inside a function body is no such reason.
	unusable error
	failure  *Failure
	objects  map[*ast.FuncDecl]*types.Func
	// instances maps a generic function to the functions that mention its instances.
	instances map[*ast.FuncDecl][]string

	ssa *ssa.Package
}

func (l *loader) check(u *unit) {
	defer close(u.done)
	if u.PkgPath == "unsafe" {
		u.Types, u.bodies = types.Unsafe, false
		return
	}
	err := l.parse(u)
	if err == nil {
		err = l.awaitImports(u)
	}
	if err != nil {
		u.fail(err)
		u.unusable = err
		return
	}
	if err = l.typeCheck(u); err != nil && u.bodies {
		u.fail(err)
		err = l.typeCheck(u)
	}
	u.unusable = err
	if !u.bodies {
		u.files = nil
	}
}

func (l *loader) parse(u *unit) error {
	if u.source != "" {
		file, err := parser.ParseFile(l.fset, "extra.go", u.source, parser.SkipObjectResolution)
		u.files = []*ast.File{file}
		return err
	}
	mode := parser.SkipObjectResolution
	if u.own {
		mode |= parser.ParseComments
	}
	for _, path := range u.GoFiles {
		if stat, err := os.Stat(path); err == nil && (!stat.Mode().IsRegular() || stat.Size() > maxFileSize) {
			return fmt.Errorf("%s is too large, or not a regular file", path)
		}
		file, err := parser.ParseFile(l.fset, path, nil, mode)
		if err != nil {
			return err
		}
		u.files = append(u.files, file)
	}
	if len(u.Errors) > 0 {
		return listError(u.Errors[0].Msg)
	}
	return nil
}

func listError(message string) error {
	if strings.Contains(message, "GOPROXY=off") {
		return errors.New("its module is not downloaded (run `go mod download`)")
	}
	first, _, _ := strings.Cut(message, "\n")
	return errors.New(strings.TrimSuffix(first, "; to add it:"))
}

// An importError names the package at the end of a chain of imports that fail.
type importError struct {
	path  string
	cause error
}

func (e *importError) Error() string {
	var located types.Error
	if errors.As(e.cause, &located) || errors.As(e.cause, new(scanner.ErrorList)) {
		return "it needs " + e.path + ", which does not compile"
	}
	return "it needs " + e.path + ": " + e.cause.Error()
}

func (l *loader) awaitImports(u *unit) error {
	for _, path := range slices.Sorted(maps.Keys(u.Imports)) {
		imported := l.units[u.Imports[path]]
		<-imported.done
		if errors.As(imported.unusable, new(*importError)) {
			return imported.unusable
		} else if imported.unusable != nil {
			return &importError{path, imported.unusable}
		}
	}
	return nil
}

// Import implements types.Importer.
func (u *unit) Import(path string) (*types.Package, error) {
	if imported, ok := u.Imports[path]; ok {
		return imported.Types, nil
	}
	return nil, errors.New("import cycle, or no such package")
}

func (l *loader) typeCheck(u *unit) error {
	config := &types.Config{
		Importer: u, IgnoreFuncBodies: !u.bodies, GoVersion: u.goVersion(),
		Sizes: types.SizesFor("gc", "amd64"),
	}
	u.Types, u.info = types.NewPackage(u.PkgPath, u.Name), nil
	if u.bodies {
		u.info = &types.Info{
			Types: map[ast.Expr]types.TypeAndValue{}, Instances: map[*ast.Ident]types.Instance{},
			Defs: map[*ast.Ident]types.Object{}, Uses: map[*ast.Ident]types.Object{},
			Implicits: map[ast.Node]types.Object{}, Selections: map[*ast.SelectorExpr]*types.Selection{},
			Scopes: map[ast.Node]*types.Scope{}, FileVersions: map[*ast.File]string{},
		}
	}
	checker := types.NewChecker(config, l.fset, u.Types, u.info)
	if err := checker.Files(u.files); err != nil || !u.wanted || !u.bodies {
		return err
	}
	return l.instantiate(u, checker)
}

func (u *unit) goVersion() string {
	if u.Module == nil || u.Module.GoVersion == "" {
		return ""
	}
	return "go" + u.Module.GoVersion
}

// fail records why the package's functions are left out.
func (u *unit) fail(err error) {
	u.bodies, u.info = false, nil
	u.failure = &Failure{Package: u.PkgPath, Path: u.Dir, Cause: err.Error()}
	var (
		typeError   types.Error
		syntaxError scanner.ErrorList
	)
	switch {
	case errors.As(err, &typeError):
		at := typeError.Fset.PositionFor(typeError.Pos, false)
		u.failure.Path, u.failure.Line, u.failure.Cause = at.Filename, at.Line, typeError.Msg
	case errors.As(err, &syntaxError):
		first := syntaxError[0]
		u.failure.Path, u.failure.Line, u.failure.Cause = first.Pos.Filename, first.Pos.Line, first.Msg
	}
}

func (u *unit) create(prog *ssa.Program) {
	switch {
	case u.unusable != nil:
	case u.bodies:
		u.ssa = prog.CreatePackage(u.Types, u.files, u.info, true)
	default:
		u.ssa = prog.CreatePackage(u.Types, nil, nil, true)
	}
	u.info = nil
}

// build makes the function bodies of the packages under study. Those of the library wait until they are called.
func (u *unit) build() {
	if !u.own || u.failure != nil {
		return
	}
	defer func() {
		if r := recover(); r != nil {
			u.fail(fmt.Errorf("its SSA form cannot be built: %v", r))
		}
	}()
	u.ssa.Build()
}
