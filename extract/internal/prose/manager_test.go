package prose

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/internal/facts"
	"twins/internal/source/sourcetest"
)

func TestManagersInProse(t *testing.T) {
	t.Parallel()
	files := sourcetest.Files(t, claimWorld)
	block := func(heading string, lines ...string) string {
		return "## " + heading + "\n\n```sh\n" + strings.Join(lines, "\n") + "\n```\n"
	}
	for _, c := range []struct {
		role       facts.Role
		text, want string
	}{
		{facts.AgentRules, "- **Package manager**: `pnpm` only, never `npm` or `yarn`", "pnpm"},
		{facts.AgentRules, "Use bun instead of npm.", "bun"},
		{facts.Guide, "Wir verwenden pnpm, nicht npm.", "pnpm"},
		{facts.Guide, "Paketmanager: yarn", "yarn"},
		{facts.Guide, "Run `npm run lint` first.", "npm lint"},
		{facts.Guide, block("Setup", "$ cd web && yarn"), "yarn web"},
		{facts.Readme, block("Hacking", "git clone https://git.test/tide", "cd tide/web", "npm ci"), "npm web"},

		{facts.AgentRules, "- `npm run docs` writes the manual.", "npm docs"},
		{facts.AgentRules, "- `npm install` breaks the links between packages.", ""},
		{facts.AgentRules, "The worker runs `npm ci` in each sandbox.", ""},
		{facts.AgentRules, "| Instead of | Run |\n|-|-|\n| `npm install` | `just deps` |", ""},
		{facts.Guide, block("With yarn", "yarn install"), ""},
		{facts.AgentRules, "Never run `npm install`.", ""},
		{facts.AgentRules, "Use npm to install the CLI.", ""},
		{facts.AgentRules, "Run the linter (e.g. `npm run lint`).", ""},
		{facts.AgentRules, "Start it with `bun run dev`.", ""},
		{facts.Guide, "Package manager: npm or yarn", ""},
		{facts.Guide, block("Setup", "npm install -g pnpm", "npx tsc", "npm publish"), ""},
		{facts.Guide, block("Setup", "npm install # or yarn"), ""},
		{facts.Guide, block("Setup", "npm run dev", "yarn dev"), ""},
		{facts.Guide, block("Setup", "cd ../reproduction", "npm install"), ""},
		{facts.Readme, block("Install", "npm install tide"), ""},
		{facts.Readme, block("Getting started", "npm create tide", "npm install"), ""},
		{facts.Readme, block("Usage", "npm run build"), ""},
		{facts.Guide, "Make sure that `npm install` reproduces the fault.", ""},
		{facts.Skill, block("Setup", "npm install"), ""},
	} {
		var got []string
		for _, claim := range claimed(files, readManager, c.role, c.text) {
			got = append(got, strings.Fields(fmt.Sprintln(claim.Value, claim.Script, claim.Scope.Dir))...)
		}
		assert.Equal(t, c.want, strings.Join(got, " "), c.text)
	}
}
