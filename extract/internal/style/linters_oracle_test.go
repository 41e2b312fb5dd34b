package style_test

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/internal/support/testenv"
	"twins/internal/tool"
	"twins/internal/topics"
)

// accepts reports whether a tool passes a file with the given text.
func accepts(t *testing.T, world *testenv.World, file, text, program string, args ...string) bool {
	t.Helper()
	world.Write("repo/"+file, text)
	output, err := world.Command(testenv.Need(t, program), append(args, file)...).CombinedOutput()
	if exit, failed := errors.AsType[*exec.ExitError](err); failed {
		require.Equal(t, 1, exit.ExitCode(), "%s", output)
		return false
	}
	require.NoError(t, err)
	return true
}

// enforced returns the value that a tool refuses a file for departing from, or "".
func enforced(records []intent.Record, by intent.Tool, file string) string {
	for _, record := range records {
		if record.Tool == by && record.Strength == intent.Blocks && record.Scope.Reaches(file) {
			return record.Value.String()
		}
	}
	return ""
}

const ruffIgnoresWorld = `
-- repo/Makefile --
check:
	ruff check .
-- repo/ruff.toml --
[lint]
select = ["E"]
exclude = ["generated/*"]
[lint.per-file-ignores]
"app/*" = ["E501"]
"**/deep/*.py" = ["E"]
"conf_*.py" = ["ALL"]
"lib/*" = ["E402"]
-- repo/a.py --
-- repo/app/a.py --
-- repo/app/inner/a.py --
-- repo/deep/a.py --
-- repo/lib/a.py --
-- repo/lib/deep/a.py --
-- repo/lib/conf_a.py --
-- repo/generated/a.py --
-- repo/negated/ruff.toml --
lint = {select = ["E"], per-file-ignores = {"!src/**.py" = ["E501"]}}
-- repo/negated/a.py --
-- repo/negated/src/a.py --
-- repo/named/ruff.toml --
preview = true
lint = {select = ["E"], ignore = ["line-too-long"]}
-- repo/named/a.py --
`

func TestRuffIgnoresOracle(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, ruffIgnoresWorld).Commit()
	records, files := read(t, world, ".py")
	long := `x = "` + strings.Repeat("a b ", 25) + "\"\n"
	for _, file := range files {
		passes := accepts(t, world, file, long, "ruff", "check", "--no-cache", "--force-exclude")
		assert.Equal(t, pick(passes, "", "88"), enforced(records, tool.RuffLint.Name, file), file)
	}
}

const eslintWorld = `
-- repo/package.json --
{"type": "module", "scripts": {"lint": "eslint ."}}
-- repo/eslint.config.js --
export default [
  { rules: { quotes: ["warn", "single"] } },
  { files: ["strict/**"], rules: { quotes: "error" } },
  { basePath: "legacy", rules: { quotes: ["error", "double"] } },
  { basePath: "legacy", files: ["soft/*.js"], rules: { quotes: ["warn"] } },
  { basePath: "legacy", ignores: ["made/**"] },
];
-- repo/a.js --
-- repo/strict/a.js --
-- repo/soft/a.js --
-- repo/legacy/a.js --
-- repo/legacy/soft/a.js --
-- repo/legacy/made/a.js --
`

func TestESLintOracle(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, eslintWorld).Commit()
	records, files := read(t, world, "a.js")
	for _, file := range files {
		wanted := pick(accepts(t, world, file, `f("a");`, "eslint"), "", "single quotes") + pick(accepts(t, world, file, `f('a');`, "eslint"), "", "double quotes")
		assert.Equal(t, wanted, enforced(records, tool.ESLint.Name, file), file)
	}
}

func TestBiomeOracle(t *testing.T) {
	t.Parallel()
	for _, config := range []string{
		`{}`,
		`{"formatter": {"indentStyle": "space"}}`,
		`{"formatter": {"useEditorconfig": true}}`,
		`{"formatter": {"enabled": false}, "overrides": [{"includes": ["src/**"], "formatter": {"enabled": true}}]}`,
		`{"overrides": [{"includes": ["**"], "formatter": {"enabled": false}}, {"includes": ["src/**"], "formatter": {"enabled": true}}]}`,
	} {
		world := testenv.NewWorld(t, "-- repo/biome.json --\n"+config+"\n-- repo/a.ts --\n-- repo/src/a.ts --\n"+
			"-- repo/.editorconfig --\nroot = true\n[*]\nindent_style = space\nindent_size = 4\n").Commit()
		records, files := read(t, world, ".ts")
		for _, file := range files {
			const odd = "{\n       f();\n}\n"
			accepts(t, world, file, odd, "biome", "format", "--write")
			written, err := os.ReadFile(filepath.Join(world.Repo, file))
			require.NoError(t, err)
			indents := map[string]string{odd: "", "{\n\tf();\n}\n": "tabs", "{\n  f();\n}\n": "2", "{\n    f();\n}\n": "4"}
			require.Contains(t, indents, string(written))
			tools := []intent.Tool{tool.Biome.Name}
			if strings.Contains(config, "useEditorconfig") {
				tools = append(tools, tool.EditorConfig.Name)
			}
			assert.Equal(t, indents[string(written)], settings(records, file, tools...)[topics.FormatIndent.Name], "%s with %s", file, config)
		}
	}
}

func TestEditorConfigOracle(t *testing.T) {
	t.Parallel()
	for _, glob := range []string{"src/", "src**", "*.{ts}", "*.{js,ts}", "/a.ts", "src/*.ts", "src/**/a.ts", "a{1..3}.ts", "[!b].ts", "**.ts"} {
		// Each file has its own folder, since one stands for all of its kind there.
		world := testenv.NewWorld(t, "-- repo/a.ts --\n-- repo/more/a2.ts --\n-- repo/src/b.ts --\n-- repo/src/lib/a.ts --\n"+
			"-- repo/.editorconfig --\nroot = true\n[*]\nindent_style = space\nindent_size = 4\n["+glob+"]\nindent_size = 2\n").Commit()
		records, files := read(t, world, ".ts")
		for _, file := range files {
			output, err := world.Command(testenv.Need(t, "editorconfig"), filepath.Join(world.Repo, file)).Output()
			require.NoError(t, err)
			assert.Contains(t, string(output), "indent_size="+settings(records, file, tool.EditorConfig.Name)[topics.FormatIndent.Name]+"\n", "%s under [%s]", file, glob)
		}
	}
}
