package fix

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/intent"
	"twins/internal/syntax/markup"
)

func TestASentenceWithAReasonStatesMoreThanTheValue(t *testing.T) {
	t.Parallel()
	for text, isPlain := range map[string]bool{
		"Node.js 18 or later is required.":                   true,
		"| Tool | Version |\n|---|---|\n| Node.js | 18 |":    true,
		"Node.js 18 is the first with fetch.":                false,
		"Because of the addon we stay on Node.js 18.":        false,
		"`shell.nix` gives you Node.js 18.":                  false,
		"Use Node.js 18 for its test runner.":                false,
		"Node.js 18 - the addon needs it":                    false,
		"| Tool | Version |\n|---|---|\n| Node | 18 (LTS) |": false,
		"```dockerfile\nFROM node:18\n```":                   false,
	} {
		start := strings.Index(text, "18")
		err := statesOnlyTheValue(markup.New(text, markup.SyntaxOf("a.md")), intent.Span{Start: start, End: start + 2})
		assert.Equal(t, isPlain, err == nil, "%s: %v", text, err)
	}
}
