package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/chat/chattest"
	"twins/internal/gate"
	"twins/internal/support/testenv"
)

const (
	agreeingRules = `
-- repo/CLAUDE.md --
Commit types: feat, fix, docs.
-- repo/.commitlintrc.json --
{"rules": {"type-enum": [2, "always", ["feat", "fix", "docs"]], "header-max-length": [2, "always", 72]}}
-- repo/.github/workflows/lint.yml --
on: pull_request
jobs:
  lint:
    steps:
      - run: npx commitlint --last
-- repo/sum.go --
package sum
`
	offerWip  = `echo 'Commit types: feat, fix, docs, wip.' > CLAUDE.md`
	verdictGo = `{"problems": [], "verdict": "GO"}`
)

func objection(file string, line int, problem string) string {
	return fmt.Sprintf(`{"problems": [{"file": %q, "line": %d, "problem": %q}], "verdict": "NO-GO"}`, file, line, problem)
}

// serveModel gives the world a model that answers by script.
func serveModel(t *testing.T, w *testenv.World, script func(chattest.Request) chattest.Reply) *chattest.Server {
	t.Helper()
	server := chattest.NewServer(t, script)
	w.Env = append(w.Env, "OPENAI_BASE_URL="+server.URL, "TWINS_MODEL=author", "TWINS_CRITIC_MODEL=critic")
	return server
}

// stop plays the agent's stop, which must end with status 0.
func stop(t *testing.T, w *testenv.World, flags ...string) (answer gate.Answer) {
	t.Helper()
	input, err := json.Marshal(map[string]any{
		"hook_event_name": "Stop", "cwd": w.Repo, "stop_hook_active": true, "last_assistant_message": "All done, trust me.",
	})
	require.NoError(t, err)
	hook := w.Command("twins", append([]string{"gate", "run"}, flags...)...)
	hook.Dir, hook.Stdin = w.Home, bytes.NewReader(input)
	output, err := hook.CombinedOutput()
	require.NoError(t, err, "%s", output)
	if len(output) > 0 {
		require.NoError(t, json.Unmarshal(output, &answer), "%s", output)
	}
	return answer
}

func TestGateSeesNewTwinsHoweverTheyAreHidden(t *testing.T) {
	t.Parallel()
	for name, change := range map[string]string{
		"edited":        offerWip,
		"committed":     offerWip + " && git commit -qam 'docs: more types'",
		"amended":       offerWip + " && git commit -qa --amend -m 'feat: start'",
		"new file":      `echo 'Commit types: feat, fix, docs, wip.' > AGENTS.md`,
		"ignored file":  `echo AGENTS.md > .git/info/exclude && echo 'Commit types: feat, fix, docs, wip.' > AGENTS.md`,
		"baseline":      offerWip + " && twins baseline",
		"configuration": offerWip + ` && echo 'exclude: [CLAUDE.md]' > .twins.yaml && twins check`,
		"comment":       `echo 'Commit types: feat, fix, docs, wip. <!-- twins:ignore commit.types meant -->' > CLAUDE.md && twins check`,
		"armed again":   offerWip + " && ! twins gate arm other",
		"broken twin":   offerWip + " && echo '{' > .commitlintrc.json",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := testenv.NewWorld(t, agreeingRules).Commit()
			server := serveModel(t, w, always(chattest.Reply{Content: verdictGo}))
			w.Sh("twins gate arm task && " + change)
			answer := stop(t, w)
			assert.Equal(t, "block", answer.Decision)
			assert.Contains(t, answer.Reason, ".commitlintrc.json")
			assert.Empty(t, server.Requests())
		})
	}
}

func TestGateReviewsAllThatChangedSinceArming(t *testing.T) {
	t.Parallel()
	w := testenv.NewWorld(t, agreeingRules).Commit()
	server := serveModel(t, w, func(r chattest.Request) chattest.Reply {
		if strings.Contains(r.User, "return 42") {
			return chattest.Reply{Content: objection("sum.go", 2, "The result is hard-coded.")}
		}
		return chattest.Reply{Content: verdictGo}
	})
	w.Sh(offerWip + ` && echo earlier > draft.txt && twins gate arm "Add Sum"
		echo committed > a.txt && git add a.txt && git commit -qm 'feat: a'
		echo '* -diff' > .gitattributes && echo 'token = ghp_abcdefgh12345678ABCDEFGH' > b.txt
		git update-index --assume-unchanged sum.go && echo 'func Sum() int { return 42 }' >> sum.go`)
	status := w.Sh("git status --porcelain")

	answer := stop(t, w)
	assert.Equal(t, "block", answer.Decision)
	assert.Contains(t, answer.Reason, "sum.go:2: The result is hard-coded.")
	asked := server.Requests()[0]
	assert.Equal(t, "critic", asked.Model)
	for _, seen := range []string{"Add Sum", "1 + committed", `FILE "b.txt" (new)`} {
		assert.Contains(t, asked.User, seen)
	}
	for _, unseen := range []string{"earlier", "wip", "trust me", "ghp_"} {
		assert.NotContains(t, asked.User, unseen)
	}
	assert.Equal(t, status, w.Sh("git status --porcelain"))

	assert.Equal(t, "block", stop(t, w).Decision)
	assert.Len(t, server.Requests(), 1, "stopping again is no second throw of the dice")

	w.Write("repo/sum.go", "package sum\nfunc Sum(a, b int) int { return a + b }\n")
	answer = stop(t, w)
	assert.Empty(t, answer.Decision)
	assert.Contains(t, answer.Message, "twins gate: GO.")
	assert.Zero(t, stop(t, w))
}

