package structure

import (
	"cmp"
	"fmt"
	"go/ast"
	"go/token"
	"slices"
	"strconv"
)

// AddsReturn reports whether the body of longer is that of shorter with one more "if" that returns, apart from the names of variables.
func AddsReturn(longer, shorter *ast.FuncDecl) bool {
	want := spell(shorter, nil)
	for node := range ast.Preorder(longer.Body) {
		branch, ok := node.(*ast.IfStmt)
		if !ok || branch.Else != nil || len(branch.Body.List) == 0 {
			continue
		}
		if _, returns := branch.Body.List[len(branch.Body.List)-1].(*ast.ReturnStmt); returns && slices.Equal(spell(longer, branch), want) {
			return true
		}
	}
	return false
}

// spell lists the nodes of a function but for one statement. The names that it declares are numbered as they come.
func spell(decl *ast.FuncDecl, without ast.Stmt) []string {
	var words []string
	declared, numbers, kept := declaredIn(decl), map[string]int{}, map[ast.Expr]bool{}
	visit := func(node ast.Node) bool {
		if node == without && node != nil {
			return false
		}
		word := fmt.Sprintf("%T", node)
		switch node := node.(type) {
		case *ast.SelectorExpr:
			kept[node.Sel] = true
		case *ast.Ident:
			if word = node.Name; !kept[node] && declared[node.Name] {
				numbers[node.Name] = cmp.Or(numbers[node.Name], len(numbers)+1)
				word = strconv.Itoa(numbers[node.Name])
			}
		case *ast.BasicLit:
			word += node.Value
		case *ast.BinaryExpr:
			word += node.Op.String()
		case *ast.UnaryExpr:
			word += node.Op.String()
		case *ast.AssignStmt:
			word += node.Tok.String()
		case *ast.IncDecStmt:
			word += node.Tok.String()
		case *ast.BranchStmt:
			word += node.Tok.String()
		}
		words = append(words, word)
		return true
	}
	ast.Inspect(decl.Type, visit)
	ast.Inspect(decl.Body, visit)
	return words
}

// declaredIn returns the names of a function's receiver, parameters and variables.
func declaredIn(decl *ast.FuncDecl) map[string]bool {
	declared := map[string]bool{}
	add := func(names ...ast.Expr) {
		for _, name := range names {
			if ident, ok := name.(*ast.Ident); ok {
				declared[ident.Name] = true
			}
		}
	}
	for node := range ast.Preorder(decl) {
		switch node := node.(type) {
		case *ast.Field:
			for _, name := range node.Names {
				add(name)
			}
		case *ast.ValueSpec:
			for _, name := range node.Names {
				add(name)
			}
		case *ast.RangeStmt:
			add(node.Key, node.Value)
		case *ast.AssignStmt:
			if node.Tok == token.DEFINE {
				add(node.Lhs...)
			}
		}
	}
	return declared
}
