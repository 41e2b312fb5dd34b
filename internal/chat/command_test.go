//go:build unix

package chat

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCommandGetsThePromptInAnEmptyFolder(t *testing.T) {
	log := filepath.Join(t.TempDir(), "log")
	t.Setenv("GIT_DIR", "/the/checkout/.git")
	client, err := New(Config{
		CacheDir: t.TempDir(),
		Command:  `{ pwd; ls -A; echo "$TWINS_MODEL$GIT_DIR"; cat; } >>` + log + `; echo 'As to ${HOME}: ` + yes + `'`,
	})
	require.NoError(t, err)
	for range 2 {
		answer, err := Ask[verdict](t.Context(), client, question)
		require.NoError(t, err)
		assert.Equal(t, verdict{"because", "yes"}, answer)
	}

	seen, err := os.ReadFile(log)
	require.NoError(t, err)
	folder, rest, _ := strings.Cut(string(seen), "\n")
	system, user := question.Prompt()
	assert.Equal(t, "small\n"+system+"\n\n"+user+"\n", rest)
	assert.NoDirExists(t, folder)
	assert.Equal(t, Usage{Requests: 1, Cached: 1, InputTokens: question.EstimatedTokens(), OutputTokens: EstimateTokens(len("As to ${HOME}: " + yes + "\n")), Estimated: true}, client.Usage())
}

func TestFailingCommandNamesTheCause(t *testing.T) {
	for cause, config := range map[string]Config{
		"(exit status 3): Please log in": {Command: "echo starting; echo Please log in >&2; exit 3"},
		"status 1): Error: no key":       {Command: `printf 'Error: no key\n    at main (cli.js:1)\n}\n' >&2; exit 1`},
		"needs its absolute path":        {Command: "./model.sh"},
		"no answer within 50ms":          {Command: "sleep 60", Timeout: 50 * time.Millisecond},
		"it holds no JSON object":        {Command: "echo Certainly"},
		"budget is used up":              {Command: "exit 1", Budget: 10},
	} {
		client, err := New(config)
		require.NoError(t, err)
		_, err = Ask[verdict](t.Context(), client, question)
		assert.ErrorContains(t, err, cause)
	}
}

func TestCommandIsGivenNoMentionOfAFile(t *testing.T) {
	client, err := New(Config{Command: `input=$(cat); case $input in *@*) exit 1;; esac; printf '{"verdict": "no", "reason": "%s"}' "$(echo "$input" | tail -n 1)"`})
	require.NoError(t, err)
	mention := question
	mention.Data = "See @~/notes.md"
	answer, err := Ask[verdict](t.Context(), client, mention)
	require.NoError(t, err)
	assert.Equal(t, mention.Data, answer.Reason, "a quotation has the sign again")
}
