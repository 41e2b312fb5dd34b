package shell

import (
	"maps"
	"slices"
	"strconv"

	"mvdan.cc/sh/v3/syntax"
)

func (sh *shell) stmts(stmts []*syntax.Stmt) {
	for _, stmt := range stmts {
		if sh.jump != noJump {
			return
		}
		sh.stmt(stmt)
	}
}

// body runs statements whose status is 0 if there are none.
func (sh *shell) body(stmts []*syntax.Stmt) {
	if len(stmts) == 0 {
		sh.status = 0
	}
	sh.stmts(stmts)
}

// condition runs statements with "set -e" off, and reports whether they succeeded.
func (sh *shell) condition(stmts ...*syntax.Stmt) bool {
	sh.test(stmts...)
	return sh.jump == noJump && sh.succeeded()
}

func (sh *shell) test(stmts ...*syntax.Stmt) {
	sh.testing++
	sh.stmts(stmts)
	sh.testing--
}

func (sh *shell) stmt(stmt *syntax.Stmt) {
	sh.spend(0)
	switch {
	case stmt.Background || stmt.Coprocess || stmt.Disown:
		sh.subshell(func(sub *shell) {
			sub.stdin = &input{}
			sub.redirected(stmt)
		})
		sh.status = 0
	case stmt.Negated:
		sh.testing++
		sh.redirected(stmt)
		if sh.testing--; sh.jump == noJump {
			sh.status = sh.status.not()
		}
	default:
		if ran := sh.redirected(stmt); !ran || failsAlone(stmt.Cmd) {
			sh.afterFailure()
		}
	}
}

// failsAlone reports whether "set -e" looks at a command itself, and not at those inside it.
func failsAlone(cmd syntax.Command) bool {
	switch cmd := cmd.(type) {
	case *syntax.BinaryCmd:
		return isPipe(cmd)
	case *syntax.Block, *syntax.IfClause, *syntax.WhileClause, *syntax.ForClause, *syntax.CaseClause, *syntax.TimeClause:
		return false
	}
	return true
}

func isPipe(cmd *syntax.BinaryCmd) bool { return cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll }

// afterFailure applies the ERR trap and "set -e".
func (sh *shell) afterFailure() {
	trap := sh.traps["ERR"]
	isWatched := sh.options.errexit || trap != ""
	if sh.jump != noJump || sh.testing > 0 || !isWatched || sh.succeeded() {
		return
	}
	if trap != "" && len(sh.locals) > 0 {
		giveUp("fails in a function under an ERR trap")
	} else if trap != "" {
		sh.runTrap(trap)
	}
	if sh.options.errexit {
		sh.jump = exiting
	}
}

// redirected runs a statement's command, and returns false if a redirection failed.
func (sh *shell) redirected(stmt *syntax.Stmt) bool {
	sh.at, sh.sources = sh.script.place(stmt), nil
	if stmt.Cmd != nil {
		sh.at = sh.script.place(stmt.Cmd)
	}
	// The words of a simple command are expanded before its redirections apply.
	run := func() { sh.command(stmt.Cmd) }
	keep := false
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok {
		run = sh.prepare(call)
		keep = len(call.Args) == 1 && call.Args[0].Lit() == "exec"
	}
	saved := sh.streams
	ok := true
	for _, redirect := range stmt.Redirs {
		ok = ok && sh.redirect(redirect)
	}
	if !ok {
		sh.write(sh.stderr, Hole)
		sh.status = 1
	} else if sh.jump == noJump {
		run()
	}
	if len(stmt.Redirs) > 0 && !keep {
		sh.streams = saved
	}
	return ok
}

