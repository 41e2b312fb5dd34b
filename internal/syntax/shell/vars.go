package shell

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"twins/intent"
)

const maxSources = 8

// A variable is a list of items, of which a plain one has one and an unset one none.
// Its slices are never changed in place, so subshells can share them.
type variable struct {
	items []string
	// keys is not nil for an associative array.
	keys []string
	// vague is set if the number of items is unknown.
	vague                       bool
	exported, integer, readOnly bool
	sources                     []intent.Place
}

func unknownVariable() variable { return variable{items: []string{Hole}, vague: true} }

// ambient lists the variables that the shell or any login sets.
const ambient = " PATH USER LOGNAME SHELL TERM LANG LC_ALL OSTYPE HOSTNAME HOSTTYPE MACHTYPE UID EUID PPID RANDOM SRANDOM" +
	" SECONDS LINENO BASHPID BASH BASH_VERSION BASH_VERSINFO BASH_COMMAND SHLVL OLDPWD EPOCHSECONDS EPOCHREALTIME FUNCNAME _ "

func (sh *shell) lookup(name string) variable {
	v, found := sh.vars[name]
	switch {
	case found:
		sh.addSources(v.sources)
		return v
	case name == "@" || name == "*":
		return sh.params
	case name == "#" && !sh.params.vague:
		return scalar(strconv.Itoa(len(sh.params.items)))
	case name == "?" && !sh.listing:
		sh.succeeded()
		return scalar(statusText(sh.status))
	case name == "0":
		return scalar(sh.name)
	case name == "BASH_SOURCE":
		return scalar(Absolute(sh.script.Path))
	case name == "IFS":
		return scalar(" \t\n")
	case isDigits(name):
		return sh.parameter(name)
	case sh.murky || !syntax.ValidName(name) || strings.Contains(ambient, " "+name+" "):
		return unknownVariable()
	}
	return variable{}
}

// nonZero is the value of $? after a [Failure]. It is unknown to everything but
// exit, return and a comparison with 0, so that "rc=$?; exit $rc" stays a failure.
const nonZero = Hole + Hole + Hole + Hole + Hole + Hole + Hole

func (sh *shell) parameter(digits string) variable {
	n, err := strconv.Atoi(digits)
	switch {
	case err != nil || n < 1:
	case sh.params.vague && !allKnown(sh.params.items[:min(n, len(sh.params.items))]):
		return unknownVariable()
	case n <= len(sh.params.items):
		return scalar(sh.params.items[n-1])
	}
	return variable{}
}

// parameters turns the arguments of the command in progress into "$@".
func (w *world) parameters(args []string) variable {
	return variable{items: args, vague: (w.vague || w.listing) && !allKnown(args)}
}

func scalar(value string) variable { return variable{items: []string{value}} }

func isDigits(s string) bool { return s != "" && strings.Trim(s, "0123456789") == "" }

// value returns a variable's first item, or "".
func (sh *shell) value(name string) string {
	if v := sh.lookup(name); len(v.items) > 0 {
		return v.items[0]
	}
	return ""
}

func (w *world) addSources(places []intent.Place) {
	for _, place := range places {
		if len(w.sources) < maxSources && !slices.Contains(w.sources, place) {
			w.sources = append(w.sources, place)
		}
	}
}

// store gives a variable a new value and keeps its attributes.
func (sh *shell) store(name string, v variable) {
	sh.spend(len(v.items) * 8)
	old := sh.vars[name]
	if old.readOnly && !sh.listing {
		giveUp("assigns to " + name + ", which is read-only")
	}
	v.exported, v.integer = old.exported || sh.options.allexport, old.integer
	v.sources = append([]intent.Place{sh.at}, sh.sources...)
	sh.vars[name] = v
}

func (sh *shell) set(name, value string) { sh.store(name, scalar(value)) }

func (sh *shell) export(name, value string) {
	sh.vars[name] = variable{items: []string{value}, exported: true}
}

