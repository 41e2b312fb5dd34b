package policy

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/source"
)

var directiveCases = []struct{ path, text, want string }{
	{"a.md", "<!-- twins:ignore drift on purpose -->\n\nRule\n", "drift|on purpose|1-3"},
	{"a.md", "Rule <!--twins:ignore drift: why-->\nOther\n", "drift|why|1-1"},
	{"a.mdx", "{/* twins:ignore drift why */}\nRule\n", "drift|why|1-2"},
	{"a.md", "# twins:ignore drift a heading\n* twins:ignore drift an item\n", ""},
	{"a.md", "Write `<!-- twins:ignore drift why -->`.\n", ""},
	{"a.md", "````\n```\n<!-- twins:ignore drift an example -->\n````\n<!-- twins:ignore dead -->\n", "dead||5-7"},
	{"a.yml", "# twins:ignore a x\n# twins:ignore b y\nkey: 1\n", "a|x|1-3 b|y|2-3"},
	{"a.yml", "run: echo twins:ignore drift why\n# twins:ignored\n", ""},
	{"a.js", "a: 1, // twins:ignore drift -- why\n", "drift|why|1-1"},
	{"a.json", "{\n  \"//\": \"twins:ignore drift why\",\n  \"a\": 1\n}\n", "drift|why|2-3"},
	{"a.ini", "; twins:ignore drift why\na = 1\n", "drift|why|1-2"},
	{"hook", "#!/bin/sh\n# twins:ignore dead why\nrun\n", "dead|why|1-3"},
}

func TestDirectives(t *testing.T) {
	for _, c := range directiveCases {
		var got []string
		for _, d := range directivesOf(&source.File{Path: c.path, Text: c.text}) {
			got = append(got, fmt.Sprintf("%s|%s|%d-%d", d.name, d.reason, d.first, d.last))
		}
		assert.Equal(t, c.want, strings.Join(got, " "), c.text)
	}
}

func FuzzDirectives(f *testing.F) {
	for _, c := range directiveCases {
		f.Add(c.path, c.text)
	}
	f.Fuzz(func(t *testing.T, path, text string) {
		for _, d := range directivesOf(&source.File{Path: path, Text: text}) {
			require.Contains(t, text[d.place.Start:d.place.End], marker)
			require.True(t, d.touches(d.place))
		}
	})
}
