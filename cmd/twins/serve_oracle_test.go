package main

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/agenttest"
	"twins/internal/support/testenv"
)

func TestRealAgentsHearOfADriftingEdit(t *testing.T) {
	t.Parallel()
	write := func(tool string) func(path, text string) agenttest.Call {
		return func(path, text string) agenttest.Call {
			return agenttest.Call{Tool: tool, Input: map[string]any{"file_path": path, "content": text}}
		}
	}
	for agent, test := range map[intent.Tool]struct {
		args []string
		edit func(path, text string) agenttest.Call
	}{
		agents.Claude: {[]string{"--allowedTools", "Write"}, write("Write")},
		agents.Codex: {nil, func(path, text string) agenttest.Call {
			patch := "*** Begin Patch\n*** Add File: " + filepath.Base(path) + "\n+" + strings.ReplaceAll(text, "\n", "\n+") + "\n*** End Patch"
			return agenttest.Shell(agents.Codex, "apply_patch <<'END'\n"+patch+"\nEND")
		}},
		agents.Gemini: {[]string{"--allowed-tools", "write_file"}, write("write_file")},
	} {
		t.Run(string(agent), func(t *testing.T) {
			world := testenv.NewWorld(t, twiceStated+"-- repo/GEMINI.md --\n-- repo/.codex/config.toml --\n").Commit()
			world.Sh("twins install --agent")
			got := agenttest.Run(t, world, agenttest.Session{Agent: agent, Args: test.args, Calls: []agenttest.Call{
				test.edit(filepath.Join(world.Repo, "harmless.txt"), "text"),
				test.edit(filepath.Join(world.Repo, ".editorconfig"), "[*]\nmax_line_length = 80\n"),
			}})
			require.Len(t, got.Requests, 3, got.Output)
			assert.FileExists(t, filepath.Join(world.Repo, "harmless.txt"))
			assert.NotContains(t, got.Requests[1], "twins: ")
			assert.Contains(t, got.Requests[2], "twins: your edit", got.Output)
			assert.Contains(t, got.Requests[2], "CLAUDE.md:3")
		})
	}
}

func TestRealClaudeCodeLoadsThePlugin(t *testing.T) {
	t.Parallel()
	plugin, err := filepath.Abs("../../plugin")
	require.NoError(t, err)
	world := testenv.NewWorld(t, twiceStated).Commit()
	const server = "mcp__plugin_twins_twins"
	config := filepath.Join(world.Repo, ".prettierrc")
	got := agenttest.Run(t, world, agenttest.Session{
		Agent: agents.Claude, Args: []string{"--plugin-dir", plugin, "--allowedTools", "Edit", "Skill", server},
		Calls: []agenttest.Call{
			{Tool: "Skill", Input: map[string]any{"skill": "twins:hunt"}},
			{Tool: server + "__twins_of", Input: map[string]any{"file": config, "line": 1}},
			{Tool: "Read", Input: map[string]any{"file_path": config}},
			{Tool: "Edit", Input: map[string]any{"file_path": config, "old_string": "100", "new_string": "80"}},
			{Tool: server + "__check", Input: map[string]any{}},
			{Tool: server + "__explain", Input: map[string]any{"name": "format.line-length"}},
			{Tool: server + "__rule_stack", Input: map[string]any{}},
			{Tool: server + "__verify", Input: map[string]any{"claims": []any{map[string]any{
				"file_a": "CLAUDE.md", "line_a": 5, "quote_a": "Squash", "file_b": "CONTRIBUTING.md", "line_b": 1, "quote_b": "Squash",
			}}}},
		},
	})
	results := []string{"Hunting twins", "Its twins:", "printWidth", "twins: your edit", "1 finding;", "format.line-length (", "Page 1 of 1", "quoted truly"}
	require.Len(t, got.Requests, len(results)+1, got.Output)
	for i, result := range results {
		first := slices.IndexFunc(got.Requests, func(request string) bool { return strings.Contains(request, result) })
		assert.Equal(t, i+1, first, "the first request with %q", result)
	}
}

// neovimSession types a wrong limit, waits for the diagnostic, applies the fix and saves.
const neovimSession = `
local function await(what, test) assert(vim.wait(60000, test), what) end
vim.cmd.edit('CLAUDE.md')
await('attached', function() return #vim.lsp.get_clients({bufnr = 0}) > 0 end)
vim.cmd('3s/100/120/')
await('diagnostic', function() return #vim.diagnostic.get(0) > 0 end)
local shown = vim.diagnostic.get(0)[1]
print(shown.source, shown.lnum + 1, vim.fs.basename(shown.user_data.lsp.relatedInformation[1].location.uri))
vim.cmd('3')
vim.lsp.buf.code_action({apply = true, filter = function(action) return action.title:find('Mend') end})
await('mended', function() return #vim.diagnostic.get(0) == 0 end)
vim.cmd.write('../saved.md')
`

func TestRealNeovimShowsADiagnosticAndAppliesAFix(t *testing.T) {
	t.Parallel()
	neovim := testenv.Need(t, "twins-test-nvim")
	_, setUp, _ := strings.Cut(readFile(t, "../../docs/editors-and-agents.md"), "```lua\n")
	setUp, _, _ = strings.Cut(setUp, "```")
	for _, lineEnd := range []string{"\n", "\r\n"} {
		world := testenv.NewWorld(t, twiceStated)
		rules := strings.ReplaceAll(world.Sh("cat CLAUDE.md"), "\n", lineEnd)
		world.Write("repo/CLAUDE.md", rules)
		world.Commit().Write("home/session.lua", setUp+neovimSession)
		output, err := world.Command(neovim, "--clean", "--headless", "-l", filepath.Join(world.Home, "session.lua")).CombinedOutput()
		require.NoError(t, err, "%s", output)
		assert.Contains(t, string(output), "twins 3 .prettierrc")
		assert.Equal(t, rules, world.Sh("cat ../saved.md"))
	}
}
