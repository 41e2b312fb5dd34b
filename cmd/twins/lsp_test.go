package main

import (
	"bufio"
	"fmt"
	"io"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"go.lsp.dev/uri"

	"twins/internal/support/testenv"
)

// An editor speaks to `twins lsp` in raw frames, so that it can also send faulty ones.
type editor struct {
	t      *testing.T
	input  io.Writer
	output *bufio.Reader
}

func (e editor) send(body string) {
	fmt.Fprintf(e.input, "Content-Length: %d\r\n\r\n%s", len(body), body)
}

// await returns the next message that holds a text.
func (e editor) await(text string) string {
	e.t.Helper()
	for {
		var length int
		_, err := fmt.Fscanf(e.output, "Content-Length: %d\r\n\r\n", &length)
		require.NoError(e.t, err)
		body := make([]byte, length)
		_, err = io.ReadFull(e.output, body)
		require.NoError(e.t, err)
		if strings.Contains(string(body), text) {
			return string(body)
		}
	}
}

func (e editor) notify(method, params string) {
	e.send(fmt.Sprintf(`{"jsonrpc": "2.0", "method": %q, "params": %s}`, method, params))
}

func (e editor) ask(method, params string) string {
	e.send(fmt.Sprintf(`{"jsonrpc": "2.0", "id": 7, "method": %q, "params": %s}`, method, params))
	return e.await(`"id":7`)
}

func TestLSPJudgesUnsavedText(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, twiceStated).Commit()
	world.Sh("ln -s CLAUDE.md 'my rules.md'")
	input, output, end := talkTo(t, world.Command("twins", "lsp", "--stdio"))
	defer end()
	e := editor{t, input, output}
	document := fmt.Sprintf(`"textDocument": {"uri": %q, "version": 1`, uri.File(filepath.Join(world.Repo, "my rules.md")))
	at := func(line int) string { return fmt.Sprintf(`{"line": %d, "character": 0}`, line) }

	assert.Contains(t, e.ask("initialize", `{"capabilities": {}}`), `"referencesProvider":true`)
	e.notify("textDocument/didOpen", `{`+document+`, "languageId": "markdown", "text": "Lines are at most 100 characters long."}}`)
	assert.Contains(t, e.await("publishDiagnostics"), `"diagnostics":[]`)
	assert.Contains(t, e.ask("textDocument/references", `{`+document+`}, "position": `+at(0)+`, "context": {}}`), `/.prettierrc"`)

	e.notify("textDocument/didChange", `{`+document+`}, "contentChanges": [{"text": "# Rules\r\n\r\n🙂 Lines are at most 120 characters long.\r\n"}]}`)
	shown := e.await("publishDiagnostics")
	assert.Contains(t, shown, `my%20rules.md"`)
	assert.Regexp(t, `"end":\{"line":2,"character":41\}.*"relatedInformation":.*/.prettierrc"`, shown)
	actions := e.ask("textDocument/codeAction", `{`+document+`}, "range": {"start": `+at(2)+`, "end": `+at(2)+`}, "context": {"diagnostics": []}}`)
	assert.Regexp(t, `Mend CLAUDE.md.*my%20rules.md".*"newText":"🙂 Lines are at most 100 characters long."`, actions)
	assert.Regexp(t, `Make .prettierrc follow this file.*printWidth\\": 120`, actions)

	world.Write("repo/.twins.yaml", "{")
	e.notify("textDocument/didSave", `{`+document+`}}`)
	assert.Contains(t, e.await("publishDiagnostics"), "nothing was checked")
	e.notify("textDocument/didClose", `{`+document+`}}`)
	assert.Contains(t, e.await("publishDiagnostics"), `"diagnostics":[]`)
	assert.Empty(t, world.Sh("git diff"))
}

func TestLSPFollowsTheDiskAndNotSourceCode(t *testing.T) {
	t.Parallel()
	world := testenv.NewWorld(t, twiceStated+"-- repo/main.js --\n-- elsewhere/CLAUDE.md --\n").Commit()
	input, output, end := talkTo(t, world.Command("twins", "lsp"))
	defer end()
	e := editor{t, input, output}
	address := func(name string) uri.URI { return uri.File(filepath.Join(world.Repo, name)) }
	open := func(name, text string) {
		e.notify("textDocument/didOpen", fmt.Sprintf(`{"textDocument": {"uri": %q, "languageId": "", "version": 1, "text": %q}}`, address(name), text))
	}
	e.ask("initialize", `{"capabilities": {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}}}}`)
	e.notify("initialized", "{}")
	assert.Contains(t, e.await("client/registerCapability"), "workspace/didChangeWatchedFiles")
	open("../elsewhere/CLAUDE.md", "")
	open("CLAUDE.md", "Lines are at most 100 characters long.")
	open("main.js", "")
	assert.NotContains(t, e.await("publishDiagnostics"), "elsewhere")
	e.await("main.js")

	// A check for this change would meet the broken config.
	world.Write("repo/.twins.yaml", "{")
	e.notify("textDocument/didChange", fmt.Sprintf(`{"textDocument": {"uri": %q, "version": 2}, "contentChanges": [{"text": "let i;"}]}`, address("main.js")))
	world.Sh(`sleep 1; rm .twins.yaml; echo '{"printWidth": 80}' >.prettierrc`)
	e.notify("workspace/didChangeWatchedFiles", fmt.Sprintf(`{"changes": [{"uri": %q, "type": 2}]}`, address(".prettierrc")))
	assert.Contains(t, e.await("publishDiagnostics"), "line lengths differ")
}

func TestLSPOutlivesMalformedRequests(t *testing.T) {
	t.Parallel()
	input, output, end := talkTo(t, testenv.NewWorld(t, "").Command("twins", "lsp"))
	defer end()
	e := editor{t, input, output}
	for body, code := range map[string]string{`{"jsonrpc": "2.0", "id"`: "-32700", `{"jsonrpc": "2.0"}`: "-32600", `[]`: "-32"} {
		e.send(body)
		assert.Contains(t, e.await("error"), `"code":`+code, body)
	}
	e.notify("textDocument/didOpen", `{"textDocument": 3}`)
	e.notify("nonsense", `{}`)
	e.notify("textDocument/didOpen", `{"textDocument": {"uri": "untitled:1", "languageId": "markdown", "version": 1, "text": ""}}`)
	assert.Contains(t, e.ask("nonsense", `{}`), `"code":-32601`)
	assert.Contains(t, e.ask("textDocument/references", `{"position": "here"}`), `"error"`)
	assert.Contains(t, e.ask("shutdown", "null"), `"result":null`)
	e.notify("exit", "null")
}
