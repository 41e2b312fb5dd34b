package shell

import (
	"maps"
	"slices"
	"strings"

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
	function
}

func (l *lister) walk(stmts []*syntax.Stmt, ctx Context) {
	for _, stmt := range stmts {
		l.walkStmt(stmt, ctx)
		if cond := earlyExit(stmt); cond != nil {
			ctx.Skippable = true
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
		choice := l.newChoice()
		for arm, item := range cmd.Items {
			l.walkArm(item.Stmts, ctx, Branch{choice, arm})
		}
	case *syntax.WhileClause:
		l.forget(cmd.Do)
		l.walk(cmd.Cond, tested(ctx))
		l.walkArm(cmd.Do, ctx, Branch{Choice: l.newChoice()})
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
	vars, dir := maps.Clone(l.vars), l.dir
	f()
	l.vars, l.dir = vars, dir
}

// walkArm walks statements that may not run. What they change is unknown afterwards.
func (l *lister) walkArm(stmts []*syntax.Stmt, ctx Context, branch Branch) {
	ctx.Branches = append(slices.Clip(ctx.Branches), branch)
	l.spend(len(l.vars) * 8)
	before, dir := maps.Clone(l.vars), l.dir
	l.walk(stmts, ctx)
	for name, v := range l.vars {
		if !slices.Equal(v.items, before[name].items) {
			l.vars[name] = unknownVariable()
		}
	}
	if l.dir != dir {
		l.dir = Hole
	}
}

func (l *lister) walkSubstitutions(node syntax.Node, ctx Context) {
	ctx.Captured = true
	syntax.Walk(node, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CmdSubst:
			l.isolated(func() { l.walk(node.Stmts, ctx) })
		case *syntax.ProcSubst:
			l.isolated(func() { l.walk(node.Stmts, ctx) })
		default:
			return true
		}
		return false
	})
}

func (l *lister) walkBinary(cmd *syntax.BinaryCmd, ctx Context) {
	if isPipe(cmd) {
		l.isolated(func() { l.walkStmt(cmd.X, ctx) })
		l.isolated(func() { l.walkStmt(cmd.Y, ctx) })
		return
	}
	left := tested(ctx)
	left.Swallowed = ctx.Swallowed || (cmd.Op == syntax.OrStmt && harmless(cmd.Y))
	l.walkStmt(cmd.X, left)
	ctx.Guards = slices.Concat(ctx.Guards, l.existenceTests(cmd.X))
	if cmd.Op == syntax.AndStmt && commandName(cmd.Y) == "cd" {
		// What follows in the chain runs only if the cd did.
		ctx.Branches = append(slices.Clip(ctx.Branches), Branch{Choice: l.newChoice()})
		l.walkStmt(cmd.Y, ctx)
		return
	}
	l.walkArm([]*syntax.Stmt{cmd.Y}, ctx, Branch{Choice: l.newChoice()})
}

func (l *lister) walkIf(clause *syntax.IfClause, ctx Context) {
	choice := l.newChoice()
	for arm := 0; clause != nil; arm, clause = arm+1, clause.Else {
		if arm == 0 {
			l.walk(clause.Cond, tested(ctx))
		} else {
			l.walkArm(clause.Cond, tested(ctx), Branch{choice, arm})
		}
		ctx.Guards = slices.Concat(ctx.Guards, l.existenceTests(clause.Cond...))
		l.walkArm(clause.Then, ctx, Branch{choice, arm})
	}
}

func (l *lister) walkFor(clause *syntax.ForClause, ctx Context) {
	l.walkSubstitutions(clause.Loop, ctx)
	if iter, ok := clause.Loop.(*syntax.WordIter); ok && iter.Name != nil {
		items := []string{Hole}
		attempt(func() { items, _ = l.loopItems(iter) })
		if allKnown(items) && len(items) > 0 && len(items) <= maxListedItems {
			for _, item := range items {
				l.set(iter.Name.Value, item)
				l.walk(clause.Do, ctx)
			}
			return
		}
		l.set(iter.Name.Value, Hole)
	}
	l.forget(clause.Do)
	l.walkArm(clause.Do, ctx, Branch{Choice: l.newChoice()})
}

