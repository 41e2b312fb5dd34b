package agentsettings

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/internal/facts"
	"twins/internal/source/sourcetest"
	"twins/internal/syntax/tree"
)

func read(t *testing.T, archive string) *facts.Set {
	files, found := sourcetest.Files(t, archive), &facts.Set{}
	for _, reader := range Readers() {
		reader.Run(files, found)
	}
	return found
}

func TestScriptsBehindACommand(t *testing.T) {
	for command, want := range map[string][]facts.HookScript{
		`"$CLAUDE_PROJECT_DIR"/hooks/a.sh`:                   {{Path: "hooks/a.sh"}},
		`bash ~/a.sh --strict`:                               {{Path: "~/a.sh", Interpreter: "bash"}},
		`uv run --with x python $HOME/a.py`:                  {{Path: "~/a.py", Interpreter: "python"}},
		`node "$(git rev-parse --show-toplevel)/hooks/a.js"`: {{Path: "hooks/a.js", Interpreter: "node"}},
		`/Users/someone/src/app/hooks/a.sh`:                  {{Path: "hooks/a.sh", Guessed: true}},
		`[ -x hooks/b.sh ] && hooks/b.sh`:                    {{Path: "hooks/b.sh", Optional: true}},
		`npx prettier --write src/a.js`:                      nil,
		`python3 -m tools.guard`:                             nil,
		`/usr/bin/say done`:                                  nil,
	} {
		hooks := facts.All[*facts.AgentHook](read(t, "-- repo/hooks/a.sh --\n-- repo/.claude/settings.json --\n"+
			`{"hooks": {"Stop": [{"hooks": [{"type": "command", "command": `+strconv.Quote(command)+`}]}]}}`))
		require.Len(t, hooks, 1)
		assert.Equal(t, want, hooks[0].Scripts, command)
	}
}

func TestCodexRules(t *testing.T) {
	rules := facts.All[*facts.Permission](read(t, `-- repo/.codex/rules/default.rules --
prefix_rule(
    pattern = ["git", ["push", "pull"]],  # both (for now)
    decision = "forbidden",
    justification = "a = b)",
)
prefix_rule(pattern = SHARED)
`))
	require.Len(t, rules, 1)
	assert.Equal(t, [][]string{{"git"}, {"push", "pull"}}, rules[0].Prefix)
	assert.Equal(t, intent.Refuse, rules[0].Verdict)
	assert.Equal(t, 5, rules[0].Place.EndLine)
}

func FuzzKeywordArguments(f *testing.F) {
	f.Add(`pattern = ["a\"", 'b'], # c` + "\n)")
	f.Fuzz(func(t *testing.T, text string) {
		object, length := keywordArguments(text)
		root, _ := tree.Parse(tree.JSON5, object)
		codexRule(root)
		assert.LessOrEqual(t, length, len(text))
	})
}
