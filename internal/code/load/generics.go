package load

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// sampleTypes are what the type parameters of a generic function are set to, one instance for each.
var sampleTypes = [...]string{"int", "string"}

// maxSpelling bounds the depth to which constraints are followed.
const maxSpelling = 6

// instantiate adds a file to the package that mentions instances of its generic functions and of
// the methods of its generic types. There is no other way to have SSA form built for them.
func (l *loader) instantiate(u *unit, checker *types.Checker) error {
	var source strings.Builder
	u.objects, u.instances = map[*ast.FuncDecl]*types.Func{}, map[*ast.FuncDecl][]string{}
	for _, file := range u.files {
		for decl := range declarations(file) {
			fn := u.info.Defs[decl.Name].(*types.Func)
			u.objects[decl] = fn
			previous := ""
			for _, sample := range sampleTypes {
				expr := instanceOf(fn, sample)
				if expr == previous {
					break // it is not generic, or its constraints leave no choice
				}
				previous = expr
				if _, err := types.Eval(l.fset, u.Types, token.NoPos, expr); err != nil {
					continue
				}
				name := fmt.Sprintf("_twinsInstance%d", source.Len())
				fmt.Fprintf(&source, "func %s() interface{} { return %s }\n", name, expr)
				u.instances[decl] = append(u.instances[decl], name)
			}
		}
	}
	if source.Len() == 0 {
		return nil
	}
	file, err := parser.ParseFile(l.fset, "instances.go", "package "+u.Name+"\n"+source.String(), parser.SkipObjectResolution)
	if err != nil {
		return err
	}
	u.files = append(u.files, file)
	// Checking more files starts the order of initialisation afresh, and must not lose it.
	order := slices.Clone(u.info.InitOrder)
	err = checker.Files([]*ast.File{file})
	u.info.InitOrder = order
	return err
}

// instanceOf returns an expression such as "Index[[]int, int]" or "(*Set[int]).Add", or "" if fn is not generic.
func instanceOf(fn *types.Func, sample string) string {
	sig := fn.Signature()
	if sig.TypeParams().Len() > 0 {
		return fn.Name() + typeArguments(sig.TypeParams(), sample)
	}
	if sig.RecvTypeParams().Len() == 0 {
		return ""
	}
	star, named := receiverOf(sig)
	return "(" + star + named + typeArguments(sig.RecvTypeParams(), sample) + ")." + fn.Name()
}

// receiverOf returns "*" or "", and the name of a method's receiver type.
func receiverOf(sig *types.Signature) (star, name string) {
	t := types.Unalias(sig.Recv().Type())
	if pointer, ok := t.(*types.Pointer); ok {
		star, t = "*", types.Unalias(pointer.Elem())
	}
	if named, ok := t.(*types.Named); ok {
		name = named.Obj().Name()
	}
	return star, name
}

func typeArguments(params *types.TypeParamList, sample string) string {
	var args []string
	for param := range params.TypeParams() {
		args = append(args, spell(param, sample, maxSpelling))
	}
	return "[" + strings.Join(args, ", ") + "]"
}

// spell writes t with the sample in place of each type parameter, keeping to constraints such as ~[]E.
func spell(t types.Type, sample string, depth int) string {
	if depth == 0 {
		return sample
	}
	switch t := t.(type) {
	case *types.TypeParam:
		return spell(t.Constraint().Underlying(), sample, depth)
	case *types.Interface:
		if t.NumEmbeddeds() == 1 {
			return spell(t.EmbeddedType(0).Underlying(), sample, depth-1)
		}
	case *types.Union:
		if t.Len() == 1 {
			return spell(t.Term(0).Type(), sample, depth)
		}
	case *types.Slice:
		return "[]" + spell(t.Elem(), sample, depth-1)
	case *types.Map:
		return "map[" + spell(t.Key(), sample, depth-1) + "]" + spell(t.Elem(), sample, depth-1)
	case *types.Basic:
		return t.Name()
	}
	return sample
}

// mentioned returns the instance that one of the added functions returns.
func mentioned(holder *ssa.Function) *ssa.Function {
	instance := holder.Blocks[0].Instrs[0].(*ssa.MakeInterface).X.(*ssa.Function)
	if instance.Syntax() != nil {
		return instance
	}
	// A method expression is a thunk, whose only call is of the method.
	for _, instr := range instance.Blocks[0].Instrs {
		if call, ok := instr.(*ssa.Call); ok && call.Call.StaticCallee() != nil {
			instance = call.Call.StaticCallee()
		}
	}
	return instance
}
