package tree

import (
	"path"
	"strings"
)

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

// resolve loads an import. It returns nil for a module that cannot be read, and in a cycle.
func (m *module) resolve(specifier string) *module {
	files := []string{"node_modules/" + specifier + ".json"}
	read := func(string) (string, bool) { return m.imports.Package(specifier) }
	if strings.HasPrefix(specifier, ".") {
		files, read = ModuleFiles(path.Join(path.Dir(m.file), specifier)), m.imports.File
	} else if m.imports.Package == nil {
		read = nil
	}
	for _, file := range files {
		other, seen := m.modules[file]
		if !seen && read != nil && len(m.modules) < maxModules {
			if text, ok := read(file); ok && len(text) <= maxBytes {
				// The error is that file's own; here its value is just unknown.
				other, _ = m.load(file, text)
				m.modules[file], seen = other, true
			}
		}
		if other != nil && other.loaded {
			return other
		}
		if seen {
			break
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
		before := len(f.declared)
		f.statement()
		for _, name := range f.declared[before:] {
			export(name, f.scope.lookup(name))
		}
	}
}
