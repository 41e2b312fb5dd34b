package tree

import (
	"fmt"
	"path"
	"strings"

	"twins/intent"
)

// Limits on evaluating one module with all that it imports.
const (
	// maxSteps counts expressions evaluated and values copied.
	maxSteps = maxNodes
	// scanPerStep is how many members may be searched, or bytes joined, for one step.
	scanPerStep = 16
	// functionDepth is what a function's result counts towards maxDepth.
	functionDepth = maxDepth / 4
	maxModules    = 16
)

// ParseModule gives the value that a JavaScript or TypeScript module exports: its default export,
// or module.exports, or else an object of its named exports. An exported function stands for its result.
//
// Nothing is run. Constants, spreads, small functions and the common methods of lists and objects
// are followed; all else is [Unknown], and so is whatever a branch or a loop may have changed.
//
// Relative imports are resolved against file and fetched with read, which may be nil.
func ParseModule(file, text string, read func(file string) (text string, ok bool)) (*Node, error) {
	return Imports{File: read}.Parse(file, text)
}

// Imports supply the modules that another one imports. Either function may be nil.
type Imports struct {
	// File returns the text of a file that a relative import may mean.
	File func(file string) (text string, ok bool)
	// Package returns what a package is known to export, as JSON.
	Package func(name string) (json string, ok bool)
}

// Parse is like [ParseModule], and can follow imports of packages too.
func (imports Imports) Parse(file, text string) (*Node, error) {
	if len(text) > maxBytes {
		return nil, errTooLarge
	}
	r := &run{imports: imports, modules: map[string]*module{}}
	m, err := r.load(file, text)
	if err != nil {
		return nil, err
	}
	exported := m.defaultExport()
	if exported.function != nil {
		exported = r.call(exported.function, nil)
	}
	return m.root(exported)
}

func parseJSON5(text string) (*Node, error) {
	r := &run{modules: map[string]*module{}}
	m, err := r.load(".json5", text)
	if err != nil {
		return nil, err
	}
	root, err := m.root(m.defaultExport())
	if err != nil || root.Known() {
		return root, err
	}
	culprit := root
	for i := 0; i < len(culprit.Children); i++ {
		if child := culprit.Children[i]; !child.Known() {
			culprit, i = child, -1
		}
	}
	return nil, &Error{Line: culprit.Line(), Cause: "not a JSON5 value"}
}

// A run is the evaluation of one module and its imports.
type run struct {
	imports Imports
	modules map[string]*module
	steps   int
	depth   int
	// uncertain counts the enclosing branches, loops and callbacks, which may run never or many times.
	uncertain int
}

// spend reports whether the run may go on after so many more steps.
func (r *run) spend(steps int) bool {
	r.steps += steps
	return r.steps <= maxSteps
}

// descend enters one more level of recursion, which the caller leaves with ascend. Going too deep ends the run.
func (r *run) descend() bool {
	if r.depth++; r.depth > maxDepth*4 {
		r.steps = maxSteps
	}
	return r.spend(1)
}

func (r *run) ascend() { r.depth-- }

type module struct {
	*run
	file, text string
	// commonJS is the object that the module knows as "module". Named exports go into its "exports" too.
	commonJS *value
	// esDefault is nil without "export default".
	esDefault *value
	loaded    bool
	err       error
}

func (r *run) load(file, text string) (*module, error) {
	tokens, err := tokenize(text)
	if err != nil {
		return nil, err
	}
	exports := &value{kind: Object}
	m := &module{run: r, file: file, text: text, commonJS: &value{kind: Object, entries: []entry{{key: "exports", value: exports}}}}
	r.modules[file] = m
	top := &scope{names: map[string]*value{"module": m.commonJS, "exports": exports}}
	f := &frame{module: m, cursor: cursor{tokens: tokens, end: len(tokens)}, scope: top}
	switch {
	case !strings.HasPrefix(path.Ext(file), ".json"):
		f.statements()
	case f.done():
		m.esDefault = &value{kind: Null}
	default:
		if m.esDefault = f.expression(); !f.done() {
			f.fail("unexpected text after the value")
		}
	}
	m.loaded = m.err == nil
	return m, m.err
}

func (m *module) exports() *value { return m.commonJS.get("exports") }

func (m *module) defaultExport() *value {
	if m.esDefault != nil {
		return m.esDefault
	}
	// This is how compilers write "export default" in CommonJS.
	if compiled := m.exports().get("default"); compiled.kind == Object || compiled.kind == List {
		return compiled
	}
	return m.exports()
}

func (m *module) root(v *value) (*Node, error) {
	root := m.node(entry{value: v, statement: v.written}, intent.Span{End: len(m.text)}, 0)
	if !m.spend(0) {
		return nil, &Error{Cause: fmt.Sprintf("takes more than %d steps to work out", maxSteps)}
	}
	return root, nil
}
