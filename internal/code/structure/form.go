package structure

import (
	"fmt"
	"go/token"
	"go/types"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/tools/go/ssa"
)

// A form writes one function in a canonical text. Instructions with effects are written in order.
// All others are expressions, which are only written where they are used.
type form struct {
	hasher *Hasher
	fn     *ssa.Function
	text   []byte
	// blocks numbers the blocks in the order in which they are reached.
	blocks map[*ssa.BasicBlock]int
	names  map[ssa.Value]string
	// moments says for each read of memory how much had been written before it.
	moments map[ssa.Value]int
	// phis are numbered by their first use, and written at the end.
	phis        []*ssa.Phi
	allocations int
	// receiver is the name of a method's type, which is left out of the form.
	receiver string
}

func newForm(h *Hasher, fn *ssa.Function) *form {
	f := &form{
		hasher: h, fn: fn,
		blocks: map[*ssa.BasicBlock]int{}, names: map[ssa.Value]string{}, moments: map[ssa.Value]int{},
	}
	outer := fn
	for outer.Parent() != nil {
		outer = outer.Parent()
	}
	if recv := outer.Signature.Recv(); recv != nil {
		f.receiver = strings.TrimPrefix(f.typeName(recv.Type()), "*")
	}
	return f
}

func (f *form) line(parts ...string) {
	f.text = append(append(f.text, strings.Join(parts, " ")...), '\n')
}

func (f *form) write() []byte {
	for i, param := range f.fn.Params {
		f.names[param] = "p" + strconv.Itoa(i)
		f.line(f.typeName(param.Type()))
	}
	for i, free := range f.fn.FreeVars {
		f.names[free] = "f" + strconv.Itoa(i)
	}
	for result := range f.fn.Signature.Results().Variables() {
		f.line("→", f.typeName(result.Type()))
	}
	// Breadth first, a block comes after the blocks that dominate it, and so a value after its definition.
	order := []*ssa.BasicBlock{f.fn.Blocks[0]}
	f.blocks[order[0]] = 0
	for i := 0; i < len(order); i++ {
		for _, next := range f.block(order[i]) {
			if _, ok := f.blocks[next]; !ok {
				f.blocks[next] = len(order)
				order = append(order, next)
			}
			f.line("goto", strconv.Itoa(f.blocks[next]))
		}
	}
	// Writing one φ-node may bring up another.
	for written := 0; written != len(f.phis); written++ {
		f.phi(f.phis[written])
	}
	return f.text
}

// block writes the effects of b, and returns its successors in canonical order.
func (f *form) block(b *ssa.BasicBlock) []*ssa.BasicBlock {
	for _, instr := range b.Instrs {
		switch in := instr.(type) {
		case *ssa.If:
			condition, negated := f.condition(in.Cond)
			if f.line("if", condition); negated {
				return []*ssa.BasicBlock{b.Succs[1], b.Succs[0]}
			}
		case *ssa.Jump:
		default:
			v, isValue := instr.(ssa.Value)
			if isValue && isExpression(v) {
				f.moments[v] = len(f.text)
				continue
			}
			if f.line(f.spell(instr)); isValue {
				f.names[v] = "v" + strconv.Itoa(len(f.text))
			}
		}
	}
	return b.Succs
}

func (f *form) phi(phi *ssa.Phi) {
	preds := phi.Block().Preds
	f.line("φ", strconv.Itoa(f.blocks[phi.Block()]))
	for _, pred := range slices.SortedFunc(slices.Values(preds), func(a, b *ssa.BasicBlock) int { return f.blocks[a] - f.blocks[b] }) {
		f.line(f.name(phi.Edges[slices.Index(preds, pred)]))
	}
}

func isExpression(v ssa.Value) bool {
	switch v := v.(type) {
	case *ssa.Call:
		builtin, ok := v.Call.Value.(*ssa.Builtin)
		return ok && slices.Contains([]string{"len", "cap", "min", "max"}, builtin.Name())
	case *ssa.UnOp:
		return v.Op != token.ARROW
	case *ssa.TypeAssert:
		return v.CommaOk
	case *ssa.Select, *ssa.Next, *ssa.Range:
		return false
	}
	return true
}

func (f *form) name(v ssa.Value) string {
	name, ok := f.names[v]
	if !ok {
		name = f.newName(v)
		f.names[v] = name
	}
	return name
}

