package load

import (
	"go/ast"
	"go/types"
	"iter"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// A Function is one declared function or method.
type Function struct {
	// Name is "Func" or "Type.Method".
	Name    string
	Package *types.Package
	// GoVersion is that of its module, such as "go1.22", or "".
	GoVersion string

	// Path is absolute. Without a doc comment, DocLine is Line.
	Path                   string
	DocLine, Line, EndLine int

	Decl *ast.FuncDecl
	SSA  *ssa.Function
	// Runnable holds SSA, or for a generic function its instances.
	Runnable []*ssa.Function

	Generated, Test bool
}

// Statements counts the statements in the function's body, at any depth.
func (f *Function) Statements() int {
	count := 0
	for node := range ast.Preorder(f.Decl.Body) {
		switch node.(type) {
		case *ast.BlockStmt, *ast.EmptyStmt:
		case ast.Stmt:
			count++
		}
	}
	return count
}

// declarations yields the functions that have a body and can be called by name.
func declarations(file *ast.File) iter.Seq[*ast.FuncDecl] {
	return func(yield func(*ast.FuncDecl) bool) {
		for _, decl := range file.Decls {
			fn, ok := decl.(*ast.FuncDecl)
			if !ok || fn.Body == nil || fn.Name.Name == "_" || fn.Name.Name == "init" && fn.Recv == nil {
				continue
			}
			if !yield(fn) {
				return
			}
		}
	}
}

func (u *unit) functions(file *ast.File) []*Function {
	var all []*Function
	prog, generated := u.ssa.Prog, ast.IsGenerated(file)
	for decl := range declarations(file) {
		object := u.objects[decl]
		start, end := prog.Fset.PositionFor(decl.Pos(), false), prog.Fset.PositionFor(decl.End(), false)
		fn := &Function{
			Name: decl.Name.Name, Package: u.Types, GoVersion: u.goVersion(),
			Path: start.Filename, DocLine: start.Line, Line: start.Line, EndLine: end.Line,
			Decl: decl, SSA: prog.FuncValue(object),
			Generated: generated, Test: strings.HasSuffix(start.Filename, "_test.go"),
		}
		if decl.Doc != nil {
			fn.DocLine = prog.Fset.PositionFor(decl.Doc.Pos(), false).Line
		}
		if decl.Recv != nil {
			_, receiver := receiverOf(object.Signature())
			fn.Name = receiver + "." + fn.Name
		}
		if fn.SSA.TypeParams().Len() == 0 {
			fn.Runnable = []*ssa.Function{fn.SSA}
		}
		for _, holder := range u.instances[decl] {
			fn.Runnable = append(fn.Runnable, mentioned(u.ssa.Func(holder)))
		}
		all = append(all, fn)
	}
	return all
}
