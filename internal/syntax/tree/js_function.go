package tree

import "github.com/tdewolff/parse/v2/js"

// A function is a closure. Its body is only looked at when it is called.
type function struct {
	module       *module
	scope        *scope
	params, body cursor
	// concise marks an arrow function whose body is an expression.
	concise bool
	running bool
}

// functionAfterKeyword reads "name(params): Type { body }", in which the name is optional.
func (f *frame) functionAfterKeyword() *value {
	generator := f.accept("*")
	if f.peek(0).isName() {
		f.skip()
	}
	f.skipTypeArguments()
	params := f.enter()
	f.skipAnnotation()
	if !f.is("{") {
		return &value{}
	}
	body := f.enter()
	if generator {
		return &value{}
	}
	return &value{function: &function{module: f.module, scope: f.scope, params: params, body: body}}
}

// arrowFunction reads one if it comes next, and else returns nil.
func (f *frame) arrowFunction() *value {
	ahead := f.cursor
	if ahead.peek(1).text != "=>" {
		ahead.accept("async")
	}
	ahead.skipTypeArguments()
	fn := function{module: f.module, scope: f.scope, params: cursor{f.tokens, ahead.at, ahead.at + 1}}
	switch {
	case ahead.is("("):
		fn.params = ahead.enter()
		ahead.skipAnnotation()
	case !js.IsIdentifier(ahead.skip().kind):
		return nil
	}
	if !ahead.accept("=>") {
		return nil
	}
	if fn.concise = !ahead.is("{"); fn.concise {
		fn.body = ahead
		ahead.skipItem()
		fn.body.end = ahead.at
		f.spend((fn.body.end - fn.body.at) / scanPerStep)
	} else {
		fn.body = ahead.enter()
	}
	f.cursor = ahead
	return &value{function: new(fn)}
}

// call evaluates a function. Arguments that are not given are unknown, and so is the result of recursion.
func (r *run) call(fn *function, args []*value) *value {
	if fn.running || !r.spend((fn.body.end-fn.params.at)/scanPerStep) {
		return &value{}
	}
	uncertain := r.uncertain
	fn.running = true
	defer func() { fn.running, r.uncertain = false, uncertain }()

	f := &frame{module: fn.module, cursor: fn.params, scope: fn.scope.child()}
	f.bindItems(listValue(args...))
	f.cursor = fn.body
	if fn.concise {
		return f.expression()
	}
	if f.statements(); f.result == nil {
		return &value{}
	}
	return f.result
}

// perhapsCall evaluates a function that someone else calls, who knows how often and with what.
func (r *run) perhapsCall(fn *function) *value {
	r.uncertain++
	defer func() { r.uncertain-- }()
	return r.call(fn, nil)
}