func (sh *shell) assign(as *syntax.Assign) {
	name := as.Name.Value
	old := sh.vars[name]
	switch {
	case as.Array != nil:
		v := variable{}
		if as.Append {
			v = old
		} else if old.keys != nil {
			v.keys = []string{}
		}
		sh.store(name, sh.withElements(v, as.Array))
	case as.Index != nil:
		value := sh.literal(as.Value)
		if as.Append {
			value = strings.Join(sh.element(old, as.Index).items, "") + value
		}
		sh.store(name, sh.withElement(old, as.Index, value))
	case old.integer && as.Append:
		sh.set(name, sh.arithText(sh.value(name)+"+"+sh.literal(as.Value)).String())
	case old.integer:
		sh.set(name, sh.arithText(sh.literal(as.Value)).String())
	case as.Append:
		value := sh.value(name) + sh.literal(as.Value)
		sh.limit(len(value))
		sh.spend(len(value))
		sh.set(name, value)
	default:
		sh.set(name, sh.literal(as.Value))
	}
}

func (sh *shell) withElements(v variable, array *syntax.ArrayExpr) variable {
	for _, elem := range array.Elems {
		if elem.Index != nil {
			v = sh.withElement(v, elem.Index, sh.literal(elem.Value))
			continue
		}
		items, vague := sh.fields(elem.Value)
		if v.keys != nil {
			return unknownVariable()
		}
		v.items, v.vague = slices.Concat(v.items, items), v.vague || vague
		sh.spend(len(v.items))
	}
	return v
}

func (sh *shell) withElement(v variable, index syntax.ArithmExpr, value string) variable {
	i, key, ok := sh.position(v, index)
	if !ok || i < 0 || i > len(v.items) {
		return unknownVariable() // Arrays with gaps are not modelled.
	}
	sh.spend(len(v.items) * 8)
	if v.items = slices.Clone(v.items); i < len(v.items) {
		v.items[i] = value
		return v
	}
	if v.items = append(v.items, value); v.keys != nil {
		v.keys = append(slices.Clone(v.keys), key)
	}
	return v
}

// position returns where in the items an index points: past them for a new key.
func (sh *shell) position(v variable, index syntax.ArithmExpr) (i int, key string, ok bool) {
	if v.vague || (sh.script.zsh && v.keys == nil) {
		return 0, "", false
	}
	if v.keys == nil {
		n := sh.arith(index)
		if n.value < 0 {
			n.value += int64(len(v.items))
		}
		return int(n.value), "", n.known
	}
	key = sh.script.source(index)
	if word, isWord := index.(*syntax.Word); isWord {
		key = sh.literal(word)
	}
	if i = slices.Index(v.keys, key); i < 0 {
		i = len(v.keys)
	}
	return i, key, known(key)
}

func (sh *shell) element(v variable, index syntax.ArithmExpr) variable {
	i, _, ok := sh.position(v, index)
	switch {
	case !ok:
		return unknownVariable()
	case i < 0 || i >= len(v.items):
		return variable{}
	}
	return scalar(v.items[i])
}

// callFunction runs f with a function's parameters and its own local variables.
func (sh *shell) callFunction(fn function, args []string, f func()) {
	defer sh.descend()()
	params, script, loops := sh.params, sh.script, sh.loops
	frame := map[string]variable{}
	sh.params, sh.script, sh.loops = sh.parameters(args), fn.script, 0
	sh.locals = append(slices.Clip(sh.locals), frame)
	f()
	maps.Copy(sh.vars, frame)
	sh.params, sh.script, sh.loops, sh.locals = params, script, loops, sh.locals[:len(sh.locals)-1]
	if sh.jump == returning {
		sh.jump = noJump
	}
}

// forget makes every variable unknown that the statements could assign, so that
// one pass through them stands for any pass of a loop.
func (sh *shell) forget(stmts []*syntax.Stmt) {
	seen := map[string]bool{}
	lose := func(name string) { sh.store(name, unknownVariable()) }
	var visit func(syntax.Node) bool
	visit = func(node syntax.Node) bool {
		sh.spend(0)
		switch node := node.(type) {
		case *syntax.Assign:
			if node.Name != nil {
				lose(node.Name.Value)
			}
		case *syntax.UnaryArithm:
			if node.Op == syntax.Inc || node.Op == syntax.Dec {
				lose(arithName(node.X))
			}
		case *syntax.BinaryArithm:
			if _, assigns := assignedOperator(node.Op); assigns {
				lose(arithName(node.X))
			}
		case *syntax.Word:
			if fn, found := sh.functions[node.Lit()]; found && !seen[node.Lit()] {
				seen[node.Lit()] = true
				syntax.Walk(fn.body, visit)
			}
		}
		return true
	}
	for _, stmt := range stmts {
		syntax.Walk(stmt, visit)
	}
}
