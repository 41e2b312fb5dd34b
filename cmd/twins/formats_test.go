package main

import (
	"encoding/json"
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/audit/audittest"
	"twins/internal/report"
	"twins/internal/support/testenv"
	"twins/internal/topics"
)

// reviewed has a conflict and a drift that can both be mended, and a file that cannot be read.
const reviewed = `
-- repo/AGENTS.md --
# Rules

Commit types:

- feat
- fix
- wip

Use Node.js 18.
-- repo/.nvmrc --
20
-- repo/.commitlintrc.json --
{"rules": {"type-enum": [2, "always", ["feat", "fix"]]}}
-- repo/.github/workflows/lint.yml --
on: pull_request
jobs:
  lint:
    runs-on: ubuntu-latest
    steps:
      - run: npx commitlint --from origin/main
-- repo/.prettierrc.json --
{"semi":
`

// printed returns the standard output of a script in which twins reports findings.
func printed(w *testenv.World, script string) string {
	return w.Sh(script + " --fail-on never 2>/dev/null")
}

func decodeJSON(t *testing.T, text string) any {
	t.Helper()
	document, err := jsonschema.UnmarshalJSON(strings.NewReader(text))
	require.NoError(t, err, text)
	return document
}

func compileSchema(t *testing.T, text string) *jsonschema.Schema {
	t.Helper()
	compiler := jsonschema.NewCompiler()
	compiler.AssertFormat()
	require.NoError(t, compiler.AddResource("schema.json", decodeJSON(t, text)))
	schema, err := compiler.Compile("schema.json")
	require.NoError(t, err)
	return schema
}

// closedSchema shows a field that our schema does not describe. As it is published, it lets later versions add some.
func closedSchema(t *testing.T) *jsonschema.Schema {
	t.Helper()
	text, err := os.ReadFile("../../schema/report.schema.json")
	require.NoError(t, err)
	for _, kind := range topics.Kinds {
		assert.Contains(t, string(text), `"`+string(kind.Name)+`"`)
	}
	return compileSchema(t, strings.ReplaceAll(string(text), `"required":`, `"additionalProperties": false, "required":`))
}

func TestOutputFitsOurSchema(t *testing.T) {
	t.Parallel()
	schema := closedSchema(t)
	w := testenv.NewWorld(t, reviewed).Commit()
	documents := []string{printed(w, "twins check --format json"), printed(w, "twins audit --format json")}
	for line := range strings.Lines(w.Sh("twins check . ../home ../absent 2>/dev/null || true")) {
		documents = append(documents, line)
	}
	require.Len(t, documents, 5)
	for _, document := range documents {
		require.NoError(t, schema.Validate(decodeJSON(t, document)))
	}
	require.Error(t, schema.Validate(decodeJSON(t, strings.Replace(documents[0], `"conflict"`, `"clash"`, 1))))
}

func TestEveryListOfAnAuditFitsOurSchema(t *testing.T) {
	t.Parallel()
	w := testenv.NewWorld(t, audittest.Stack).Commit()
	document := printed(w, "twins audit --history --files shop/cart.py --format json")
	measured := testenv.NewWorld(t, "-- repo/.githooks/pre-commit --\n#!/bin/sh\ntrue\n-- repo/a.txt --\n").Commit()
	timed := printed(measured, "git config core.hooksPath .githooks; twins audit --measure --format json")

	schema := closedSchema(t)
	require.NoError(t, schema.Validate(decodeJSON(t, document)))
	require.NoError(t, schema.Validate(decodeJSON(t, timed)))
	// One field of each kind of element, to show that it was there and was looked at.
	for field := range strings.FieldsSeq("can_block facet statements brief stops verdicts at_start size room " +
		"uninstalled answer earlier withdrawn count finding first_seconds") {
		renamed := strings.NewReplacer(`"`+field+`":`, `"other":`)
		assert.Error(t, errors.Join(
			schema.Validate(decodeJSON(t, renamed.Replace(document))), schema.Validate(decodeJSON(t, renamed.Replace(timed))),
		), field)
	}
}

func TestFingerprintsSurviveMovedLines(t *testing.T) {
	t.Parallel()
	w := testenv.NewWorld(t, reviewed).Commit()
	const fingerprints = "for f in sarif gitlab; do twins check --format $f 2>/dev/null; done | grep -e twinsId -e '\"fingerprint'"
	before := w.Sh(fingerprints)
	w.Sh(`printf 'Hello.\n\n%s\n' "$(cat AGENTS.md)" >AGENTS.md`)
	assert.Equal(t, 4, strings.Count(before, "\n"))
	assert.Equal(t, before, w.Sh(fingerprints))
}

func TestSuggestionsKeepTheLineEnds(t *testing.T) {
	t.Parallel()
	w := testenv.NewWorld(t, reviewed)
	w.Write("repo/.commitlintrc.json", `{"rules": {"type-enum": [2, "always", ["feat", "fix", "docs", "test"]]}}`)
	w.Write("repo/AGENTS.md", "Commit types:\r\n\r\n- feat\r\n- fix\r\n- wip\r\n")
	for _, format := range []string{"rdjson", "sarif"} {
		assert.Contains(t, printed(w, "twins check --format "+format), `"- docs\r\n- test"`, format)
	}
}

func TestSecretsStayInTheRepository(t *testing.T) {
	t.Parallel()
	// Only the names in two of the files tell that the values are secrets.
	w := testenv.NewWorld(t, `
-- repo/.twins.yaml --
twins:
  - name: the staging value
    places:
      - {file: deploy.cfg, pattern: 'api_key = (\w+)'}
      - {file: notes.txt, pattern: 'token: (\w+)'}
      - {file: run.sh, pattern: 'deploy (\w+)'}
-- repo/deploy.cfg --
api_key = q7x2m9v4k1z8
-- repo/notes.txt --
token: p3n6w5r8t2y4
-- repo/run.sh --
deploy q7x2m9v4k1z8
`).Commit()
	var found caseResult
	require.NoError(t, json.Unmarshal([]byte(printed(w, "twins check --format json")), &found))
	require.Len(t, found.Findings, 1)

	pages := []string{w.Sh(`twins explain "$(twins check --format json | sed -n 's/.*"id": "\(.*\)",/\1/p')"`)}
	for _, format := range report.Formats() {
		pages = append(pages, printed(w, "twins check --format "+format))
	}
	for _, format := range []string{"text", "json", "markdown", "html"} {
		pages = append(pages, printed(w, "twins audit --format "+format))
	}
	for _, page := range pages {
		assert.NotRegexp(t, "q7x2m9v4k1z8|p3n6w5r8t2y4", page)
		assert.Contains(t, page, "[redacted]")
	}
}
