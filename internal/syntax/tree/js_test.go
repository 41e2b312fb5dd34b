package tree

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var moduleCases = []struct{ name, text, want string }{
	{"CommonJS", "#!/usr/bin/env node\n'use strict'\nmodule.exports = {a: 1, 'b-c': [true, null, -2], r: /^a\\/[/]$/u}", `{a:1 b-c:[true null -2] r:/^a\/[/]$/u}`},
	{"named exports", "exports.a = 1; module.exports.b = 2", `{a:1 b:2}`},
	{"named ES exports", "export const a = 1, b = 2\nconst c = 3\nexport { c as d }", `{a:1 b:2 d:3}`},
	{"constants and spreads", "const a = ['x']\nconst base = {k: 1}\nexport default {...base, a, b: [...a, 'y']}", `{k:1 a:["x"] b:["x" "y"]}`},
	{"TypeScript", `import type { UserConfig } from '@commitlint/types'
import { RuleConfigSeverity as Level, type X } from '@commitlint/types'
interface A<T> extends B<{ a: T }> { a: string
  b: number }
type T = (typeof types)[number] | { a: 1 }
enum Kind { A = 'a', B = 'b' }
const types = ['x'] as const satisfies readonly string[]
const config: Partial<Record<string, UserConfig>> = { r: [Level.Error, <string>'always', types!], k: Object.values(Kind) }
export default config satisfies UserConfig`, `{r:[2 "always" ["x"]] k:["a" "b"]}`},
	{"wrapper and function", "import {defineConfig} from 'vite'\nexport default defineConfig(async ({mode}: Env): Promise<C> => ({a: 1, mode}))", `{a:1 mode:?}`},
	{"function declaration", "module.exports = make('x')\nfunction make(a) { const b = [a]; return {b} }", `{b:["x"]}`},
	{"ESLint helper", "import ts from 'typescript-eslint'\nexport default ts.config({a: 1}, ...ts.configs.all, [{b: 2}])", `[{a:1} ?typescript-eslint#configs.all {b:2} …]`},
	{"mergeConfig", "import {mergeConfig} from 'vite'\nimport base from './base'\nexport default mergeConfig(base, {t: {a: 1}})", `{t:{a:1 …} …}`},
	{"list methods", "const t = [{value: 'a'}, {value: 'b'}]\nexport default [t.map(x => x.value).concat('c', ['d']).join('|'), t.map(({value}) => value).filter(v => v !== 'a')]", `["a|b|c|d" ["b"]]`},
	{"keys and sets", "const o = {a: 1, b: 2}\nexport default [...new Set(Object.keys(o))]", `["a" "b"]`},
	{"templates", "const t = ['a', 'b']\nexport default [new RegExp(`^(${t.join('|')})\\\\(${1 + 1}`, 'i'), String.raw`\\d`, `${x}`, '\\u{1F600}\\ud83d\\ude00\\x41\\'']", `[/^(a|b)\(2/i "\\d" ? "😀😀A'"]`},
	{"imports", "const {a} = require('p')\nimport b from 'q'\nexport default [a.x, b, process.env.CI ? 1 : 2]", `[?p#a.x ?q ?]`},
	{"unknown spread", "export default {a: 1, ...other, b: [...more, 2]}", `{a:? b:[?#more 2 …] …}`},
	{"certain changes", "const c = {r: {a: 1}, l: []}\nc.r['b'] = 2\nc.l.push('x')\nObject.assign(c.r, {d: 3})\nexport default c", `{r:{a:1 b:2 d:3} l:["x"]}`},
	{"changes in a branch", "let n = 1\nconst c = {a: 1, b: 2}\nif (x) { c.a = 3 } else n = 2\nexport default [c, n]", `[{b:2 a:?} ?]`},
	{"changes in a loop", "const l = ['a'], o = {a: 1}\nfor (const d of dirs) o[d] = 2\ndirs.forEach(d => l.push(d))\nexport default [l, o]", `[["a" ? …] {a:? …}]`},
	{"export in a branch", "if (x) module.exports = {a: 1}\nelse module.exports = {a: 2}", `?`},
	{"early return", "export default () => { if (x) return {a: 1}\n return {a: 2} }", `?`},
	{"removal", "const l = ['a']; l.pop(); const o = {a: 1}; delete o.a; export default [l, o]", `[? {a:?}]`},
	{"recursion", "const f = () => f()\nexport default f()", `?`},
	{"methods", "export default {async f(a) { return 1 / a }, get: 1, g: a => a < 1, h: 2}", `{f:? get:1 g:? h:2}`},
}

