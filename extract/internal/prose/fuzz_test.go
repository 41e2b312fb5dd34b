package prose

import (
	"testing"

	"github.com/stretchr/testify/require"

	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/source/sourcetest"
	"twins/internal/syntax/markup"
)

func FuzzToolsAndPullRequests(f *testing.F) {
	files := sourcetest.Files(f, "-- repo/package.json --\n{}\n-- repo/pyproject.toml --\n-- repo/tsconfig.json --\n{}\n")
	f.Add("We use Vitest, not Jest. ESLint has `no-console` on, and tsconfig.json sets `strict: true`.")
	f.Add("## Pull requests\n\nOpen PRs against `develop`. Always squash merge; never `git push -f`.")
	f.Add("`make check` runs lint and tests. CI runs Ruff. The pre-commit hook runs mypy.\n\n```sh\nnpm run lint # ESLint + Prettier\n```")
	f.Fuzz(func(t *testing.T, text string) {
		doc := &document{
			Document: &facts.Document{Path: "AGENTS.md", Role: facts.AgentRules, Loading: facts.LoadedAlways, Markup: markup.New(text, markup.Markdown)},
			file:     &source.File{Path: "AGENTS.md", Text: text, Files: files},
		}
		for _, read := range []topicReader{readRunClaims, readRivals, readOptions, readBaseBranch, readMergeMethod, readHookSteps, readCommandBans} {
			var found facts.Set
			read(doc, &found)
			for _, record := range found.Records {
				require.True(t, record.Place.Start < record.Place.End && record.Place.End <= len(text))
			}
		}
	})
}
