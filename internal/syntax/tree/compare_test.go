package tree

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestEqualIgnoresSpellingAndKeyOrder(t *testing.T) {
	json := mustParse(t, JSON, `{"a": [1, "x"], "b": null}`)
	assert.True(t, json.Equal(mustParse(t, YAML, "b: ~\na: [1, x]")))
	assert.False(t, json.Equal(mustParse(t, YAML, "b: ~\na: [x, 1]")))
	assert.False(t, json.Equal(mustParse(t, YAML, "b: ~\na: [1, x]\nc: 1")))
	assert.False(t, json.Equal(mustParse(t, JavaScript, "export default {...more, a: [1, 'x'], b: null}")))
}

func TestOverrides(t *testing.T) {
	for _, c := range []struct {
		format Format
		text   string
		want   []string
	}{
		{JSON, `{"a": [{"b": 1, "b": 2}], "c": 1, "c": 1}`, []string{"a.b"}},
		{YAML, "a: &a {x: 1, x: 2}\nb: *a", []string{"a.x"}},
		{TOML, "[t]\nx = 1\nx = 2\n[[u]]\ny = 1\n[[u]]\ny = 2", []string{"t.x"}},
		{JavaScript, "const base = {a: 1}; export default {...base, a: 2, b: x, b: 1, c: 1, c: 2}", []string{"c"}},
	} {
		var paths []string
		for _, override := range mustParse(t, c.format, c.text).Overrides() {
			paths = append(paths, strings.Join(override.Path, "."))
		}
		assert.Equal(t, c.want, paths, c.text)
	}
}

func BenchmarkModule(b *testing.B) {
	for b.Loop() {
		for _, c := range moduleCases {
			if _, err := Parse(JavaScript, c.text); err != nil {
				b.Fatal(err)
			}
		}
	}
}
