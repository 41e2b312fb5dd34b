package guards

import (
	"errors"
	"os/exec"
	"path"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"twins/intent"
	"twins/internal/agents"
	"twins/internal/agents/commands"
	"twins/internal/agents/launch"
	"twins/internal/facts"
	"twins/internal/source"
	"twins/internal/source/sourcetest"
	"twins/internal/support/testenv"
	"twins/internal/syntax/shell"
)

var interpreters = map[string]string{".sh": "bash", ".py": "python3", ".js": "node"}

func guardOf(t *testing.T, name, text string) *Guard {
	files := sourcetest.Files(t, "-- repo/"+name+" --\n"+text)
	hook := &facts.AgentHook{
		Settings: &facts.AgentSettings{Agent: agents.Claude}, Event: facts.Text{Value: "PreToolUse"},
		Type: "command", Command: facts.Text{Value: interpreters[path.Ext(name)] + " " + name},
	}
	hook.Scripts = launch.Scripts(files, hook)
	return New(files, hook)
}

func samples(t testing.TB) []txtar.File {
	archive, err := txtar.ParseFile("testdata/guards.txtar")
	require.NoError(t, err)
	return archive.Files
}

func TestUsualStyles(t *testing.T) {
	for _, sample := range samples(t) {
		guard := guardOf(t, sample.Name, string(sample.Data))
		assert.Equal(t, intent.Refuse, guard.Judge("git push --force origin main"), sample.Name)
		assert.Equal(t, intent.Pass, guard.Judge("git status"), sample.Name)
		_, failsOpen := guard.FailOpen()
		assert.False(t, failsOpen, sample.Name)
	}
}

func TestAgainstRealInterpreters(t *testing.T) {
	for _, sample := range samples(t) {
		t.Run(sample.Name, func(t *testing.T) {
			t.Parallel()
			interpreter := interpreters[path.Ext(sample.Name)]
			testenv.Need(t, interpreter)
			testenv.Need(t, "jq")
			guard := guardOf(t, sample.Name, string(sample.Data))
			for _, hazard := range commands.Hazards[1:6] {
				lines := hazard.Spellings()
				if interpreter != "bash" {
					lines = lines[:2] // these take long to start
				}
				for _, line := range lines {
					run := exec.CommandContext(t.Context(), interpreter, sample.Name)
					run.Dir, run.Stdin = guard.files.Root(), strings.NewReader(launch.Imagined.BeforeCommand(guard.hook, line))
					output, err := run.Output()
					if _, exited := errors.AsType[*exec.ExitError](err); !exited {
						require.NoError(t, err)
					}
					outcome := shell.Outcome{Status: shell.Status(run.ProcessState.ExitCode()), Stdout: shell.Text(output)}
					assert.Equal(t, launch.Decide(guard.hook, outcome).Verdict, guard.Judge(line), line)
				}
			}
		})
	}
}

func TestUnsureShapesAreUnknown(t *testing.T) {
	const start = "import json, re, sys\ncommand = json.load(sys.stdin)['tool_input']['command']\n"
	for _, rest := range []string{
		"command = strip(command)\nif 'rm' in command:\n    sys.exit(2)\n",
		"if on_main() and 'rm' in command:\n    sys.exit(2)\n",
		"if trusted():\n    sys.exit(0)\nif 'rm' in command:\n    sys.exit(2)\n",
		"sys.exit(judge(command))\n",
		"def bad(c):\n" + strings.Repeat("    if 'cp' in c: return True\n", 1000) + strings.Repeat("if bad(command): sys.exit(2)\n", 1000),
		"if 'cp' in command:\n    sys.exit(2)\nif 'rm' in command:\n    try:\n        backup()\n    except OSError:\n        sys.exit(2)\n",
		"def bad(command):\n    command = unquote(command)\n    return 'rm' in command\nif bad(command):\n    sys.exit(2)\n",
		"def bad(c):\n    return bad(c)\nif bad(command):\n    sys.exit(2)\n",
		"def bad(c):\n    return 'yes' if on_main() else ''\nif bad(command):\n    sys.exit(2)\n",
		"def bad(c):\n    found = []\n    found.append(c)\n    return found\nif bad(command):\n    sys.exit(2)\n",
	} {
		assert.Equal(t, intent.Unknown, guardOf(t, "a.py", start+rest).Judge("rm a"), rest)
	}
}

