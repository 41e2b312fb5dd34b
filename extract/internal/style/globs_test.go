package style

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFilter(t *testing.T) {
	t.Parallel()
	for _, c := range []struct {
		filter filter
		path   string
		want   bool
	}{
		{filter{patterns: []string{"*.ts"}}, "a/b.ts", true},
		{filter{patterns: []string{"*.ts"}, anchored: true}, "a/b.ts", false},
		{filter{patterns: []string{"dist/"}}, "web/dist/a.js", true},
		{filter{patterns: []string{"/dist"}}, "web/dist/a.js", false},
		{filter{dir: "web", patterns: []string{"/dist"}}, "web/dist/a.js", true},
		{filter{patterns: []string{"lib/**.js"}}, "lib/a/b.js", true},
		{filter{patterns: []string{"*.{js,ts}?(x)"}}, "a.tsx", true},
		{filter{patterns: []string{"**", "!gen"}}, "gen/a.ts", false},
		{filter{patterns: []string{"*", "!*.md"}}, "src/a.ts", true},
		{filter{patterns: []string{"!gen"}}, "src/a.ts", false},
		{filter{}, "a.ts", false},
	} {
		assert.Equal(t, c.want, c.filter.matcher()(c.path), "%+v", c)
	}
}

func FuzzFilter(f *testing.F) {
	f.Add("**/*.{js,ts}", "a/b.js")
	f.Add("!{a,{b,c}}/**.@(x|y)", "c/d.x")
	f.Add("*a*a*a*a*a*a*a*a*a*a*a*a*a*a*b[", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa")
	f.Fuzz(func(t *testing.T, pattern, path string) {
		withNegation := filter{patterns: []string{"a", "!" + pattern}}.matcher()
		if withNegation(path) {
			assert.True(t, filter{patterns: []string{"a"}}.matcher()(path), "a negation lets nothing more through")
		}
	})
}
