package shell

import (
	"cmp"
	"maps"
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

const maxListedItems = 256

// A lister walks through all branches, and borrows a shell to expand words.
type lister struct {
	*shell
	Listing
	choices  int
	declared []declaration
	called   map[*syntax.Stmt]bool
	// active holds the functions and files in progress, so that cycles end.
	active []string
}

type declaration struct {
	name string
	// index is its position among the definitions.
	index int
	function
}

func (l *lister) walk(stmts []*syntax.Stmt, ctx Context) {
	for _, stmt := range stmts {
		l.walkStmt(stmt, ctx)
		if cond := earlyExit(stmt); cond != nil && !l.getsPast(stmt) {
			ctx.Skippable, ctx.exits = true, append(slices.Clip(ctx.exits), l.newChoice())
			ctx.Guards = slices.Concat(ctx.Guards, l.existenceTests(cond...))
		}
	}
}

func (l *lister) walkStmt(stmt *syntax.Stmt, ctx Context) {
	l.spend(0)
	ctx.Swallowed = ctx.Swallowed || stmt.Background
	l.at, l.sources, l.jump = l.script.place(stmt), nil, noJump
	for _, redirect := range stmt.Redirs {
		l.walkSubstitutions(redirect, ctx)
	}
	switch cmd := stmt.Cmd.(type) {
	case *syntax.CallExpr:
		l.walkSubstitutions(cmd, ctx)
		l.walkCall(cmd, ctx)
	case *syntax.DeclClause:
		l.walkSubstitutions(cmd, ctx)
		attempt(func() { l.declare(cmd) })
	case *syntax.TestClause:
		l.walkSubstitutions(cmd, ctx)
	case *syntax.ArithmCmd, *syntax.LetClause:
		l.forget([]*syntax.Stmt{stmt})
	case *syntax.Block:
		l.walk(cmd.Stmts, ctx)
	case *syntax.Subshell:
		l.isolated(func() { l.walk(cmd.Stmts, ctx) })
	case *syntax.TimeClause:
		if cmd.Stmt != nil {
			l.walkStmt(cmd.Stmt, ctx)
		}
	case *syntax.BinaryCmd:
		l.walkBinary(cmd, ctx)
	case *syntax.IfClause:
		l.walkIf(cmd, ctx)
	case *syntax.CaseClause:
		l.walkSubstitutions(cmd.Word, ctx)
		l.choose(func(c *choice) {
			for n, item := range cmd.Items {
				c.arm(n, item.Stmts, ctx)
			}
		})
	case *syntax.WhileClause:
		l.forget(cmd.Do)
		l.walk(cmd.Cond, tested(ctx))
		l.walkMaybe(cmd.Do, ctx)
	case *syntax.ForClause:
		l.walkFor(cmd, ctx)
	case *syntax.FuncDecl:
		l.walkFunction(cmd, ctx)
	}
}

func tested(ctx Context) Context {
	ctx.Tested = true
	return ctx
}

func (l *lister) newChoice() int {
	l.choices++
	return l.choices
}

// isolated undoes what f does to the shell's variables and directory.
func (l *lister) isolated(f func()) {
	l.spend(len(l.vars) * 8)
	vars, dir := l.vars, l.dir
	l.vars = maps.Clone(vars)
	f()
	l.vars, l.dir = vars, dir
}

// A choice is a statement whose arms may or may not run.
type choice struct {
	*lister
	id      int
	changed []string
	moved   bool
}

// choose calls f to walk the arms. What any of them changes is unknown afterwards.
func (l *lister) choose(f func(*choice)) {
	c := &choice{lister: l, id: l.newChoice()}
	f(c)
	for _, name := range c.changed {
		l.vars[name] = unknownVariable()
	}
	if c.moved {
		l.dir = Hole
	}
}

func (c *choice) arm(n int, stmts []*syntax.Stmt, ctx Context) {
	ctx.Branches = append(slices.Clip(ctx.Branches), Branch{c.id, n})
	before, dir := c.vars, c.dir
	c.isolated(func() {
		c.walk(stmts, ctx)
		for name, v := range c.vars {
			if !slices.Equal(v.items, before[name].items) {
				c.changed = append(c.changed, name)
			}
		}
		c.moved = c.moved || c.dir != dir
	})
}

// walkMaybe walks statements that may not run.
func (l *lister) walkMaybe(stmts []*syntax.Stmt, ctx Context) {
	l.choose(func(c *choice) { c.arm(0, stmts, ctx) })
}

func (l *lister) walkSubstitutions(node syntax.Node, ctx Context) {
	ctx.Captured = true
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CmdSubst:
			l.isolated(func() { l.walk(node.Stmts, ctx) })
		case *syntax.ProcSubst:
			l.isolated(func() { l.walk(node.Stmts, ctx) })
		case *syntax.Word:
			return plainWord(node) == ""
		default:
			return true
		}
		return false
	})
}