func (f *form) newName(v ssa.Value) string {
	switch v := v.(type) {
	case nil:
		return "-"
	case *ssa.Const:
		if v.Value == nil {
			return "zero:" + f.typeName(v.Type())
		}
		return v.Value.ExactString() + ":" + f.typeName(v.Type())
	case *ssa.Global, *ssa.Builtin:
		return v.String()
	case *ssa.Function:
		return f.callee(v)
	case *ssa.Phi:
		f.phis = append(f.phis, v)
		return "φ" + strconv.Itoa(len(f.phis))
	case *ssa.Alloc, *ssa.MakeMap, *ssa.MakeSlice, *ssa.MakeChan:
		// Each allocation is a thing of its own, and one in a loop is new every time.
		instr := v.(ssa.Instruction)
		f.allocations++
		return digest(f.spell(instr), f.allocations, f.blocks[instr.Block()])
	case *ssa.MakeInterface:
		return digest(f.spell(v), f.methods(v.X.Type()))
	case *ssa.UnOp:
		if v.Op != token.MUL {
			break
		}
		return digest(f.spell(v), f.moments[v])
	case *ssa.Lookup, *ssa.Call, *ssa.Convert:
		return digest(f.spell(v.(ssa.Instruction)), f.moments[v])
	}
	if condition, negated, ok := f.comparison(v); ok {
		return digest(condition, negated)
	}
	return digest(f.spell(v.(ssa.Instruction)))
}

func digest(parts ...any) string { return fmt.Sprintf("%x", hashOf(fmt.Appendln(nil, parts...))) }

// methods names those of one of our own types. Whoever gets its value in an interface may call any of them.
func (f *form) methods(t types.Type) []string {
	if pointer, ok := types.Unalias(t).(*types.Pointer); ok {
		t = pointer.Elem()
	}
	var names []string
	if named, ok := types.Unalias(t).(*types.Named); ok && f.hasher.owns(named.Obj().Pkg()) {
		for method := range named.Origin().Methods() {
			if fn := f.fn.Prog.FuncValue(method); fn != nil {
				names = append(names, method.Name()+" "+f.callee(fn))
			}
		}
	}
	slices.Sort(names)
	return names
}

func (f *form) callee(fn *ssa.Function) string {
	generic := fn
	if fn.Origin() != nil && fn.Parent() == nil {
		generic = fn.Origin()
	}
	switch {
	case generic == f.fn:
		return "self"
	case fn.Parent() == nil && (generic.Pkg == nil || !f.hasher.owns(generic.Pkg.Pkg) || len(generic.Blocks) == 0):
		return fn.String()
	}
	return digest(f.hasher.Hash(generic), fn.TypeArgs())
}

// spell writes an instruction with the names of its operands.
func (f *form) spell(instr ssa.Instruction) string {
	var operands []string
	for _, operand := range instr.Operands(nil) {
		operands = append(operands, f.name(*operand))
	}
	if in, ok := instr.(*ssa.BinOp); ok && commutes(in) {
		slices.Sort(operands)
	}
	if v, ok := instr.(ssa.Value); ok {
		operands = append(operands, f.typeName(v.Type()))
	}
	return operation(instr) + "(" + strings.Join(operands, ", ") + ")"
}

// operation names what an instruction does, without its operands.
func operation(instr ssa.Instruction) string {
	detail := ""
	switch in := instr.(type) {
	case *ssa.BinOp:
		detail = in.Op.String()
	case *ssa.UnOp:
		detail = in.Op.String()
	case *ssa.FieldAddr:
		detail = fieldName(in.X.Type(), in.Field)
	case *ssa.Field:
		detail = fieldName(in.X.Type(), in.Field)
	case *ssa.Extract:
		detail = strconv.Itoa(in.Index)
	case *ssa.Select:
		detail = strconv.FormatBool(in.Blocking)
	case ssa.CallInstruction:
		if method := in.Common().Method; method != nil {
			detail = method.Name()
		}
	}
	return fmt.Sprintf("%T %s", instr, detail)
}

func fieldName(t types.Type, index int) string {
	if pointer, ok := t.Underlying().(*types.Pointer); ok {
		t = pointer.Elem()
	}
	if fields, ok := t.Underlying().(*types.Struct); ok {
		return fields.Field(index).Name()
	}
	return strconv.Itoa(index)
}

// typeName leaves out the package of our own types, since a copied function brings its types along.
func (f *form) typeName(t types.Type) string {
	if tuple, ok := t.(*types.Tuple); ok {
		var names []string
		for v := range tuple.Variables() {
			names = append(names, f.typeName(v.Type()))
		}
		return strings.Join(names, ",")
	}
	if _, ok := t.(*types.Signature); ok {
		return "func" // its text holds the names of parameters
	}
	name := types.TypeString(types.Unalias(t), func(pkg *types.Package) string {
		if f.hasher.owns(pkg) {
			return ""
		}
		return pkg.Path()
	})
	if f.receiver != "" && strings.TrimPrefix(name, "*") == f.receiver {
		return "receiver"
	}
	return name
}
