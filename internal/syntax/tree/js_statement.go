package tree

import (
	"strconv"

	"twins/intent"
)

// A frame evaluates the body of one module or one call. It never stops at
// syntax that it does not know: it steps over it, and the value is unknown.
type frame struct {
	*module
	cursor
	scope *scope
	// branches counts the enclosing branches and loops of this body alone.
	branches int
	// result is set by the first return statement, and returned by one that is sure to be reached.
	result   *value
	returned bool
	// target is the variable or member that was read last, which an assignment would change.
	target reference
	// declared holds the names of the declarations so far.
	declared []string
}

type scope struct {
	names  map[string]*value
	parent *scope
}

func (s *scope) owner(name string) *scope {
	for s != nil && s.names[name] == nil {
		s = s.parent
	}
	return s
}

func (s *scope) lookup(name string) *value {
	if owner := s.owner(name); owner != nil {
		return owner.names[name]
	}
	return &value{member: name}
}

func (s *scope) child() *scope { return &scope{names: map[string]*value{}, parent: s} }

func (f *frame) declare(name string, v *value) {
	f.scope.names[name] = v
	f.declared = append(f.declared, name)
}

// within reads what the next pair of brackets holds.
func (f *frame) within(read func()) {
	inner := f.enter()
	outer := f.cursor
	f.cursor = inner
	read()
	f.cursor = outer
}

// perhaps evaluates code that may run never or many times.
func (f *frame) perhaps(evaluate func()) {
	f.branches++
	f.uncertain++
	evaluate()
	f.uncertain--
	f.branches--
}

// since returns the range from the token at start to the last one read.
func (f *frame) since(start int) origin {
	if start >= f.at || f.at > len(f.tokens) {
		return origin{}
	}
	return origin{f.module, intent.Span{Start: f.tokens[start].start, End: f.tokens[f.at-1].end()}}
}

func (f *frame) entry(key string, v *value, start int) entry {
	return entry{key: key, value: v, statement: f.since(start)}
}

func (f *frame) fail(cause string) {
	if f.err == nil {
		f.err = errorAt(f.text, f.peek(0).start, cause)
	}
}

func (f *frame) statements() {
	f.hoistFunctions()
	for !f.done() && !f.returned {
		f.statement()
	}
}

func (f *frame) hoistFunctions() {
	body := f.cursor
	for !f.done() && f.spend(1) {
		if f.skip().text == "function" && f.peek(0).isName() {
			name := f.peek(0).text
			f.scope.names[name] = f.functionAfterKeyword()
		}
	}
	f.cursor = body
}

func (f *frame) statement() {
	defer f.ascend()
	switch {
	case !f.descend():
		f.at = f.end
	case f.accept(";", ",", ":", "case", "default", "break", "continue", "throw"), f.skipTypeDeclaration():
	case f.is("{"):
		f.block()
	case f.is("import") && f.peek(1).text != "(" && f.peek(1).text != ".":
		f.at++
		f.importStatement()
	case f.accept("export"):
		f.exportStatement()
	case f.is("const") && f.peek(1).text == "enum", f.is("async") && f.peek(1).text == "function":
		f.at++
		f.statement()
	case f.accept("enum"):
		f.enum()
	case f.accept("const", "let", "var"):
		f.declarations()
	case f.accept("function"):
		name := f.peek(0).text
		f.declare(name, f.functionAfterKeyword())
	case f.accept("return"):
		f.returnStatement()
	case f.accept("if", "for", "while", "switch", "catch"):
		f.perhaps(f.headAndBody)
	case f.accept("else", "do", "try", "finally"):
		f.perhaps(f.statement)
	default:
		f.expression()
	}
}

func (f *frame) block() {
	outer, declared := f.scope, f.declared
	f.scope = outer.child()
	f.within(f.statements)
	// A "var" outlives its block.
	for _, name := range f.declared[len(declared):] {
		if f.scope.names[name] != nil && outer.names[name] != nil {
			outer.names[name] = &value{}
		}
	}
	f.scope, f.declared = outer, declared
}

func (f *frame) headAndBody() {
	outer := f.scope
	f.scope = outer.child()
	f.accept("await")
	if f.is("(") {
		f.within(f.statements)
		// A loop's variables differ in each round.
		for name := range f.scope.names {
			f.scope.names[name] = &value{}
		}
	}
	f.statement()
	f.scope = outer
}

func (f *frame) returnStatement() {
	result := &value{kind: Null}
	if !f.done() && !f.is(";") && !f.peek(0).startLine {
		result = f.expression()
	}
	if f.result != nil || f.branches > 0 {
		result = &value{}
	}
	if f.result == nil && f.branches > 0 {
		// What follows a return that may be taken may not run. The call restores the count.
		f.uncertain++
	}
	f.result, f.returned = result, f.branches == 0
}

func (f *frame) declarations() {
	for more := true; more; more = f.accept(",") {
		pattern := f.cursor
		f.skip()
		f.skipAnnotation()
		v := &value{}
		if f.accept("=") {
			v = f.expression()
		}
		after := f.cursor
		f.cursor = pattern
		f.bind(v)
		f.cursor = after
	}
}

// bind reads a name or a destructuring pattern, and declares its names as parts of v.
func (f *frame) bind(v *value) {
	switch {
	case f.is("{"):
		f.within(func() { f.bindMembers(v) })
	case f.is("["):
		f.within(func() { f.bindItems(v) })
	default:
		f.declare(f.skip().text, v)
	}
}

func (f *frame) bindMembers(object *value) {
	for !f.done() && f.spend(1+len(object.entries)/scanPerStep) {
		member := &value{}
		if !f.accept("...") {
			start := f.at
			if key := f.propertyName(); key.scalar() {
				member = object.get(key.text)
			}
			if !f.accept(":") {
				f.at = start
			}
		}
		f.bindElement(member)
	}
}

// bindItems binds a list pattern or a function's parameters.
func (f *frame) bindItems(list *value) {
	for index := 0; !f.done() && f.spend(1); index++ {
		switch {
		case f.accept(","):
		case f.accept("..."):
			f.bindElement(&value{})
		default:
			f.bindElement(list.get(strconv.Itoa(index)))
		}
	}
}

func (f *frame) bindElement(v *value) {
	ahead := f.cursor
	ahead.skip()
	ahead.skipAnnotation()
	if ahead.accept("=") && v.kind == Null {
		v = &value{}
	}
	f.bind(v)
	f.cursor = ahead
	f.skipItem()
	f.accept(",")
}
