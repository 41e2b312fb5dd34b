package source_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/source/sourcetest"
)

func TestSelect(t *testing.T) {
	files := sourcetest.Files(t, `
-- repo/package.json --
-- repo/web/package.json --
-- repo/web/.husky/pre-commit --
-- repo/tests/package.json --
-- repo/tests/cases/one/package.json --
-- repo/examples/app/package.json --
-- repo/docs/a.md --
-- repo/.prettierrc.yaml --
-- home/.claude/CLAUDE.md --
`)
	for pattern, want := range map[string][]string{
		"package.json":                 {"package.json"},
		"**/package.json":              {"package.json", "tests/package.json", "web/package.json"},
		"**/.husky/*":                  {"web/.husky/pre-commit"},
		"**/*.md":                      {"docs/a.md"},
		"**/.prettierrc{,.json,.yaml}": {".prettierrc.yaml"},
		"{docs/a.md,web/package.json}": {"docs/a.md", "web/package.json"},
		"~/**/*.md":                    {"~/.claude/CLAUDE.md"},
	} {
		assert.Equal(t, want, files.Select(pattern), pattern)
	}
}

func TestPlaceCountsLines(t *testing.T) {
	file, ok := sourcetest.Files(t, "-- repo/a.txt --\none\ntwo\n\nfour\n").Open("a.txt")
	require.True(t, ok)
	for span, want := range map[intent.Span][2]int{
		{Start: 0, End: 3}:   {1, 1},
		{Start: 0, End: 4}:   {1, 1},
		{Start: 4, End: 9}:   {2, 2},
		{Start: 2, End: 13}:  {1, 4},
		{Start: 14, End: 14}: {4, 4},
	} {
		place := file.Place(span)
		assert.Equal(t, want, [2]int{place.Line, place.EndLine}, span)
	}
}

func TestBadInputAndBugsCostOneFile(t *testing.T) {
	files := sourcetest.Files(t, "-- repo/a.json --\n{\n  oops\n-- repo/b.json --\n{}\n-- repo/c.json --\n{}\n")
	var found facts.Set
	files.ReadEach(files.Select("*.json"), &found, func(file *source.File, out *facts.Set) {
		if file.Path == "b.json" {
			panic("boom")
		}
		if file.Tree() != nil {
			out.State(intent.Record{Place: file.Top()})
		}
	})
	require.Len(t, found.Records, 1)
	assert.Equal(t, "c.json", found.Records[0].Place.Path)

	skipped := files.Skipped()
	require.Len(t, skipped, 2)
	assert.Contains(t, skipped[0].String(), "a.json:2: ")
	assert.Contains(t, skipped[1].String(), "b.json: a bug in twins")
}
