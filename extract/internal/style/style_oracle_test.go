package style_test

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/corpus"
	"twins/extract"
	"twins/intent"
	"twins/internal/support/testenv"
	"twins/internal/tool"
	"twins/internal/topics"
)

// settings returns what the given tools come to for a file, by topic. An earlier tool wins.
func settings(records []intent.Record, file string, tools ...intent.Tool) map[intent.Topic]string {
	values := map[intent.Topic]string{}
	for _, tool := range slices.Backward(tools) {
		for _, record := range records {
			if record.Tool == tool && record.Value != nil && record.Scope.Reaches(file) {
				values[record.Topic] = record.Value.String()
			}
		}
	}
	return values
}

// read returns the world's records, and its files with the given ending.
func read(t *testing.T, world *testenv.World, ending string) ([]intent.Record, []string) {
	t.Helper()
	snapshot, err := corpus.Open(corpus.Options{Dir: world.Repo})
	require.NoError(t, err)
	records, skipped := extract.Records(snapshot)
	require.Empty(t, skipped)
	files := slices.DeleteFunc(slices.Clone(snapshot.Paths()), func(name string) bool { return !strings.HasSuffix(name, ending) })
	require.NotEmpty(t, files)
	return records, files
}

const prettierWorld = `
-- repo/.editorconfig --
root = true
[*.ts]
indent_style = space
indent_size = 3
max_line_length = 90
[tabbed/**.ts]
indent_style = tab
[{quoted,other}/*.ts]
quote_type = single
-- repo/.prettierrc --
semi: false
overrides:
  - files: "*.test.ts"
    excludeFiles: ["lib/**", "b.*"]
    options: {printWidth: 120, singleQuote: true}
  - files: ["lib/*.{js,ts}", "./deep/**/*.@(ts|tsx)"]
    options: {tabWidth: 8}
-- repo/a.ts --
-- repo/a.test.ts --
-- repo/other/b.test.ts --
-- repo/lib/a.test.ts --
-- repo/lib/inner/a.ts --
-- repo/deep/er/a.ts --
-- repo/tabbed/inner/a.ts --
-- repo/quoted/a.ts --
-- repo/nested/.prettierrc.toml --
useTabs = true
-- repo/nested/a.test.ts --
-- repo/manifest/package.json --
{"prettier": {"printWidth": 70}}
-- repo/manifest/.prettierrc --
{"printWidth": 60}
-- repo/manifest/a.ts --
-- repo/order/.prettierrc.yaml --
printWidth: 61
-- repo/order/.prettierrc.yml --
printWidth: 62
-- repo/order/prettier.config.cjs --
module.exports = {printWidth: 63}
-- repo/order/a.ts --
-- repo/script/base.cjs --
module.exports = {singleQuote: true, tabWidth: 5}
-- repo/script/prettier.config.cjs --
module.exports = {...require("./base.cjs"), tabWidth: 6}
-- repo/script/a.ts --
-- repo/alone/.editorconfig --
root = true
-- repo/alone/.prettierrc.json --
{}
-- repo/alone/a.ts --
`

// resolveWithPrettier prints, for each file, the options that Prettier formats it with.
const resolveWithPrettier = `
const [, home, ...files] = process.argv
const prettier = require(require.resolve("prettier", {paths: [home]}))
prettier.getSupportInfo().then(async ({options}) => {
  const defaults = Object.fromEntries(options.map(option => [option.name, option.default]))
  const all = []
  for (const file of files) all.push({...defaults, ...await prettier.resolveConfig(file, {editorconfig: true})})
  console.log(JSON.stringify(all))
})`

func TestPrettierOracle(t *testing.T) {
	t.Parallel()
	program, err := filepath.EvalSymlinks(testenv.Need(t, "prettier"))
	require.NoError(t, err)
	world := testenv.NewWorld(t, prettierWorld).Commit()
	records, files := read(t, world, ".ts")

	output, err := world.Command(testenv.Need(t, "node"), append([]string{"-e", resolveWithPrettier, filepath.Dir(program)}, files...)...).Output()
	require.NoError(t, err)
	var resolved []struct {
		PrintWidth, TabWidth       int
		UseTabs, SingleQuote, Semi bool
	}
	require.NoError(t, json.Unmarshal(output, &resolved))
	require.Len(t, resolved, len(files))

	for i, options := range resolved {
		assert.Equal(t, map[intent.Topic]string{
			topics.FormatLineLength.Name: fmt.Sprint(options.PrintWidth),
			topics.FormatIndent.Name:     pick(options.UseTabs, "tabs", fmt.Sprint(options.TabWidth)),
			topics.FormatQuotes.Name:     pick(options.SingleQuote, "single quotes", "double quotes"),
			topics.FormatSemicolons.Name: pick(options.Semi, "semicolons", "no semicolons"),
		}, settings(records, files[i], tool.Prettier.Name, tool.EditorConfig.Name), files[i])
	}
}

func pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

const ruffWorld = `
-- repo/Makefile --
check:
	ruff format . && ruff check .
-- repo/pyproject.toml --
[tool.ruff]
line-length = 100
[tool.ruff.lint]
select = ["E"]
[tool.ruff.format]
quote-style = "single"
-- repo/a.py --
-- repo/plain/pyproject.toml --
[project]
name = "plain"
-- repo/plain/a.py --
-- repo/empty/ruff.toml --
-- repo/empty/a.py --
-- repo/extends/ruff.toml --
extend = "../pyproject.toml"
indent-width = 2
lint.ignore = ["E5"]
-- repo/extends/a.py --
-- repo/order/.ruff.toml --
line-length = 70
format.indent-style = "tab"
lint = {select = ["ALL"], pycodestyle.max-line-length = 60}
-- repo/order/ruff.toml --
line-length = 71
-- repo/order/a.py --
-- repo/specific/ruff.toml --
lint = {extend-select = ["E501"], ignore = ["E"]}
-- repo/specific/a.py --
`

func TestRuffOracle(t *testing.T) {
	t.Parallel()
	ruff := testenv.Need(t, "ruff")
	world := testenv.NewWorld(t, ruffWorld).Commit()
	records, files := read(t, world, ".py")

	for _, file := range files {
		output, err := world.Command(ruff, "check", "--no-cache", "--show-settings", file).Output()
		require.NoError(t, err)
		shown := func(key string) string {
			_, rest, _ := strings.Cut(string(output), "\n"+key+" = ")
			end := "\n"
			if strings.HasPrefix(rest, "[") {
				end = "]"
			}
			value, _, _ := strings.Cut(rest, end)
			return value
		}
		assert.Equal(t, map[intent.Topic]string{
			topics.FormatLineLength.Name: shown("formatter.line_width"),
			topics.FormatIndent.Name:     pick(shown("formatter.indent_style") == "tab", "tabs", shown("formatter.indent_width")),
			topics.FormatQuotes.Name:     shown("formatter.quote_style") + " quotes",
		}, settings(records, file, tool.RuffFormat.Name), file)

		enforced := ""
		for _, record := range records {
			if record.Tool == tool.RuffLint.Name && record.Strength == intent.Blocks && record.Scope.Reaches(file) {
				enforced = record.Value.String()
			}
		}
		checked := strings.Contains(shown("linter.rules.enabled"), "E501")
		assert.Equal(t, pick(checked, shown("linter.pycodestyle.max_line_length"), ""), enforced, file)
	}
}
