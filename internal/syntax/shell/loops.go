package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// iterate runs a loop's body once, and reports whether the loop goes on.
func (sh *shell) iterate(body []*syntax.Stmt) bool {
	sh.spend(0)
	sh.loops++
	sh.stmts(body)
	sh.loops--
	if sh.jump != breaking && sh.jump != continuing {
		return sh.jump == noJump
	}
	if sh.levels--; sh.levels > 0 {
		return false
	}
	goesOn := sh.jump == continuing
	sh.jump = noJump
	return goesOn
}

// iterateAny stands for one or more passes through a loop.
func (sh *shell) iterateAny(body []*syntax.Stmt) {
	sh.forget(body)
	out := sh.stdout
	if out == nil {
		out = &output{}
	}
	before := out.Len()
	if sh.iterate(body); out.Len() > before {
		sh.print(Hole)
	}
}

// loop runs body for as long as the status of cond is 0.
func (sh *shell) loop(cond func() Status, body []*syntax.Stmt) {
	last := Status(0)
	for {
		status := cond()
		if sh.jump != noJump {
			return
		}
		if status == Unknown && sh.guess() {
			sh.iterateAny(body)
			return
		}
		if status != 0 {
			sh.status = last
			return
		}
		if !sh.iterate(body) {
			return
		}
		last = sh.status
	}
}

func (sh *shell) whileClause(clause *syntax.WhileClause) {
	sh.loop(func() Status {
		if sh.test(clause.Cond...); clause.Until {
			return sh.status.not()
		}
		return sh.status
	}, clause.Do)
}

func (sh *shell) forClause(clause *syntax.ForClause) {
	if counted, ok := clause.Loop.(*syntax.CStyleLoop); ok {
		sh.countedLoop(counted, clause.Do)
		return
	}
	iter, ok := clause.Loop.(*syntax.WordIter)
	if !ok || clause.Select || iter.Name == nil {
		giveUp("uses a loop that is not modelled")
	}
	items, vague := sh.loopItems(iter)
	at, sources := sh.script.place(iter), slices.Clip(sh.sources)
	sh.conclude(0)
	for _, item := range items {
		sh.at, sh.sources = at, sources
		sh.set(iter.Name.Value, item)
		if vague && !known(item) {
			if strings.Trim(item, Hole) != "" || sh.guess() {
				sh.set(iter.Name.Value, Hole)
				sh.iterateAny(clause.Do)
			}
		} else if !sh.iterate(clause.Do) {
			return
		}
	}
}

func (sh *shell) loopItems(iter *syntax.WordIter) (items []string, vague bool) {
	if !iter.InPos.IsValid() && len(iter.Items) == 0 {
		return sh.params.items, sh.params.vague
	}
	return sh.fields(iter.Items...)
}

func (sh *shell) countedLoop(loop *syntax.CStyleLoop, body []*syntax.Stmt) {
	step := loop.Init
	sh.loop(func() Status {
		sh.arith(step)
		if step = loop.Post; loop.Cond == nil {
			return 0
		}
		status := sh.arith(loop.Cond).status()
		if status == Unknown && step != nil {
			sh.forget([]*syntax.Stmt{{Cmd: &syntax.ArithmCmd{X: step}}})
		}
		return status
	}, body)
}
