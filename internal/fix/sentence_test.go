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
		"Node.js 18 or later is required.":                                             true,
		"| Tool | Version |\n|---|---|\n| Node.js | 18 |":                              true,
		"Node.js 18 is the first with fetch.":                                          false,
		"Because of the addon we stay on Node.js 18.":                                  false,
		"`shell.nix` gives you Node.js 18.":                                            false,
		"Use Node.js 18 for its test runner.":                                          false,
		"Node.js 18 - the addon needs it":                                              false,
		"| Tool | Version |\n|---|---|\n| Node | 18 (LTS) |":                           false,
		"Use Node.js 18 Hydrogen":                                                      false,
		"Use Node.js 18 as Lambda does.":                                               false,
		"Use Node.js 18 with `--experimental-fetch`.":                                  false,
		"Use Node.js 18 <!-- the addon -->":                                            false,
		"Use Node.js 18. Newer ones break the addon.":                                  false,
		"Use Node.js 18. Then run the tests.":                                          true,
		"- Node.js 18\n  - the addon does not build otherwise":                         false,
		"- Node.js 18.x or higher\n- no Yarn":                                          true,
		"Requires: Node.js 18+, `just`, `tmux`.":                                       true,
		"| Tool | Version | Name |\n|---|---|---|\n| Node | 18 | Hydrogen |":           false,
		"| Tool | Version | Purpose |\n|---|---|---|\n| Node | 18 | Runs the server |": true,
		"`shell.nix` gives you:\n\n- Node.js 18":                                       false,
		"## Node.js 18\n\nIts test runner is new.":                                     false,
		"**Node.js 18**\n\nIts test runner is new.":                                    false,
		"```dockerfile\nFROM node:18\n```":                                             false,
	} {
		start := strings.Index(text, "18")
		err := statesOnlyTheVersion(markup.New(text, markup.SyntaxOf("a.md")), intent.Span{Start: start, End: start + 2})
		assert.Equal(t, isPlain, err == nil, "%s: %v", text, err)
	}
}
