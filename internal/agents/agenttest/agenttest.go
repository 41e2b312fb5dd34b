// Package agenttest runs real coding agents against a scripted model, offline.
//
// Each session has a network namespace of its own, which holds only the agent and the model. The agents are the pinned
// copies that .ci/install-tools installs. An agent really runs what nothing stops, so script only harmless calls.
package agenttest

import (
	"bytes"
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"twins/intent"
	"twins/internal/support/testenv"
)

// A Call is one use of a tool, by the name under which the model is offered it.
type Call struct {
	Tool  string
	Input map[string]any
}

// Shell returns the call with which an agent's model runs a command line.
func Shell(agent intent.Tool, line string) Call {
	d := driverOf(agent)
	return Call{d.shellTool, map[string]any{d.shellField: line}}
}

// A Session is one prompt, and what the model does about it.
type Session struct {
	Agent intent.Tool
	// Calls are made one in each turn. After them the model says that it is done, as often as it is asked.
	Calls []Call
	// Args are further arguments for the agent, such as "--allowedTools", "Edit". The shell tool is allowed anyway.
	Args []string
}

// A Transcript is what happened in a session.
type Transcript struct {
	// Requests holds the JSON of each request that offered the model tools. That at index i+1 has the result of call i.
	Requests []string
	// Output is what the agent printed on both streams.
	Output string
	Status int
}

// Told reports whether a text reached the model. The text must need no escapes in JSON.
func (t Transcript) Told(text string) bool {
	return slices.ContainsFunc(t.Requests, func(request string) bool { return strings.Contains(request, text) })
}

// Run plays a session in the world's repository, with its home directory and environment. It adds to that home what
// the agent needs to trust the repository. Where the agent or namespaces are missing, it does as [testenv.Lacks].
func Run(t testing.TB, world *testenv.World, session Session) Transcript {
	t.Helper()
	program := testenv.Need(t, "twins-test-"+string(session.Agent))
	for _, dir := range []string{"/etc/claude-code", "/etc/codex", "/etc/gemini-cli"} {
		if _, err := os.Stat(dir); err == nil {
			testenv.Lacks(t, "the agents would obey the settings in "+dir)
		}
	}
	self, err := os.Executable()
	require.NoError(t, err)
	order, err := json.Marshal(job{session, program})
	require.NoError(t, err)

	var stdout, stderr bytes.Buffer
	cmd := world.Command(self)
	cmd.Env = slices.Concat(world.Env, []string{insideVariable + "=1", "TMPDIR=" + t.TempDir(), "SHELL=" + testenv.Need(t, "bash")})
	cmd.Stdin, cmd.Stdout, cmd.Stderr = bytes.NewReader(order), &stdout, &stderr
	if err := startOffline(cmd); err != nil {
		testenv.Lacks(t, "no network namespace can be made: "+err.Error())
	}
	require.NoError(t, cmd.Wait(), "%s", &stderr)
	var transcript Transcript
	require.NoError(t, json.Unmarshal(stdout.Bytes(), &transcript))
	return transcript
}