func TestModules(t *testing.T) {
	for _, c := range moduleCases {
		t.Run(c.name, func(t *testing.T) {
			assert.Equal(t, c.want, show(mustParse(t, JavaScript, c.text)))
		})
	}
}

func TestModulePlaces(t *testing.T) {
	text := "const types = [\n  'a',\n]\nexport default {\n  k: types as T,\n  f: () => [2],\n  c: wrap({a: 1}),\n}"
	root := mustParse(t, JavaScript, text)
	n := root.Get("k")
	assert.Equal(t, "k: types as T", text[n.Statement.Start:n.Statement.End])
	assert.Equal(t, "[\n  'a',\n]", text[n.Span.Start:n.Span.End])
	assert.Equal(t, 2, n.At(0).Line())
	assert.Equal(t, "[2]", show(root.Get("f").Result()))
	assert.Equal(t, "{a:1}", show(root.Get("c").Args[0]))
}

func TestMissingKeysOfAnOpenObjectAreUnknown(t *testing.T) {
	root := mustParse(t, JavaScript, "export default {open: {...x}, closed: {}}")
	assert.True(t, root.Get("open", "a", "b").Is(Unknown))
	assert.Nil(t, root.Get("closed", "a", "b"))
}

func TestLocalImports(t *testing.T) {
	files := map[string]string{
		"tools/types.ts":  "export const types = ['a']\nexport default {n: 1}",
		"scopes.json":     `["s"]`,
		"cycle/index.js":  "module.exports = require('../main.js')",
		"tools/broken.js": "{",
	}
	text := `import base, {types} from './tools/types.js'
export default [types, base, require('./scopes.json'), require('./cycle'), require('./tools/broken')]`
	root, err := ParseModule("main.js", text, func(file string) (string, bool) {
		text, ok := files[file]
		return text, ok
	})
	require.NoError(t, err)
	assert.Equal(t, `[["a"] {n:1} ["s"] ?../main.js ?./tools/broken]`, show(root))
	item := root.At(0).At(0)
	assert.True(t, item.Imported)
	assert.Equal(t, "types", text[item.Span.Start:item.Span.End])
}

func TestModuleErrors(t *testing.T) {
	for text, want := range map[string]string{
		"export default {\n a: [1,\n}":                               `line 3: unexpected "}"`,
		"\nexport default {":                                         `line 2: "{" is never closed`,
		"export default {\n a: 1\n b: 2 }":                           "line 3: a comma is missing before b",
		"\nexport default 'a\n":                                      "line 2: unterminated string literal",
		"let a = [1]\n" + strings.Repeat("a = [...a, ...a]\n", 40):   "takes more than 500000 steps to work out",
		"let a = 'xx'\n" + strings.Repeat("a = a + a\n", 40):         "takes more than 500000 steps to work out",
		"const a = {}; a.x = a; a.y = a; export default a":           "takes more than 500000 steps to work out",
		"export default " + strings.Repeat("!", 1_000_000) + "false": "takes more than 500000 steps to work out",
	} {
		_, err := Parse(JavaScript, text)
		assert.EqualError(t, err, want)
	}
}

func TestJSON5(t *testing.T) {
	assert.Equal(t, `{a:"b" c:[0x10 .5 1]}`, show(mustParse(t, JSON5, "// c\n{a: 'b', c: [0x10, .5, +1,],}")))
	_, err := Parse(JSON5, "{\n a: b }")
	assert.EqualError(t, err, "line 2: not a JSON5 value")
}

func FuzzModule(f *testing.F) {
	for _, c := range moduleCases {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if root, err := Parse(JavaScript, text); err == nil {
			checkSpans(t, root, text)
		}
	})
}
