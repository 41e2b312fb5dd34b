package main

import (
	"bufio"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	sdk "github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/support/testenv"
)

func TestMCPTools(t *testing.T) {
	t.Parallel()
	token := "ghp_" + strings.Repeat("a1B2", 9)
	world := testenv.NewWorld(t, twiceStated+"-- repo/AGENTS.md --\nKeep every commit.\nPush with "+token+"\n").Commit()
	session, err := sdk.NewClient(&sdk.Implementation{Name: "test"}, nil).Connect(t.Context(), &sdk.CommandTransport{Command: world.Command("twins", "mcp")}, nil)
	require.NoError(t, err)
	defer session.Close()
	call := func(tool, arguments string) string {
		result, err := session.CallTool(t.Context(), &sdk.CallToolParams{Name: tool, Arguments: json.RawMessage(arguments)})
		require.NoError(t, err)
		text := result.Content[0].(*sdk.TextContent).Text
		if result.IsError {
			return "error: " + text
		}
		return text
	}

	assert.Contains(t, call("check", "{}"), "0 findings")
	assert.Contains(t, call("twins_of", `{"file": ".prettierrc", "line": 1}`), "Its twins:\n  CLAUDE.md:3 (prose) format.line-length: 100")
	assert.Contains(t, call("twins_of", fmt.Sprintf(`{"file": %q, "line": 5}`, filepath.Join(world.Repo, "CLAUDE.md"))), "Its twins:\n  CONTRIBUTING.md:1")
	assert.Contains(t, call("twins_of", `{"file": "CLAUDE.md", "line": 99}`), "error: CLAUDE.md has no line 99")
	assert.Contains(t, call("twins_of", `{"file": "CLAUDE.md", "line": 1}`), "no rule on this line")
	assert.Contains(t, call("twins_of", `{"file": "../home/x", "line": 1}`), "error: ../home/x is no file of this repository")

	world.Write("repo/.prettierrc", `{"printWidth": 80}`)
	found := call("check", `{"since": "HEAD", "files": ["CLAUDE.md"]}`)
	assert.Contains(t, found, "1 finding;")
	assert.Contains(t, call("check", `{"files": ["notes.txt"]}`), "0 findings")
	assert.Contains(t, call("explain", fmt.Sprintf(`{"name": %q}`, regexp.MustCompile(`\b[0-9a-f]{12}\b`).FindString(found))), `1 | {"printWidth": 80}`)
	assert.Contains(t, call("explain", `{"name": "CLAUDE.md:3"}`), ".prettierrc:1")
	assert.Contains(t, call("explain", `{"name": "nonsense"}`), "error: ")

	stack := call("rule_stack", "{}")
	assert.Contains(t, stack, "FILE \"AGENTS.md\"\n1|Keep every commit.\n2|Push with [redacted]")
	assert.Contains(t, call("rule_stack", `{"page": 2}`), "error: there is no page 2")
	assert.Regexp(t, `^1. quoted truly, at CLAUDE.md:5 and AGENTS.md:1.*\n2. misquoted: .*AGENTS.md:1\n3. known: .*\n4. misquoted: notes.txt is not`, call("verify", `{"claims": [
		{"file_a": "CLAUDE.md", "line_a": 5, "quote_a": "Squash", "file_b": "AGENTS.md", "line_b": 1, "quote_b": "Keep every"},
		{"file_a": "CLAUDE.md", "line_a": 5, "quote_a": "Squash", "file_b": "AGENTS.md", "line_b": 1, "quote_b": "Rebase"},
		{"file_a": "CLAUDE.md", "line_a": 3, "quote_a": "at most 100", "file_b": ".prettierrc", "line_b": 1, "quote_b": "printWidth"},
		{"file_a": "CLAUDE.md", "line_a": 5, "quote_a": "Squash", "file_b": "notes.txt", "line_b": 1, "quote_b": "old"}]}`))
	assert.Equal(t, " M .prettierrc\n", world.Sh("git status --porcelain --ignored; ls -A ../home/.cache 2>/dev/null || true"))
}

func TestTheTwinsOfATaskAreItsUses(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, `
-- repo/CLAUDE.md --
Run `+"`make lint`"+` first.
Then `+"`make -C docs lint`"+`.
-- repo/Makefile --
lint:
	go vet ./...
-- repo/docs/Makefile --
lint:
	vale .
-- repo/.github/workflows/ci.yml --
on: push
jobs:
  check:
    steps:
      - run: make lint
`).Commit()
	twinsOf := func(file string) string {
		return world.Sh(`twins mcp <<'END'
{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2025-06-18"}}
{"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": "twins_of", "arguments": {"line": 1, "file": "` + file + `"}}}
END`)
	}
	assert.Contains(t, twinsOf("Makefile"), `Its twins:\n  .github/workflows/ci.yml:5 (ci) task: lint\n  CLAUDE.md:1 (prose) task: lint\n"`)
	assert.Contains(t, twinsOf("docs/Makefile"), `Its twins:\n  CLAUDE.md:2 (prose) task: lint\n"`)
	assert.Contains(t, twinsOf("CLAUDE.md"), `Its twins:\n  Makefile:1 (config) task: lint\n`)
}

// talkTo starts a server, and returns its input and output. It must end well when its input does.
func talkTo(t *testing.T, cmd *exec.Cmd) (input io.Writer, output *bufio.Reader, end func()) {
	t.Helper()
	in, err := cmd.StdinPipe()
	require.NoError(t, err)
	out, err := cmd.StdoutPipe()
	require.NoError(t, err)
	require.NoError(t, cmd.Start())
	return in, bufio.NewReader(out), func() { assert.NoError(t, errors.Join(in.Close(), cmd.Wait())) }
}

func TestMCPOutlivesMalformedRequests(t *testing.T) {
	t.Parallel()
	input, output, end := talkTo(t, testenv.NewWorld(t, twiceStated).Command("twins", "mcp"))
	defer end()
	for _, exchange := range [][2]string{
		{`{"jsonrpc": "2.0", "id"`, `"code":-32700`},
		{`{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2025-06-18"}}`, `"serverInfo"`},
		{`[]`, `"code":-32600`},
		{`{"id": 2, "method": "ping"}`, `"code":-32600`},
		{`{"jsonrpc": "2.0", "id": 3, "method": "nonsense"}`, `"code":-32601`},
		{`{"jsonrpc": "2.0", "id": 4, "method": "tools/call", "params": {"name": "nonsense"}}`, `"code":-32602`},
		{`{"jsonrpc": "2.0", "id": 5, "method": "tools/call", "params": {"name": "twins_of", "arguments": {"line": "x"}}}`, `"isError":true`},
		{`{"jsonrpc": "2.0", "id": 6, "method": "tools/call", "params": {"name": "check"}}`, "0 findings"},
	} {
		fmt.Fprint(input, exchange[0]+"\r\n")
		answer, err := output.ReadString('\n')
		require.NoError(t, err, exchange[0])
		assert.Contains(t, answer, exchange[1])
	}
}

func TestMCPAnswersBeforeItEnds(t *testing.T) {
	t.Parallel()
	assert.Contains(t, testenv.NewWorld(t, twiceStated).Sh(`twins mcp <<'END'
{"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": {"protocolVersion": "2025-06-18"}}
{"jsonrpc": "2.0", "id": 2, "method": "tools/call", "params": {"name": "check"}}
END`), "0 findings")
}