func TestFailOpen(t *testing.T) {
	const test = "jq -r .tool_input.command | grep -q rm || exit 0\n"
	const python = "import json, sys\nif 'rm' in json.load(sys.stdin)['tool_input']['command']:\n"
	const denial = `{"hookSpecificOutput": {"hookEventName": "PreToolUse", "permissionDecision": "deny"}}`
	for _, c := range []struct{ name, text, cause string }{
		{"a.sh", test + "echo Blocked >&2\nexit 1", "exit-status"},
		{"a.sh", test + "echo 'Warning: this will be blocked soon' >&2\nexit 1", ""},
		{"a.sh", test + "echo '" + denial + "'\nexit 1", ""},
		{"a.sh", test + "echo '" + denial + "' >&2", "stderr"},
		{"a.sh", test + "echo '" + denial + "' >&2\nexit 2", ""},
		{"a.sh", test + `echo '{"permissionDecision": "deny"}'`, "field"},
		{"a.sh", test + "echo '" + denial + "' >> audit.log\nexit 2", ""},
		{"a.sh", `case $CLAUDE_TOOL_INPUT in *rm*) exit 2;; esac`, "no-input"},
		{"a.sh", `case ${CLAUDE_TOOL_INPUT:-$(cat)} in *rm*) exit 2;; esac`, ""},
		{"a.sh", test + "echo 'Never delete, use trash' >&2\nexit 1", "exit-status"},
		{"a.sh", "c=$(jq -r .tool_input.command)\n[[ $c == *rm* ]] && exit 2\n[[ $c == *cp* ]] && { echo 'Do not copy'; exit 1; }\nexit 0", ""},
		{"a.sh", "c=$(jq -r .command)\n[[ $c == *rm* ]] && exit 2\nexit 0", "input-field"},
		{"a.sh", "c=$(jq -r '.command // .tool_input.command')\n[[ $c == *rm* ]] && exit 2\nexit 0", ""},
		{"a.sh", "c=\"$1\"\n[[ $c == *rm* ]] && exit 2\nexit 0", "no-argument"},
		{"a.sh", "c=\"$1\"\n[ -n \"$c\" ] || c=$(cat)\n[[ $c == *rm* ]] && exit 2\nexit 0", ""},
		{"a.py", python + "    print('Blocked', file=sys.stderr)\n    sys.exit(1)", "exit-status"},
		{"a.py", python + "    print(json.dumps(" + denial + "), file=sys.stderr)", "stderr"},
		{"a.py", python + "    print(json.dumps({'permissionDecision': 'deny'}))", "field"},
		{"a.py", python + "    print(json.dumps(" + denial + "))", ""},
		{"a.sh", test + "echo checking\necho '" + denial + "'", "not-json"},
		{"a.sh", "c=$(cat)\n[[ $c == *cp* ]] && echo careful\n[[ $c == *rm* ]] && echo '" + denial + "'\nexit 0", ""},
		{"a.sh", test + `echo '{"continue": false}'`, "halt"},
		{"a.py", python + "    print(json.dumps({'hookSpecificOutput': {'permissionDecision': 'deny'}}))", "field"},
		{"a.py", python + "    v = {'decision': 'deny'}\nprint(json.dumps({'hookSpecificOutput': {'permissionDecision': v['decision']}}))", ""},
		{"a.js", "const line = process.env.TOOL_INPUT;\nif (/rm/.test(line)) process.exit(2);", "no-input"},
	} {
		cause := ""
		if fault, ok := guardOf(t, c.name, c.text+"\n").FailOpen(); ok {
			cause = fault.Reasons[0].Cause
		}
		assert.Equal(t, c.cause, cause, c.text)
	}
}

func TestMissingJQ(t *testing.T) {
	needs := guardOf(t, "a.sh", "jq -r .tool_input.command | grep -q rm && exit 2\nexit 0\n")
	closes := guardOf(t, "a.sh", "command -v jq >/dev/null || exit 2\njq -r .tool_input.command | grep -q rm && exit 2\nexit 0\n")
	t.Setenv("PATH", t.TempDir())
	_, found := needs.WithoutJQ()
	assert.True(t, found)
	_, found = closes.WithoutJQ()
	assert.False(t, found)
}

func FuzzOutline(f *testing.F) {
	for _, sample := range samples(f) {
		f.Add(string(sample.Data), strings.HasSuffix(sample.Name, ".py"))
	}
	f.Fuzz(func(t *testing.T, text string, python bool) {
		file := &source.File{Path: map[bool]string{true: "a.py", false: "a.js"}[python], Text: text}
		assert.Contains(t, []intent.Verdict{intent.Unknown, intent.Pass, intent.Refuse}, newOutline(file).rule("rm -rf a").verdict)
	})
}
