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
	if len(text) > maxBytes {
		return nil, errTooLarge
	}
	r := &run{read: read, modules: map[string]*module{}}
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
	read    func(file string) (string, bool)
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

// require gives the exports of another module, with its default export as the member "default".
func (m *module) require(specifier string) *value {
	other := m.resolve(specifier)
	switch {
	case other == nil:
		return &value{module: specifier}
	case other.esDefault == nil || strings.HasPrefix(path.Ext(other.file), ".json"):
		return other.defaultExport()
	}
	namespace := &value{kind: Object}
	m.spread(namespace, entry{value: other.exports()})
	namespace.entries = append(namespace.entries, entry{key: "default", value: other.esDefault})
	return namespace
}

func (m *module) importName(specifier, name string) *value {
	if name != "default" {
		return m.require(specifier).get(name)
	}
	if other := m.resolve(specifier); other != nil {
		return other.defaultExport()
	}
	return &value{module: specifier}
}

// resolve loads a relative import. It returns nil for a package, a file that cannot be read, and a cycle.
func (m *module) resolve(specifier string) *module {
	if m.read == nil || !strings.HasPrefix(specifier, ".") {
		return nil
	}
	for _, file := range ModuleFiles(path.Join(path.Dir(m.file), specifier)) {
		other, seen := m.modules[file]
		if !seen && len(m.modules) < maxModules {
			if text, ok := m.read(file); ok && len(text) <= maxBytes {
				// The error is that file's own; here its value is just unknown.
				other, _ = m.load(file, text)
				m.modules[file], seen = other, true
			}
		}
		if seen {
			if other == nil || !other.loaded {
				return nil
			}
			return other
		}
	}
	return nil
}

// ModuleFiles lists the files that an import of the given path may mean, in the order to try them.
func ModuleFiles(target string) []string {
	switch extension := path.Ext(target); extension {
	case ".js", ".cjs", ".mjs":
		return []string{target, strings.TrimSuffix(target, "js") + "ts"}
	case ".ts", ".cts", ".mts", ".json":
		return []string{target}
	}
	var files []string
	for _, suffix := range []string{".js", ".json", ".ts", ".cjs", ".mjs", "/index.js", "/index.json", "/index.ts"} {
		files = append(files, path.Clean(target+suffix))
	}
	return files
}

func (f *frame) importStatement() {
	type alias struct{ imported, local string }
	var aliases []alias
	if f.peek(1).text != "from" && f.peek(1).text != "," {
		f.accept("type")
	}
	for !f.done() && !f.atString() && !f.is(";", "from") {
		switch {
		case f.is("{"):
			f.aliases(func(imported, local string) { aliases = append(aliases, alias{imported, local}) })
		case f.accept("*"):
			f.accept("as")
			aliases = append(aliases, alias{"*", f.skip().text})
		case f.peek(1).text == "=":
			f.declarations()
			return
		case !f.accept(","):
			aliases = append(aliases, alias{"default", f.skip().text})
		}
	}
	specifier := f.specifier()
	for _, name := range aliases {
		if name.imported == "*" {
			f.declare(name.local, f.require(specifier))
		} else {
			f.declare(name.local, f.importName(specifier, name.imported))
		}
	}
}

// aliases reads "{a, b as c}".
func (f *frame) aliases(each func(name, alias string)) {
	f.within(func() {
		for !f.done() {
			if f.peek(1).isName() && f.peek(1).text != "as" {
				f.accept("type")
			}
			name := f.skip().text
			if f.accept("as") {
				each(name, f.skip().text)
			} else {
				each(name, name)
			}
			f.accept(",")
		}
	})
}

// specifier reads `from "name"` and any attributes after it.
func (f *frame) specifier() string {
	f.accept("from")
	specifier := strings.Trim(f.skip().text, `"'`)
	if f.peek(1).text == "{" && f.accept("with", "assert") {
		f.skip()
	}
	return specifier
}

func (f *frame) exportStatement() {
	start := f.at
	export := func(name string, v *value) {
		if name == "default" {
			f.esDefault = v
		} else if exports := f.exports(); exports.kind == Object {
			exports.entries = append(exports.entries, f.entry(name, v, start))
		}
	}
	switch {
	case f.accept("default", "="):
		f.esDefault = f.expression()
	case f.accept("*"):
		if f.accept("as") {
			name := f.skip().text
			export(name, f.require(f.specifier()))
		} else {
			f.spread(f.exports(), entry{value: f.require(f.specifier())})
		}
	case f.is("{"):
		lookup := f.scope.lookup
		if source := f.cursor; source.skip().text == "{" && source.is("from") {
			specifier := strings.Trim(source.peek(1).text, `"'`)
			lookup = func(name string) *value { return f.importName(specifier, name) }
		}
		f.aliases(func(name, alias string) { export(alias, lookup(name)) })
	default:
		f.declared = nil
		f.statement()
		for _, name := range f.declared {
			export(name, f.scope.lookup(name))
		}
	}
}
