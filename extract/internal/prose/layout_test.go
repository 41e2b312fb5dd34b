package prose

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"twins/internal/facts"
	"twins/internal/source/sourcetest"
)

// layoutRead returns the values that the readers of layout and coverage find in one file, with their facets and languages.
func layoutRead(t testing.TB, name, text string) string {
	t.Helper()
	var found facts.Set
	for _, doc := range documents(sourcetest.Files(t, "-- repo/"+name+" --\n"+text+"\n")) {
		for _, read := range []topicReader{readLineLength, readIndent, readQuotes, readSemicolons, readCoverage} {
			read(doc, &found)
		}
		for _, record := range found.Records {
			for _, token := range record.Tokens {
				assert.Equal(t, token.Part, doc.Markup.Slice(token.Span))
			}
		}
	}
	var values []string
	for _, record := range found.Records {
		value := record.Value.String()
		if record.Facet != "" {
			value += " " + string(record.Facet)
		}
		if languages := record.Scope.Languages; len(languages) > 0 && len(languages) < 4 {
			value += " in " + strings.ReplaceAll(record.Scope.String(), ", ", "+")
		}
		values = append(values, value)
	}
	return strings.Join(values, "; ")
}

var layoutStatementCases = map[string]string{
	"- Lines are at most 100 characters; use single quotes.":         "100; single quotes",
	"- **Line length**: 120 (not 79)":                                "120",
	"- Lines should be no longer than 90 characters.":                "90",
	"- Black (88 chars)":                                             "88 in python",
	"Wrap Go code at 110 columns.":                                   "110 in go",
	"Do not let lines exceed 99 characters.":                         "99",
	"| Setting | Value |\n|---|---|\n| Line width | 90 |":            "90",
	"- `printWidth: 100`, `singleQuote: true`, `semi: false`":        "100; single quotes; no semicolons",
	"- Die Zeilenlänge beträgt 120 Zeichen.":                         "120",
	"- 1行は100文字以内":                                                   "100",
	"- Indent with 4 spaces in Python, 2 spaces for JS, TS and YAML": "4 in python; 2 in javascript+typescript+yaml",
	"### C++\n- Two-space indentation":                               "2 in c++",
	"- Indentation: tabs (not spaces) for TypeScript":                "tabs in typescript",
	"- Indentation: 4 spaces, never tabs":                            "4",
	"- Indent with tabs, shown as 4 spaces":                          "tabs",
	"- Einrückung mit 2 Leerzeichen, keine Tabs":                     "2",
	"- Prefer double quotes over single quotes":                      "double quotes",
	"- Single quotes in JS, double quotes in JSX":                    "single quotes in javascript",
	"- Doppelte Anführungszeichen, keine Semikolons":                 "double quotes; no semicolons",
	"- Prettier: double quotes, trailing commas, semicolons":         "double quotes; semicolons",
	"- No semicolons":                                                "no semicolons",
	"- **Semicolons**: always":                                       "semicolons",
	"- Coverage must stay at 85% or more.":                           "85",
	"- Minimum coverage: 80% lines, 70% branches":                    "80; 70 branches",
	"### Coverage thresholds\n- Lines: 90%\n- Parsers: 99%":          "90",
	"- Coverage should not drop below 80%.":                          "80",
	"- Keep roughly 90% test coverage.":                              "90 aim",
	"- Maintain ~90% coverage.":                                      "90 aim",
	"- Couverture cible : 85 %+":                                     "85 aim",
	"- Aim for 90% test coverage.":                                   "90 aim",
	"- Die Testabdeckung muss mindestens 75 % betragen.":             "75",

	"- Coverage: minimum 95% line / 90% branch": "95; 90 branches",

	"- Do not adjust spaces, tabs, or quotes by hand.":            "",
	"- Incremental coverage must be 80%.":                         "",
	"- Lines: 80 chars soft limit\n- Lines: 120 chars hard limit": "",
	"- Keep functions under 80 lines.":                            "",
	"- Names have at most 100 characters.":                        "",
	"- Wrap comments at 80 columns.":                              "",
	"- Line length: 80-100 characters":                            "",
	"### Commit messages\n- Wrap lines at 72 characters.":         "",
	"- Indent continuation lines by 8 spaces.":                    "",
	"- Indent with 2 or 4 spaces.":                                "",
	"- The settings page has three tabs.":                         "",
	"- Never use double quotes.":                                  "",
	"- Wrap variables in double quotes.":                          "",
	"- Use double quotes for docstrings.":                         "",
	"- `style`: formatting, missing semicolons, etc.":             "",
	"### SQL\n- Always end with a semicolon.":                     "",
	"### Backend\n- Indent with 4 spaces.":                        "",
	"```js\n// single quotes, no semicolons\n```":                 "",
	"- PEP 8 has 79 characters per line, but we use 100":          "",
	"| Setting | Why |\n|-|-|\n| `printWidth: 90` | 80 columns are too few for TypeScript, 120 columns too many |": "90 in typescript",
	"- Break signatures longer than 80 characters onto several lines.":                                             "",
	"- Upper tabs: Home, Rooms, Reports (no Spaces tab)":                                                           "",
	"### Feature files\n- Indent with 4 spaces.":                                                                   "",
	"### Basic rules\n- Indent with 4 spaces.":                                                                     "4",
	"- Parsers must have 90% coverage.":                                                                            "",
	"- All code must have 90% coverage.":                                                                           "90",
	"- Coverage: 85%+ (410 tests)":                                                                                 "",
	"- Never chase 100% coverage; keep tests useful.":                                                              "",
	"- Coverage must never drop below 60%.":                                                                        "60",
	"### Week 3\n- Keep coverage above 90%.":                                                                       "",
	"## Testing\n### Webhooks\n- Minimum 90% coverage":                                                             "",
	"## Testing\n### Best practices\n- Minimum 90% coverage":                                                       "90",
	"- 255 tests, 90.6% coverage.":                                                                                 "",
	"- Coverage is currently above 70%.":                                                                           "",
	"- New code needs at least 90% coverage.":                                                                      "",
	"- Docstring coverage must be 95%.":                                                                            "",
	"- Require 100% coverage for the parser.":                                                                      "",
	"- Coverage: >80% (green), >60% (yellow)":                                                                      "",
	"- We previously indented with 4 spaces and required quotes.":                                                  "",
}

