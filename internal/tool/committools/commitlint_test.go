package committools

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/internal/source"
	"twins/internal/source/sourcetest"
	"twins/internal/syntax/tree"
)

func TestPresetsParse(t *testing.T) {
	for _, name := range []string{ConventionalPreset, "@commitlint/config-angular", "@commitlint/config-angular-type-enum"} {
		text, _ := preset(name)
		root, err := tree.Parse(tree.JSON, text)
		require.NoError(t, err, name)
		assert.Contains(t, root.Get("rules", "type-enum").At(2).Strings(), "feat", name)
	}
}

func lint(t *testing.T, name, config string) []intent.Record {
	t.Helper()
	file, ok := sourcetest.Files(t, "-- repo/"+name+" --\n"+config).Open(name)
	require.True(t, ok)
	return CommitlintFile(file)
}

func TestJudge(t *testing.T) {
	const conventional = `{"extends": "@commitlint/config-conventional"}`
	for _, c := range []struct {
		config, message string
		want            intent.Verdict
	}{
		{conventional, "feat!: add API", intent.Pass},
		{conventional, "feat: API is new", intent.Refuse},
		{conventional, "wip: example", intent.Refuse},
		{conventional, "Merge branch 'x'", intent.Pass},
		{conventional, "fix: " + strings.Repeat("😀", 48), intent.Refuse},
		{`{"rules": {"type-enum": [2, "always", ["fix"]]}}`, "free text", intent.Pass},
		{`{"rules": {"type-enum": [1, "always", ["fix"]]}}`, "wip: example", intent.Pass},
		{`{"rules": {"type-empty": [2, "never"]}, "defaultIgnores": false}`, "Merge branch 'x'", intent.Refuse},
		{`{"rules": {"jira-task-id-empty": [2, "always"]}}`, "fix: example", intent.Unknown},
		{`{"extends": ["@commitlint/config-conventional", "missing"]}`, "wip: example", intent.Unknown},
	} {
		assert.Equal(t, c.want, lint(t, ".commitlintrc.json", c.config)[0].Gate.Judge(c.message), "%s under %s", c.message, c.config)
	}
}

func TestOwnIgnoresLeaveARefusalOpen(t *testing.T) {
	records := lint(t, "commitlint.config.js", `export default {
		rules: {'type-enum': [2, 'always', ['fix']]}, ignores: [m => /^wip/.test(m)]}`)
	assert.Equal(t, intent.Unknown, records[0].Gate.Judge("wip: example"))
	assert.True(t, allows(records[1].Value, "wip"))
	assert.False(t, allows(records[1].Value, "test"))
}

func TestTokensSpellTheValue(t *testing.T) {
	config := "const types = ['feat', \"fix\"]\nexport default {rules: {'type-enum': [2, 'always', types], 'header-max-length': [2, 'always', 72]}}"
	var spelt []string
	for _, record := range lint(t, "commitlint.config.js", config) {
		for _, token := range record.Tokens {
			assert.Equal(t, token.Part, config[token.Start:token.End])
			spelt = append(spelt, token.Part)
		}
	}
	assert.Equal(t, []string{"feat", "fix", "72"}, spelt)
}

func FuzzCommitlint(f *testing.F) {
	f.Add(oracleConfigs["commitlint.config.mjs"], "fix(core/ui): example")
	f.Add(oracleConfigs["commitlint.config.cjs"], "wip: Example.\n\nbody")
	f.Add(`export default {extends: ['cz', './x'], ignores: [m => m], rules: {'type-enum': [2, 'never', [':a']]}}`, "")
	f.Fuzz(func(t *testing.T, config, message string) {
		files := sourcetest.Files(t, "")
		for _, record := range CommitlintFile(&source.File{Path: "commitlint.config.js", Text: config, Files: files}) {
			require.LessOrEqual(t, record.Place.End, len(config))
			if record.Gate != nil {
				record.Gate.Judge(message)
			}
		}
	})
}
