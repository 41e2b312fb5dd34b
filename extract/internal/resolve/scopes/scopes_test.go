package scopes

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/intent"
	"twins/normalize"
)

func TestYieldToNested(t *testing.T) {
	t.Parallel()
	record := func(layer intent.Layer, tool intent.Tool, dir, value string) *intent.Record {
		return &intent.Record{Layer: layer, Tool: tool, Scope: normalize.Scope{Dir: dir}, Value: normalize.Choice(value)}
	}
	top := record(intent.Config, "a", "", "x")
	echo := record(intent.Prose, "", "", "x")
	stale := record(intent.Prose, "", "", "z")
	nested := record(intent.Config, "a", "web", "y")

	yieldToNested([]*intent.Record{top, echo, stale, nested, record(intent.Prose, "", "api", "y"), record(intent.Config, "b", "cli", "y")})

	assert.Equal(t, []string{"web"}, top.Scope.Except, "only the same tool takes over from a config")
	assert.Equal(t, []string{"api", "web"}, echo.Scope.Except, "prose follows the config that it repeats")
	assert.Equal(t, []string{"api"}, stale.Scope.Except)
	assert.Empty(t, nested.Scope.Except)
}

func TestLacksLanguages(t *testing.T) {
	t.Parallel()
	census := Census{
		{Path: "api-docs/a.ts", Language: normalize.TypeScript},
		{Path: "api/a.py", Language: normalize.Python},
		{Path: "new/a.md", Language: "markdown"},
	}
	for dir, want := range map[string]bool{"": false, "api": true, "api-docs": false, "new": false} {
		assert.Equal(t, want, lacksLanguages(census, normalize.Scope{Dir: dir, Languages: normalize.JavaScript.Related()}), dir)
	}
}