func (sh *shell) command(cmd syntax.Command) {
	switch cmd := cmd.(type) {
	case nil:
		sh.status = 0
	case *syntax.Block:
		sh.body(cmd.Stmts)
	case *syntax.Subshell:
		sh.status = sh.subshell(func(sub *shell) { sub.body(cmd.Stmts) })
	case *syntax.BinaryCmd:
		if isPipe(cmd) {
			sh.pipeline(cmd)
		} else if sh.condition(cmd.X) == (cmd.Op == syntax.AndStmt) && sh.jump == noJump {
			sh.stmt(cmd.Y)
		}
	case *syntax.IfClause:
		sh.ifClause(cmd)
	case *syntax.CaseClause:
		sh.caseClause(cmd)
	case *syntax.WhileClause:
		sh.whileClause(cmd)
	case *syntax.ForClause:
		sh.forClause(cmd)
	case *syntax.FuncDecl:
		sh.define(cmd)
	case *syntax.TestClause:
		sh.conclude(sh.testExpr(cmd.X))
	case *syntax.ArithmCmd:
		sh.conclude(sh.arith(cmd.X).status())
	case *syntax.LetClause:
		for _, expr := range cmd.Exprs {
			sh.conclude(sh.arith(expr).status())
		}
	case *syntax.DeclClause:
		sh.conclude(sh.declare(cmd))
	case *syntax.TimeClause:
		if cmd.Stmt != nil {
			sh.stmt(cmd.Stmt)
		}
	default:
		giveUp("uses syntax that is not modelled")
	}
}

// conclude sets the status of a command, unless an expansion in it ended the shell.
func (sh *shell) conclude(status Status) {
	if sh.jump != exiting {
		sh.status = status
	}
}

func (sh *shell) define(decl *syntax.FuncDecl) {
	// Subshells share the map, so it is never changed in place.
	sh.spend(len(sh.functions) * 8)
	functions := map[string]function{}
	maps.Copy(functions, sh.functions)
	if decl.Name != nil {
		functions[decl.Name.Value] = function{decl.Body, sh.script}
	}
	sh.functions, sh.status = functions, 0
}

// pipeline runs the stages one after the other, each on the whole output of the last.
func (sh *shell) pipeline(cmd *syntax.BinaryCmd) {
	pipe := &output{}
	left := sh.subshell(func(sub *shell) {
		if sub.stdout = pipe; cmd.Op == syntax.PipeAll {
			sub.stderr = pipe
		}
		sub.stmt(cmd.X)
		if inner, ok := cmd.X.Cmd.(*syntax.BinaryCmd); ok && isPipe(inner) {
			sh.vars["PIPESTATUS"] = sub.vars["PIPESTATUS"]
		} else {
			sh.vars["PIPESTATUS"] = scalar(statusText(sub.status))
		}
	})
	upstream := sh.sources
	sh.status = sh.subshell(func(sub *shell) {
		sub.stdin = &input{text: pipe.String(), sources: upstream}
		sub.stmt(cmd.Y)
	})
	sh.vars["PIPESTATUS"] = variable{items: append(slices.Clip(sh.vars["PIPESTATUS"].items), statusText(sh.status))}
	if sh.options.pipefail && sh.status == 0 {
		sh.status = left
	} else if sh.options.pipefail && sh.status == Unknown && left.OK() == No {
		sh.status = Failure
	}
}

func statusText(status Status) string {
	switch status {
	case Unknown:
		return Hole
	case Failure:
		return nonZero
	}
	return strconv.Itoa(int(status))
}

func (sh *shell) ifClause(clause *syntax.IfClause) {
	for ; clause != nil; clause = clause.Else {
		if len(clause.Cond) == 0 || sh.condition(clause.Cond...) {
			sh.body(clause.Then)
			return
		}
		if sh.jump != noJump {
			return
		}
	}
	sh.status = 0
}

func (sh *shell) caseClause(clause *syntax.CaseClause) {
	subject := sh.literal(clause.Word)
	sources, ran, falling := slices.Clip(sh.sources), false, false
	for _, item := range clause.Items {
		if sh.jump != noJump {
			return
		}
		if sh.sources = sources; !falling && !sh.armMatches(item, subject) {
			continue
		}
		sh.body(item.Stmts)
		if ran, falling = true, item.Op == syntax.Fallthrough; item.Op == syntax.Break {
			return
		}
	}
	if !ran {
		sh.conclude(0)
	}
}

func (sh *shell) armMatches(item *syntax.CaseItem, subject string) bool {
	sh.at = sh.script.between(item.Patterns[0].Pos(), item.Patterns[len(item.Patterns)-1].End())
	matched := No
	for _, word := range item.Patterns {
		switch sh.matchCase(sh.quotedWith(word, quoteGlob), subject) {
		case Yes:
			return true
		case Maybe:
			matched = Maybe
		case No:
		}
	}
	return sh.settle(Hole, matched)
}
