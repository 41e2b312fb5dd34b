package candidates_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/extract"
	"twins/internal/check/candidates"
	"twins/internal/source/sourcetest"
)

func TestOnlyRulesWithoutATopicAreLeftOver(t *testing.T) {
	files := sourcetest.Files(t, `
-- repo/AGENTS.md --
# Style

Indent with tabs. Favour plain words. Why bother?

Never:

- rename things

<!-- Always whistle. -->

| Folder | Public |
|---|---|
| lib | no |
| api | must stay stable |

- `+"`src/`"+` holds the code
-- repo/CONTRIBUTING.md --
Welcome to the project. You must be kind.
-- repo/README.md --
Never run it twice.
-- repo/.claude/skills/ship/SKILL.md --
Never ask questions.
-- repo/.npmrc --
//registry.example.com/:_authToken=abc
package-lock=false
`)
	var got []string
	for _, p := range candidates.Passages(files, extract.Read(files)) {
		got = append(got, p.Place.Path+" ["+p.Context+"] "+p.Text)
	}
	assert.ElementsMatch(t, []string{
		"AGENTS.md [Style] Favour plain words.",
		"AGENTS.md [Style > Never:] rename things",
		"AGENTS.md [Style > | Folder | Public |] | api | must stay stable |",
		"CONTRIBUTING.md [] You must be kind.",
		".npmrc [.npmrc: package-lock] package-lock=false",
	}, got)
}