func (l *lister) walkFunction(decl *syntax.FuncDecl, ctx Context) {
	if decl.Name == nil {
		return
	}
	l.define(decl)
	l.declared = append(l.declared, declaration{decl.Name.Value, l.functions[decl.Name.Value]})
	l.Definitions = append(l.Definitions, Definition{
		Kind: Function, Name: decl.Name.Value, Body: Text(l.script.source(decl.Body)),
		Keyword: decl.RsrvWord, Place: l.script.place(decl), Context: ctx,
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
	if !slices.Contains(l.active, key) && len(l.active) < maxDepth/2 {
		l.active = append(l.active, key)
		f()
		l.active = l.active[:len(l.active)-1]
	}
}

// writtenWords expands words and leaves their patterns for files alone.
func (l *lister) writtenWords(words ...*syntax.Word) []string {
	var all []string
	l.literalGlobs = true
	for _, word := range words {
		fields := []string{Hole}
		attempt(func() { fields = l.words(word) })
		all = append(all, fields...)
	}
	l.literalGlobs = false
	return all
}

func (l *lister) walkCall(call *syntax.CallExpr, ctx Context) {
	args := l.writtenWords(call.Args...)
	var env []Assignment
	for _, as := range call.Assigns {
		value := Hole
		if len(args) > 0 {
			attempt(func() { value = l.literal(as.Value) })
			env = append(env, Assignment{as.Name.Value, Text(value)})
		} else if attempt(func() { l.assign(as) }) != "" {
			l.store(as.Name.Value, unknownVariable())
		}
	}
	if len(args) == 0 {
		return
	}
	if fn, found := l.functions[args[0]]; found && !slices.Contains(l.active, args[0]+"()") {
		l.walkBody(args[0], fn, args[1:], ctx)
		return
	}
	dir, _ := relative(l.dir)
	l.Calls = append(l.Calls, Call{texts(args), l.script.place(call), env, Text(dir), ctx})
	l.applyEffects(call, args, ctx)
}

// applyEffects carries out what a builtin does to the rest of the listing.
func (l *lister) applyEffects(call *syntax.CallExpr, args []string, ctx Context) {
	switch args[0] {
	case "cd", "pushd":
		l.cd(args[1:])
	case "popd":
		l.cd([]string{"-"})
	case "shift", "set":
		if !slices.Contains(l.params, Hole) {
			attempt(func() { l.callCommand(args) })
		}
	case "read", "mapfile", "readarray", "getopts":
		for _, name := range args[1:] {
			l.store(name, unknownVariable())
		}
	case ".", "source":
		if len(args) > 1 {
			l.walkSourced(args[1], ctx)
		}
	case "alias", "unalias", "unfunction", "unset":
		l.noteDefinitions(call, args, ctx)
	}
}

func (l *lister) walkSourced(name string, ctx Context) {
	abs := join(l.dir, name)
	text, opened := l.content(abs)
	if opened != Yes || !known(text) {
		return
	}
	l.once(abs, func() {
		file, _ := relative(abs)
		l.spend(len(text) * 4)
		script, err := ParseLoosely(file, text, l.script.zsh)
		if l.Sourced = append(l.Sourced, file); err != nil {
			l.Errors = append(l.Errors, err)
		}
		outer, zero := l.script, l.name
		if l.script = script; script.zsh {
			l.name = abs
		}
		l.walk(script.stmts, ctx)
		l.script, l.name = outer, zero
	})
}

func (l *lister) noteDefinitions(call *syntax.CallExpr, args []string, ctx Context) {
	names := operands(args[1:])
	flags := strings.Join(args[1:len(args)-len(names)], "")
	kind := Alias
	switch {
	case args[0] == "unset" && !strings.Contains(flags, "f"):
		l.unset(args[1:])
		return
	case args[0] == "unset" || args[0] == "unfunction":
		kind = Unfunction
	case args[0] == "unalias":
		if kind = Unalias; strings.ContainsAny(flags, "am") {
			names = []string{Hole}
		}
	case strings.Contains(flags, "g"):
		kind = GlobalAlias
	case strings.Contains(flags, "s"):
		kind = SuffixAlias
	}
	for _, word := range names {
		if name, body, defines := strings.Cut(word, "="); defines || args[0] != "alias" {
			l.Definitions = append(l.Definitions, Definition{Kind: kind, Name: name, Body: Text(body), Place: l.script.place(call), Context: ctx})
		}
	}
}