func (l *lister) walkBinary(cmd *syntax.BinaryCmd, ctx Context) {
	if isPipe(cmd) {
		feeding := ctx
		feeding.Sink = cmp.Or(ctx.Sink, commandName(cmd.Y))
		l.isolated(func() { l.walkStmt(cmd.X, feeding) })
		l.isolated(func() { l.walkStmt(cmd.Y, ctx) })
		return
	}
	left := tested(ctx)
	left.Swallowed = ctx.Swallowed || (cmd.Op == syntax.OrStmt && harmless(cmd.Y))
	l.walkStmt(cmd.X, left)
	ctx.Guards = slices.Concat(ctx.Guards, l.existenceTests(cmd.X))
	if cmd.Op == syntax.AndStmt && l.findsFile(cmd.X) {
		l.walkStmt(cmd.Y, ctx)
		return
	}
	if cmd.Op == syntax.AndStmt && commandName(cmd.Y) == "cd" {
		// What follows in the chain runs only if the cd did.
		ctx.Branches = append(slices.Clip(ctx.Branches), Branch{Choice: l.newChoice()})
		l.walkStmt(cmd.Y, ctx)
		return
	}
	l.walkMaybe([]*syntax.Stmt{cmd.Y}, ctx)
}

func (l *lister) walkIf(clause *syntax.IfClause, ctx Context) {
	l.walk(clause.Cond, tested(ctx))
	if len(clause.Cond) == 1 && l.findsFile(clause.Cond[0]) {
		l.walk(clause.Then, ctx)
		return
	}
	l.choose(func(c *choice) {
		for n := 0; clause != nil; n, clause = n+1, clause.Else {
			if n > 0 {
				c.arm(n, clause.Cond, tested(ctx))
			}
			ctx.Guards = slices.Concat(ctx.Guards, l.existenceTests(clause.Cond...))
			c.arm(n, clause.Then, ctx)
		}
	})
}

func (l *lister) walkFor(clause *syntax.ForClause, ctx Context) {
	l.walkSubstitutions(clause.Loop, ctx)
	if iter, ok := clause.Loop.(*syntax.WordIter); ok && iter.Name != nil {
		items := []string{Hole}
		attempt(func() { items, _ = l.loopItems(iter) })
		if allKnown(items) && len(items) <= maxListedItems && (len(items) > 0 || l.input.TrustFiles) {
			for _, item := range items {
				l.set(iter.Name.Value, item)
				l.walk(clause.Do, ctx)
			}
			return
		}
		l.set(iter.Name.Value, Hole)
	}
	l.forget(clause.Do)
	l.walkMaybe(clause.Do, ctx)
}

func (l *lister) walkFunction(decl *syntax.FuncDecl, ctx Context) {
	if decl.Name == nil {
		return
	}
	l.define(decl)
	l.declared = append(l.declared, declaration{decl.Name.Value, len(l.Definitions), l.functions[decl.Name.Value]})
	l.Definitions = append(l.Definitions, Definition{
		Kind: Function, Name: decl.Name.Value, Body: Text(l.script.source(decl.Body)),
		Place: l.script.place(decl), Context: ctx,
	})
}

func (l *lister) walkBody(name string, fn function, args []string, ctx Context) {
	l.called[fn.body], ctx.Function = true, name
	l.once(name+"()", func() {
		l.callFunction(fn, args, func() { l.walkStmt(fn.body, ctx) })
	})
}

func (l *lister) walkUncalled() {
	for _, d := range slices.Clone(l.declared) {
		if !l.called[d.body] {
			l.isolated(func() { l.walkBody(d.name, d.function, []string{Hole}, Context{Uncalled: true}) })
		}
	}
}

// once calls f unless it is already in progress under that key.
func (l *lister) once(key string, f func()) {
	switch {
	case slices.Contains(l.active, key):
	case len(l.active) >= maxDepth/2:
		l.noteLimit("nests too deeply")
	default:
		l.active = append(l.active, key)
		f()
		l.active = l.active[:len(l.active)-1]
	}
}
