package interp

import (
	"go/types"
	"sync"

	"golang.org/x/tools/go/ssa"
	"golang.org/x/tools/go/types/typeutil"
)

// A Program holds what all machines share: layouts, compiled code and package-level variables.
// It is safe for concurrent use.
type Program struct {
	ssa *ssa.Program
	own map[*types.Package]bool
	// variable holds the package-level variables that may change after initialisation.
	variable map[*ssa.Global]bool
	models   map[string]model

	typesMu  sync.Mutex
	types    typeutil.Map
	funcs    sync.Map // *ssa.Function → *Func
	packages sync.Map // *ssa.Package → *globals
}

// NewProgram prepares prog, which must instantiate generics and have bare initialisers. The packages
// in own are those under study, and must be built. Any other package is built when a run first needs it.
func NewProgram(prog *ssa.Program, own []*ssa.Package) *Program {
	p := &Program{ssa: prog, own: map[*types.Package]bool{}, variable: map[*ssa.Global]bool{}, models: allModels()}
	for _, pkg := range own {
		p.own[pkg.Pkg] = true
	}
	for _, pkg := range own {
		for _, fn := range declared(pkg) {
			p.markVariables(fn)
		}
	}
	return p
}

// Owns reports whether pkg is one of the packages under study.
func (p *Program) Owns(pkg *types.Package) bool { return p.own[pkg] }

// Lookup returns a type of a loaded package, or nil.
func (p *Program) Lookup(path, name string) types.Type {
	if pkg := p.ssa.ImportedPackage(path); pkg != nil && pkg.Type(name) != nil {
		return pkg.Type(name).Type()
	}
	return nil
}

// declared returns the functions and methods of pkg, in no fixed order.
func declared(pkg *ssa.Package) []*ssa.Function {
	var all []*ssa.Function
	for _, member := range pkg.Members {
		switch member := member.(type) {
		case *ssa.Function:
			all = append(all, member)
		case *ssa.Type:
			if named, ok := member.Type().(*types.Named); ok {
				for method := range named.Methods() {
					if fn := pkg.Prog.FuncValue(method); fn != nil {
						all = append(all, fn)
					}
				}
			}
		}
	}
	return all
}

// A Func is a function that machines can call.
type Func struct {
	ssa   *ssa.Function
	model model
	code  func() *code
	// Signature returns the types of the parameters, the receiver first, and of the results.
	Signature func() (params, results []*Type)
}

// Func returns the callable form of fn.
func (p *Program) Func(fn *ssa.Function) *Func {
	known, ok := p.funcs.Load(fn)
	if !ok {
		known, _ = p.funcs.LoadOrStore(fn, &Func{
			ssa:       fn,
			model:     p.modelOf(fn),
			code:      sync.OnceValue(func() *code { return p.compile(fn) }),
			Signature: sync.OnceValues(func() (_, _ []*Type) { return p.signature(fn.Signature) }),
		})
	}
	return known.(*Func)
}

func (p *Program) signature(sig *types.Signature) (params, results []*Type) {
	if sig.Recv() != nil {
		params = append(params, p.Type(sig.Recv().Type()))
	}
	t := p.Type(sig)
	return append(params, t.Params...), t.Results
}

// method returns a method of the concrete type t, or nil. An exported name needs no package.
func (p *Program) method(t *Type, pkg *types.Package, name string) *Func {
	id := types.Id(pkg, name)
	known, ok := t.methods.Load(id)
	if !ok {
		var fn *Func
		if sel := p.ssa.MethodSets.MethodSet(t.Go).Lookup(pkg, name); sel != nil {
			fn = p.Func(p.ssa.MethodValue(sel))
		}
		known, _ = t.methods.LoadOrStore(id, fn)
	}
	return known.(*Func)
}

// packageOf also knows the package of closures, instances and wrappers. It may return nil.
func packageOf(fn *ssa.Function) *types.Package {
	for fn.Parent() != nil {
		fn = fn.Parent()
	}
	switch {
	case fn.Pkg != nil:
		return fn.Pkg.Pkg
	case fn.Object() != nil:
		return fn.Object().Pkg()
	}
	return nil
}

func hasBody(fn *ssa.Function) bool {
	if fn.Pkg != nil {
		fn.Pkg.Build()
	}
	return len(fn.Blocks) > 0
}

// Obstacle names something in fn's own body that no run can get past, or returns "".
// It saves trying: what fn's callees do only shows in a run.
func (p *Program) Obstacle(fn *ssa.Function) string {
	for instr := range Instructions(fn) {
		switch instr.(type) {
		case *ssa.Go, *ssa.Select, *ssa.Send, *ssa.MakeChan:
			return "uses goroutines or channels"
		}
		for _, operand := range instr.Operands(nil) {
			switch v := (*operand).(type) {
			case *ssa.Global:
				if p.variable[v] {
					return "uses the variable " + v.String()
				}
			case *ssa.Function:
				if p.Func(v).model == nil && !hasBody(v) {
					return "calls " + v.String()
				}
			}
		}
	}
	return ""
}

// Instructions yields the instructions of fn and of the closures in it.
func Instructions(fn *ssa.Function) func(yield func(ssa.Instruction) bool) {
	return func(yield func(ssa.Instruction) bool) {
		for _, member := range WithClosures(fn) {
			for _, b := range member.Blocks {
				for _, instr := range b.Instrs {
					if !yield(instr) {
						return
					}
				}
			}
		}
	}
}