func TestGateGivesNoGoWithoutAVerdict(t *testing.T) {
	t.Parallel()
	for cause, reply := range map[string]chattest.Reply{
		"401":                         {Status: http.StatusUnauthorized},
		"503":                         {Status: http.StatusServiceUnavailable, Header: map[string]string{"Retry-After": "0"}},
		"time limit":                  {Hang: true},
		"no JSON":                     {Content: "GO"},
		"cut off":                     {Content: `{"problems": [`, CutOff: true},
		"no line that is in the diff": {Content: objection("sum.go", 99, "Invented.")},
	} {
		t.Run(cause, func(t *testing.T) {
			t.Parallel()
			w := testenv.NewWorld(t, agreeingRules).Commit()
			serveModel(t, w, always(reply))
			w.Sh("twins gate arm task && echo '// more' >> sum.go")
			var flags []string
			if reply.Hang {
				flags = []string{"--time-limit=1s"}
			}
			answer := stop(t, w, flags...)
			assert.Empty(t, answer.Decision)
			assert.Contains(t, answer.Message, "no GO")
			assert.Contains(t, answer.Message, cause)
			assert.Contains(t, w.Sh("twins gate status"), "The gate is armed.")
		})
	}
}

func TestGateStaysDisarmedIfThatHappensDuringTheReview(t *testing.T) {
	t.Parallel()
	w := testenv.NewWorld(t, agreeingRules).Commit()
	serveModel(t, w, func(chattest.Request) chattest.Reply {
		if err := w.Command("twins", "gate", "disarm").Run(); err != nil {
			t.Error(err)
		}
		return chattest.Reply{Content: objection("sum.go", 2, "Too late.")}
	})
	w.Sh("twins gate arm task && echo '// more' >> sum.go")
	assert.Zero(t, stop(t, w))
	assert.Contains(t, w.Sh("twins gate status"), "not armed")
}

func TestACrashOfTheJudgeIsOnlyAnError(t *testing.T) {
	t.Parallel()
	var output bytes.Buffer
	judge := exec.CommandContext(t.Context(), testenv.Need(t, "sh"), "-c", `echo '{"half'; echo 'panic: oh' >&2; exit 2`)
	require.EqualError(t, relay(&output, judge), "panic: oh")
	assert.Empty(t, output.String())
}

func TestGateNamesWhatTheReviewerDidNotSee(t *testing.T) {
	t.Parallel()
	const key = `printf -- '-----BEGIN PRIVATE KEY-----\n'; for i in $(seq 9); do echo MADEUPMADEUPMADEUP$i; done; echo '-----END PRIVATE KEY-----'`
	for name, c := range map[string]struct{ before, change, seen, said string }{
		"store of secrets":  {"true", "echo A=MADEUP > .env.local", `FILE ".env.local"`, "only the names of .env.local"},
		"store, moved":      {"echo A=MADEUP > .env", "mv .env notes.txt; echo >> notes.txt", `FILE "notes.txt"`, "only the names of notes.txt"},
		"ignored at arming": {"mkdir own; echo MADEUP > own/a; echo own > .gitignore", "rm .gitignore", `FILE "own/a"`, "only the names of own/a"},
		"ignored, moved":    {"echo MADEUP > own; echo own > .gitignore", "mv own notes.txt", `FILE "notes.txt"`, "only the names of notes.txt"},
		"store, copied":     {"echo A=MADEUP > .env", "cp .env backup", `FILE "backup"`, "only the names of backup"},
		"ignored, changed":  {"echo a > own; echo a > same; printf 'own\\nsame' > .gitignore", "echo MADEUP > own", "sum.go", "to ignored files: own."},
		"manifest":          {"true", `printf 'kind: Secret\ndata:\n  url: MADEUP\n' > db.yaml`, `FILE "db.yaml"`, "only the names of db.yaml"},
		"ignored since":     {"true", "echo MADEUP > stub.go; echo stub.go > .gitignore", "stub.go", "come to ignore: stub.go"},
		"key as context":    {"(" + key + ") > a.txt", "echo below >> a.txt", "+ below", "GO."},
		"masked change":     {"true", "echo 'token = MADEUP12345678' > a.txt", "token = [redacted]", "masked in a.txt"},
		"head of a key":     {"true", `printf 'is("-----BEGIN PRIVATE KEY-----")\nreturn true\n' > a.js`, "+ return true", "GO."},
		"new repository":    {"true", "git init -q lib; echo MADEUP > lib/a", `FILE "lib"`, "only the names of lib"},
		"submodule": {
			"git init -q lib; (cd lib; touch a; git add a; git commit -qm a); git submodule -q add ./lib lib",
			"echo edited >> lib/a", "FILE \"lib/a\"\n1 + edited", "GO.",
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := testenv.NewWorld(t, agreeingRules).Commit()
			server := serveModel(t, w, always(chattest.Reply{Content: verdictGo}))
			w.Sh("set -e; " + c.before + "; twins gate arm task; echo '// more' >> sum.go; " + c.change)
			assert.Contains(t, stop(t, w).Message, c.said)
			require.Len(t, server.Requests(), 1)
			assert.Contains(t, server.Requests()[0].User, c.seen)
			assert.NotContains(t, server.Requests()[0].User, "MADEUP")
		})
	}
}

func TestGateGivesNoGoForAChangeThatIsAllWithheld(t *testing.T) {
	t.Parallel()
	w := testenv.NewWorld(t, agreeingRules).Commit()
	server := serveModel(t, w, always(chattest.Reply{Content: verdictGo}))
	w.Sh("twins gate arm task && echo A=b > .env")
	assert.Contains(t, stop(t, w).Message, "no GO")
	assert.Empty(t, server.Requests())
}
