package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"twins/internal/support/xslices"
)

// commandName returns the first word of a simple command, if it is plain text.
func commandName(stmt *syntax.Stmt) string {
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 {
		return call.Args[0].Lit()
	}
	return ""
}

// harmless reports whether a statement plainly succeeds and records nothing.
func harmless(stmt *syntax.Stmt) bool {
	switch cmd := stmt.Cmd.(type) {
	case *syntax.Block:
		return !slices.ContainsFunc(cmd.Stmts, func(inner *syntax.Stmt) bool { return !harmless(inner) })
	case *syntax.CallExpr:
		name := commandName(stmt)
		if name == "exit" || name == "return" {
			return len(cmd.Args) == 2 && cmd.Args[1].Lit() == "0"
		}
		return !stmt.Negated && slices.Contains([]string{"true", ":", "echo", "printf"}, name)
	}
	return false
}

// earlyExit returns the condition under which a statement leaves its script or function, if there is one.
func earlyExit(stmt *syntax.Stmt) []*syntax.Stmt {
	switch cmd := stmt.Cmd.(type) {
	case *syntax.BinaryCmd:
		if !isPipe(cmd) && leaves(cmd.Y) {
			return []*syntax.Stmt{cmd.X}
		}
	case *syntax.IfClause:
		for clause := cmd; clause != nil; clause = clause.Else {
			if slices.ContainsFunc(clause.Then, func(inner *syntax.Stmt) bool { return leaves(inner) || earlyExit(inner) != nil }) {
				return cmd.Cond
			}
		}
	case *syntax.CaseClause:
		if slices.ContainsFunc(cmd.Items, func(item *syntax.CaseItem) bool { return slices.ContainsFunc(item.Stmts, leaves) }) {
			return []*syntax.Stmt{}
		}
	}
	return nil
}

func leaves(stmt *syntax.Stmt) bool {
	if block, ok := stmt.Cmd.(*syntax.Block); ok {
		return slices.ContainsFunc(block.Stmts, leaves)
	}
	name := commandName(stmt)
	return name == "exit" || name == "return" || name == "continue"
}

func isFileTest(op string) bool {
	return slices.Contains([]string{"-e", "-f", "-d", "-r", "-x", "-s"}, op)
}

// findsFile reports whether a condition only asks for files, which can be trusted to be there.
func (l *lister) findsFile(cond *syntax.Stmt) bool {
	if !l.input.TrustFiles {
		return false
	}
	if chain, ok := cond.Cmd.(*syntax.BinaryCmd); ok {
		return chain.Op == syntax.AndStmt && l.findsFile(chain.X) && l.findsFile(chain.Y)
	}
	_, isTest := cond.Cmd.(*syntax.TestClause)
	if name := commandName(cond); (!isTest && name != "[" && name != "test") || len(l.existenceTests(cond)) == 0 {
		return false
	}
	found := false
	attempt(func() { found = l.subshell(func(sub *shell) { sub.test(cond) }) == 0 })
	return found
}

// getsPast reports whether a statement is "[ -f x ] || return" for a file that is there.
func (l *lister) getsPast(stmt *syntax.Stmt) bool {
	chain, ok := stmt.Cmd.(*syntax.BinaryCmd)
	return ok && chain.Op == syntax.OrStmt && l.findsFile(chain.X)
}

// existenceTests returns the files and programs that a condition asks for.
func (l *lister) existenceTests(cond ...*syntax.Stmt) []Text {
	var subjects []string
	for _, stmt := range cond {
		syntax.Walk(stmt, func(node syntax.Node) bool {
			l.spend(0)
			switch node := node.(type) {
			case *syntax.UnaryTest:
				if word, ok := node.X.(*syntax.Word); ok && isFileTest(node.Op.String()) {
					subjects = append(subjects, l.writtenWords(word)...)
				}
			case *syntax.CallExpr:
				subjects = append(subjects, l.askedFor(node)...)
			}
			return true
		})
	}
	return xslices.As[Text](subjects)
}

func (l *lister) askedFor(call *syntax.CallExpr) []string {
	if len(call.Args) < 2 {
		return nil
	}
	var subjects []string
	switch name := call.Args[0].Lit(); {
	case name == "[" || name == "test":
		for i, word := range call.Args[:len(call.Args)-1] {
			if isFileTest(word.Lit()) {
				subjects = append(subjects, l.writtenWords(call.Args[i+1])...)
			}
		}
	case slices.Contains([]string{"which", "type", "hash"}, name) || (name == "command" && call.Args[1].Lit() == "-v"):
		return operands(l.writtenWords(call.Args[1:]...))
	case call.Args[len(call.Args)-1].Lit() == "--version":
		return l.writtenWords(call.Args[len(call.Args)-2])
	case l.asksForProgram(name):
		return l.writtenWords(call.Args[1])
	}
	return subjects
}

// asksForProgram reports whether a function is a short wrapper such as has() { command -v "$1"; }.
func (l *lister) asksForProgram(name string) bool {
	fn, found := l.functions[name]
	if !found {
		return false
	}
	block, ok := fn.body.Cmd.(*syntax.Block)
	return ok && len(block.Stmts) == 1 && slices.Contains([]string{"command", "which", "type", "hash"}, commandName(block.Stmts[0]))
}
