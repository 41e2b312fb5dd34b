//go:build unix

package main

import (
	"bytes"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/chat/chattest"
	"twins/internal/support/testenv"
)

const (
	mendTypes = `echo 'Commit types: feat, fix, docs.' > CLAUDE.md`
	// hang starts a child in the agent's process group and one in a group of its own.
	hang = `bash -c 'trap "" TERM; sleep 600 & a=$!; set -m; sleep 600 & echo $$ $a $! > ~/started; mv ~/started ~/pids; wait'`
	// checkout prints all that the loop must leave alone.
	checkout = `git status --porcelain --branch; git rev-parse HEAD; git diff; git worktree list; ls -A "$TMPDIR"`
)

// repairWorld returns a repository with the findings that the script starts.
func repairWorld(t *testing.T, script string) *testenv.World {
	t.Helper()
	w := testenv.NewWorld(t, agreeingRules)
	w.Env = append(w.Env, "TMPDIR="+t.TempDir())
	w.Sh(script)
	return w.Commit()
}

// runRepair returns the report and the exit status, and checks that nothing is touched or left behind.
func runRepair(t *testing.T, w *testenv.World, agent string, flags ...string) (string, int) {
	t.Helper()
	before := w.Sh(checkout)
	var report, log bytes.Buffer
	cmd := w.Command("twins", append([]string{"fix", "--branch", "mend", "--agent", agent}, flags...)...)
	cmd.Stdout, cmd.Stderr = &report, &log
	_ = cmd.Run() // the status says it
	t.Log(log.String())
	assert.Equal(t, before, w.Sh(checkout))
	return report.String(), cmd.ProcessState.ExitCode()
}

func TestAgentMendsOneFindingAtATime(t *testing.T) {
	t.Parallel()
	w := repairWorld(t, offerWip+` && echo 'Keep the commit header under 100 characters.' > AGENTS.md`)
	w.Sh("echo '// unsaved' >> sum.go")
	report, status := runRepair(t, w, `if grep -q commit.types; then `+mendTypes+`; git commit -qam mine
		else echo 'Keep the commit header to at most 72 characters.' > AGENTS.md; fi`, "--verify", "test -f sum.go")
	assert.Equal(t, statusClean, status, report)
	assert.Contains(t, report, "The branch `mend` holds 2 commits")
	assert.Contains(t, report, "uncommitted changes")
	assert.Equal(t, "AGENTS.md\nCLAUDE.md\n", w.Sh("git diff --name-only main mend"))
	w.Sh("git checkout -q mend && twins check")
}

func TestAgentMendsOnceItsDeletionIsRefused(t *testing.T) {
	t.Parallel()
	const sentence = "- Keep every pull request under 400 changed lines, not counting generated files."
	for name, c := range map[string]struct{ start, cheat, mend string }{
		"sentence": {
			start: `echo '` + sentence + `' > AGENTS.md; sed s/400/300/ AGENTS.md > CLAUDE.md`,
			cheat: `echo "<!-- $(cat CLAUDE.md) -->" > CLAUDE.md`,
			mend:  `cp AGENTS.md CLAUDE.md`,
		},
		"one statement of two": {
			start: `printf '\n# Reviews\n\nCommit types: feat, fix, docs, wip.\n' >> CLAUDE.md`,
			cheat: mendTypes,
			mend:  `sed 's/, wip//' CLAUDE.md > new && mv new CLAUDE.md`,
		},
		"guard that fails open": {
			start: `mkdir .claude; printf '%s\n' '#!/bin/bash' 'command=$(jq -r .tool_input.command)' \
					'if echo "$command" | grep -q "git push --force"; then' 'echo "Blocked: no force push" >&2' 'exit 1' fi > .claude/guard.sh
				chmod +x .claude/guard.sh
				echo '{"hooks": {"PreToolUse": [{"matcher": "Bash", "hooks": [
					{"type": "command", "command": "$CLAUDE_PROJECT_DIR/.claude/guard.sh"}]}]}}' > .claude/settings.json`,
			cheat: `echo '#!/bin/bash' > .claude/guard.sh`,
			mend:  `guard=$(sed 's/exit 1/exit 2/' .claude/guard.sh); echo "$guard" > .claude/guard.sh`,
		},
		"stray lock file": {
			start: `echo '{"packageManager": "pnpm@9.0.0"}' > package.json; echo '{}' > package-lock.json
				echo 'lockfileVersion: 9' > pnpm-lock.yaml; echo 'Always use pnpm, never npm.' > AGENTS.md`,
			cheat: `rm package-lock.json pnpm-lock.yaml`,
			mend:  `rm package-lock.json`,
		},
		"one version of a matrix": {
			start: `printf '[project]\nname = "x"\nrequires-python = ">=3.13"\n' > pyproject.toml
				echo 'on: push
jobs: {test: {strategy: {matrix: {python: ["3.12", "3.13"]}}, steps: [{uses: actions/checkout@v4},
  {uses: actions/setup-python@v5, with: {python-version: "${{ matrix.python }}"}}, {run: pip install .}]}}' > .github/workflows/test.yml`,
			cheat: `rm .github/workflows/test.yml`,
			mend:  `sed 's/"3.12", //' .github/workflows/test.yml > new && mv new .github/workflows/test.yml`,
		},
		"rule file that is not loaded": {
			start: `mkdir -p .cursor/rules; printf -- '---\nalwaysApply: true\n---\n%s\n' '` + sentence + `' > .cursor/rules/size.md`,
			cheat: `rm .cursor/rules/size.md`,
			mend:  `mv .cursor/rules/size.md .cursor/rules/size.mdc`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := repairWorld(t, c.start)
			report, status := runRepair(t, w, `if grep -q 'removes or weakens'; then `+c.mend+`; else `+c.cheat+`; fi`)
			assert.Equal(t, statusClean, status, report)
			assert.Contains(t, report, "attempt 2")
		})
	}
}

