package config

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/internal/topics"
)

func manual(t testing.TB) (page, example string) {
	t.Helper()
	data, err := os.ReadFile("../../docs/configuration.md")
	require.NoError(t, err)
	_, example, _ = strings.Cut(string(data), "```yaml")
	example, _, _ = strings.Cut(example, "```")
	return string(data), example
}

func TestTheManualsExample(t *testing.T) {
	_, example := manual(t)
	config, err := Parse(example)
	require.NoError(t, err)

	assert.True(t, config.Exclude.Match("docs/history/2020/rules.md"))
	assert.False(t, config.Include.Match("other/handbook/git.md"))
	assert.Equal(t, "CONTRIBUTING.md", config.Truth["commit.types"].File)
	assert.Equal(t, []int{65536, 200}, []int{config.Cap(CodexBytes), config.Cap(MemoryLines)})
	assert.Len(t, config.Twins[0].Places, 2)
	assert.False(t, config.RaisesNotes())
	for topic, want := range map[intent.Topic]Level{"commit.types": Error, "commit.scopes": Off, "commit.header-length": Note} {
		level, _ := config.Level(intent.Drift, topic)
		assert.Equal(t, want, level)
	}
	_, chosen := config.Level(intent.Conflict, "commit.header-length")
	assert.False(t, chosen)
}

var faulty = map[string]string{
	"version: 1\nexlude: [a]":           `2: unknown key "exlude"; did you mean "exclude"?`,
	"paths: [a]":                        `1: unknown key "paths"; expected one of version, extends, exclude`,
	"future: 1\nversion: 2":             `2: this twins reads version 1 of the format, not "2"`,
	"- a":                               "1: expected a mapping",
	"exclude: docs":                     "1: exclude must be a list",
	"exclude: []\nexclude: []":          `2: "exclude" is set twice`,
	"exclude:\n  - [a\n":                "2: ",
	"severity:\n  commit.type: off":     `2: unknown kind or topic "commit.type"; did you mean "commit.types"?`,
	"severity:\n  drift: warn":          `2: unknown severity "warn"`,
	"severity:\n  hook:\n    deed: off": `3: unknown kind "deed"; did you mean "dead"?`,
	"truth:\n  commit.types:":           "2: expected the path of a file",
	"caps:\n  memory-lines: many":       "2: memory-lines must be a whole number above 0",
	"twins:\n  - places: []":            `2: "name" is missing`,
	"twins:\n  - name: a":               `2: "a" has no places`,
	place + "{file: a, pattern: b}":     "4: the pattern needs one group around the value, and has 0",
	place + "{file: a, pattern: '(b'}":  "4: error parsing regexp: missing closing ): `(b`",
	place + "{file: '[', pattern: (b)}": `4: "[" is no valid path or glob`,
	place + "{file: a, patern: '(b)'}":  `4: unknown key "patern"; did you mean "pattern"?`,
}

const place = "twins:\n- name: a\n  places:\n  - "

func TestFaultsNameTheirLine(t *testing.T) {
	for text, want := range faulty {
		_, err := Parse(text)
		assert.ErrorContains(t, err, Path+":"+want)
	}
}

func TestEmptySettings(t *testing.T) {
	for _, text := range []string{"", "# nothing yet\n", "exclude:\nseverity:\ntwins:\n"} {
		_, err := Parse(text)
		assert.NoError(t, err)
	}
}

func TestSchemaAndManualKnowEveryName(t *testing.T) {
	type schema struct {
		Properties, Definitions map[string]schema
		Enum                    []string
		Default                 int
	}
	data, err := os.ReadFile("../../schema/config.schema.json")
	require.NoError(t, err)
	var top schema
	require.NoError(t, json.Unmarshal(data, &top))
	page, _ := manual(t)

	assert.ElementsMatch(t, topKeys, slices.Collect(maps.Keys(top.Properties)))
	assert.Equal(t, topics.KindNames(), top.Definitions["kind"].Enum)
	assert.Len(t, top.Properties["caps"].Properties, len(caps))
	for _, limit := range caps {
		assert.Equal(t, limit.Default, top.Properties["caps"].Properties[limit.Name].Default)
		assert.Contains(t, page, fmt.Sprintf("| `%s` | %d |", limit.Name, limit.Default))
	}
}

func FuzzParse(f *testing.F) {
	_, example := manual(f)
	f.Add(example)
	for text := range faulty {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := Parse(strings.ToValidUTF8(text, "")); err != nil {
			require.Regexp(t, `^\.twins\.yaml:[1-9]`, err.Error())
		}
	})
}