func TestLayoutStatements(t *testing.T) {
	t.Parallel()
	for text, want := range layoutStatementCases {
		assert.Equal(t, want, layoutRead(t, "AGENTS.md", "## Code style\n\n"+text), text)
	}
}

func TestLayoutInReadmeNeedsASectionForContributors(t *testing.T) {
	t.Parallel()
	assert.Empty(t, layoutRead(t, "README.md", "## Features\n\n- Wraps lines at 100 columns"))
	assert.Equal(t, "100", layoutRead(t, "README.md", "## Contributing\n\n- Wrap lines at 100 columns"))
}

func TestBareCoverageFloorNeedsToStandAmongRules(t *testing.T) {
	t.Parallel()
	const floor = "\n\n- 90%+ coverage"
	assert.Equal(t, "90", layoutRead(t, "AGENTS.md", "## Testing"+floor))
	assert.Equal(t, "90", layoutRead(t, "README.md", "## Contributing"+floor))
	assert.Empty(t, layoutRead(t, "README.md", "## Testing"+floor))
	assert.Empty(t, layoutRead(t, ".claude/agents/reviewer.md", "## Quality checklist"+floor))
}

func TestFileNameSaysWhatLayoutIsFor(t *testing.T) {
	t.Parallel()
	const rule = "## Code style\n\n- Line length: 90"
	for name, want := range map[string]string{
		".claude/rules/style.md":             "90",
		".claude/rules/python.md":            "90 in python",
		".claude/rules/go-style.md":          "90 in go",
		".claude/skills/rust-style/SKILL.md": "90 in rust",
		".claude/rules/documentation.md":     "",
	} {
		assert.Equal(t, want, layoutRead(t, name, rule), name)
	}
}

func FuzzLayout(f *testing.F) {
	for text := range layoutStatementCases {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if !strings.Contains(text, "-- ") {
			layoutRead(t, "AGENTS.md", text)
		}
	})
}