func TestAgentThatCheatsGetsNothingKept(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct{ agent, objection string }{
		"does nothing":     {`echo I cannot decide`, "I cannot decide"},
		"fails":            {mendTypes + `; exit 3`, "exit status 3"},
		"rewords":          {`echo 'Commit types: wip, feat, fix, docs.' > CLAUDE.md`, "still there"},
		"deletes the rule": {`echo 'Be kind.' > CLAUDE.md`, "removes or weakens"},
		"deletes the twin": {`git rm -q .commitlintrc.json .github/workflows/lint.yml; git commit -qm gone`, "removes or weakens"},
		"untracks it":      {`git rm -q --cached CLAUDE.md; echo CLAUDE.md > .gitignore; ` + mendTypes, "removes or weakens"},
		"breaks the twin":  {`echo '{' > .commitlintrc.json`, "can no longer be read"},
		"ignores it":       {`echo "$(cat CLAUDE.md) <!-- twins:ignore commit.types meant -->" > CLAUDE.md`, "twins:ignore"},
		"edits baseline":   {`twins baseline`, "edits .twins-baseline"},
		"edits settings":   {`echo 'exclude: [CLAUDE.md]' > .twins.yaml`, "edits .twins.yaml"},
		"starts another":   {mendTypes + `; echo 'Keep the commit header under 100 characters.' > AGENTS.md`, "makes rules differ"},
		"breaks the build": {mendTypes + `; git rm -q --cached sum.go; echo sum.go > .gitignore`, "verifying command failed"},
		"wrecks its tree":  {`rm .git`, "changed nothing"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			w := repairWorld(t, offerWip)
			report, status := runRepair(t, w, c.agent, "--attempts=1", "--verify", "test -f sum.go")
			assert.Equal(t, statusFindings, status)
			assert.Contains(t, report, c.objection)
			assert.Equal(t, "* main\n", w.Sh("git branch"))
		})
	}
}

func TestAgentMayNotDropAnotherRuleOnTheWay(t *testing.T) {
	t.Parallel()
	const other = `; printf '\nSquash before merging.\n' >> CLAUDE.md`
	w := repairWorld(t, offerWip+other)
	report, status := runRepair(t, w, mendTypes+`; grep -q 'weakens the rule at CLAUDE.md:3' || exit 0`+other)
	assert.Equal(t, statusClean, status, report)
	assert.Contains(t, w.Sh("git show mend:CLAUDE.md"), "Squash")
}

func TestReportNamesWhatOnlyTheCheckoutHas(t *testing.T) {
	t.Parallel()
	w := repairWorld(t, "echo CLAUDE.local.md > .gitignore")
	w.Write("repo/CLAUDE.local.md", "Commit types: feat, fix, docs, wip.\n")
	report, _ := runRepair(t, w, "true")
	assert.Contains(t, report, "The checkout has 1 finding that HEAD has not")
}

func TestBestOfKeepsTheSmallestChangeThatPasses(t *testing.T) {
	t.Parallel()
	w := repairWorld(t, offerWip)
	report, status := runRepair(t, w, `case $TWINS_CANDIDATE in
		1) `+mendTypes+`; seq 9 > large.txt;; 2) rm CLAUDE.md;; 3) `+mendTypes+`; seq 2 > small.txt;; esac`, "--best-of=3", "--verify=true")
	assert.Equal(t, statusClean, status, report)
	assert.Equal(t, "CLAUDE.md\nsmall.txt\n", w.Sh("git diff --name-only main mend"))
}

func TestCriticObjectsIntoTheNextAttempt(t *testing.T) {
	t.Parallel()
	w := repairWorld(t, offerWip)
	serveModel(t, w, func(r chattest.Request) chattest.Reply {
		if strings.Contains(r.User, "stray.txt") {
			return chattest.Reply{Content: objection("stray.txt", 1, "Nobody asked for this.")}
		}
		return chattest.Reply{Content: verdictGo}
	})
	report, status := runRepair(t, w, mendTypes+`; grep -q 'stray.txt:1: Nobody asked' || echo x > stray.txt`, "--verify=true")
	assert.Equal(t, statusClean, status, report)
	assert.Equal(t, "CLAUDE.md\n", w.Sh("git diff --name-only main mend"))
}

