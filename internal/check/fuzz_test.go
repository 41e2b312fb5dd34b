package check_test

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"twins/corpus"
	"twins/internal/check"
	"twins/internal/source/sourcetest"
	"twins/internal/support/testenv"
	"twins/internal/support/textfile"
)

// FuzzMentions looks up whatever a rule file says in a repository whose paths, tasks and values have moved on.
func FuzzMentions(f *testing.F) {
	const rules = "# Work\n\nCode is in `src/a/`, see [b](docs/b.md#c). Run `npm run lint` or `make test`.\n\nWe use React 18 on port 3000; 2 files in `src/a/`.\n"
	world := testenv.NewWorld(f, "-- repo/AGENTS.md --\n"+rules+`-- repo/package.json --
{"scripts": {"lint": "eslint ."}, "dependencies": {"react": "18.2.0"}}
-- repo/Makefile --
test:
-- repo/src/a/one.ts --
-- repo/docs/b.md --
# C
`).Commit()
	world.Write("repo/package.json", `{"scripts": {"check": "eslint ."}, "dependencies": {"react": "19.0.0"}}`)
	world.Sh("git mv src/a src/d && git rm -q docs/b.md && git commit -qam move")
	snapshot := sourcetest.Of(f, world).Snapshot
	f.Add(rules)
	f.Add("```\nsrc/\n├── a/\n│   └── one.ts\n└── e.ts\n```\n```sh\ncd src && pnpm -C .. lint\n```")
	f.Fuzz(func(t *testing.T, raw string) {
		text, err := textfile.Decode([]byte(raw))
		if err != nil {
			return
		}
		outcome, err := check.Run(snapshot.With(map[string]corpus.Draft{"AGENTS.md": {Text: text}}), check.Options{Notes: true, Names: true})
		require.NoError(t, err)
		require.NotContains(t, fmt.Sprint(outcome.Files.Skipped()), "a bug in twins")
	})
}