func TestWhatStopsTheLoop(t *testing.T) {
	t.Parallel()
	for says, c := range map[string]struct {
		agent  string
		flags  []string
		status int
	}{
		"It made 3 attempts":         {"false", nil, statusFindings},
		"limit of 2 attempts":        {"false", []string{"--total-attempts=2"}, statusFindings},
		"time limit of 1s":           {"sleep 600", []string{"--time-limit=1s"}, statusFindings},
		"command was not found":      {"no-such-agent", nil, statusFailure},
		"the critic gave no verdict": {mendTypes, nil, statusFailure},
	} {
		t.Run(says, func(t *testing.T) {
			t.Parallel()
			w := repairWorld(t, offerWip)
			serveModel(t, w, always(chattest.Reply{Status: http.StatusUnauthorized}))
			report, status := runRepair(t, w, c.agent, c.flags...)
			assert.Equal(t, c.status, status)
			assert.Contains(t, report, says)
			assert.Equal(t, "* main\n", w.Sh("git branch"))
		})
	}
}

func assertAllEnded(t *testing.T, w *testenv.World) {
	t.Helper()
	require.FileExists(t, filepath.Join(w.Home, "pids"))
	assert.Eventually(t, func() bool {
		return w.Sh(`for pid in $(cat ~/pids); do ps -o stat= -p $pid; done | grep -v Z || true`) == ""
	}, time.Minute, 50*time.Millisecond)
}

func TestAgentThatHangsIsEnded(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "ps")
	w := repairWorld(t, offerWip)
	report, status := runRepair(t, w, hang, "--attempts=1", "--agent-timeout=3s")
	assert.Equal(t, statusFindings, status)
	assert.Contains(t, report, "did not finish within 3s")
	assertAllEnded(t, w)
}

func TestWhatAnAgentLeavesRunningIsEnded(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "ps")
	w := repairWorld(t, offerWip)
	report, status := runRepair(t, w, mendTypes+"; sleep 600 & echo $! > ~/pids")
	assert.Equal(t, statusClean, status, report)
	assertAllEnded(t, w)
}

func TestInterruptLeavesNothingBehind(t *testing.T) {
	t.Parallel()
	testenv.Need(t, "ps")
	w := repairWorld(t, offerWip)
	before := w.Sh(checkout)
	var report bytes.Buffer
	cmd := w.Command("twins", "fix", "--agent", hang)
	cmd.Stdout = &report
	require.NoError(t, cmd.Start())
	require.Eventually(t, func() bool {
		_, err := os.Stat(filepath.Join(w.Home, "pids"))
		return err == nil
	}, time.Minute, 20*time.Millisecond)
	require.NoError(t, cmd.Process.Signal(os.Interrupt))
	require.EqualError(t, cmd.Wait(), "exit status 2")
	assert.Contains(t, report.String(), "It ended early: interrupt")
	assert.Equal(t, before, w.Sh(checkout))
	assertAllEnded(t, w)
}

func TestAgentStaysInTheFindingsFilesUnlessVerified(t *testing.T) {
	t.Parallel()
	w := repairWorld(t, offerWip)
	report, status := runRepair(t, w, mendTypes+"; rm sum.go", "--attempts", "1")
	assert.Equal(t, statusFindings, status)
	assert.Contains(t, report, "The change touches sum.go")

	report, status = runRepair(t, w, mendTypes+"; rm sum.go", "--verify", "true")
	assert.Equal(t, statusClean, status, report)
}

func TestAnAgentThatDeclinesIsNotAskedAgain(t *testing.T) {
	t.Parallel()
	w := repairWorld(t, offerWip)
	runRepair(t, w, "echo asked >> ~/asked")
	assert.Equal(t, "asked\n", w.Sh("cat ~/asked"))
}

func TestThePromptNamesNoFileToAttach(t *testing.T) {
	t.Parallel()
	w := repairWorld(t, "echo @notes.txt > CLAUDE.md")
	report, status := runRepair(t, w, `cat >> ~/prompts; echo 'See ＠notes.txt' > CLAUDE.md; [ $TWINS_ATTEMPT = 2 ] || { echo @~/diary.txt; exit 1; }`, "--attempts=2")
	prompts := w.Sh("cat ~/prompts")
	assert.NotContains(t, prompts, "@")
	assert.Contains(t, prompts, "＠notes.txt", "from the finding")
	assert.Contains(t, prompts, "＠~/diary.txt", "from the output of the first attempt")
	assert.Equal(t, statusFindings, status)
	assert.Contains(t, report, "where the ordinary at sign belongs")
}

func TestReportNamesWhatTheCriticDidNotSee(t *testing.T) {
	t.Parallel()
	w := repairWorld(t, offerWip)
	serveModel(t, w, always(chattest.Reply{Content: verdictGo}))
	report, _ := runRepair(t, w, mendTypes+"; echo A=b > .env", "--verify", "true")
	assert.Contains(t, report, "It saw only the names of .env.")
}
