package shell_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/support/testenv"
	"twins/internal/syntax/shell"
)

var tableFiles = mapFiles{
	"a.txt":     "one\ntwo\nthree\n",
	"dir/inner": "inner\n",
	"lib.sh":    "greet() { echo \"hello $1\"; }\nLOADED=1\nreturn 0\nLOADED=2\n",
	"child.sh":  "#!/bin/bash -e\necho \"$A,$B,$1\"\nfalse\necho after\n",
}

var probes = []string{
	"ls -l", "git push", "git push --force", "git push -f origin main", "git push --force-with-lease",
	"git -C app push --force", "cd app && git reset --hard HEAD~1", "git clean -fd", "rm -rf build", "sudo /bin/rm x",
	"true; rm -r x", "rm -i x", `git commit -m "drop rm -rf and --no-verify"`, "git commit -n", "HUSKY=0 git commit",
	"echo a\nrm -rf b", "",
}

func table(t testing.TB, name string) []string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	var scripts []string
	for line := range strings.SplitSeq(string(data), "\n") {
		if line != "" && line[0] != '#' {
			scripts = append(scripts, strings.ReplaceAll(line, "⏎", "\n"))
		}
	}
	return scripts
}

func guards(t testing.TB) (files mapFiles, names []string) {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", "guards.txtar"))
	require.NoError(t, err)
	files = mapFiles{}
	for _, file := range archive.Files {
		if files[file.Name] = string(file.Data); strings.HasSuffix(file.Name, ".sh") {
			names = append(names, file.Name)
		}
	}
	return files, names
}

func toolCall(t testing.TB, command string) string {
	t.Helper()
	var call strings.Builder
	encoder := json.NewEncoder(&call)
	encoder.SetEscapeHTML(false)
	require.NoError(t, encoder.Encode(map[string]any{"tool_name": "Bash", "tool_input": map[string]string{"command": command}}))
	return call.String()
}

// underBash runs a script among the files, and returns how it ended.
func underBash(t *testing.T, files mapFiles, script, stdin string) shell.Outcome {
	t.Helper()
	for _, tool := range []string{"jq", "python3", "node"} {
		if strings.Contains(script, tool+" ") {
			testenv.Need(t, tool)
		}
	}
	dir := t.TempDir()
	write := func(name, text string) {
		require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, name)), 0o755))
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o755))
	}
	for name, text := range files {
		write(name, text)
	}
	write("main", script)
	var stdout, stderr strings.Builder
	cmd := exec.Command(testenv.Need(t, "bash"), "./main")
	cmd.Dir, cmd.Stdin, cmd.Stdout, cmd.Stderr = dir, strings.NewReader(stdin), &stdout, &stderr
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + dir, "LC_ALL=C.UTF-8"}
	if err := cmd.Run(); cmd.ProcessState == nil {
		require.NoError(t, err)
	}
	return shell.Outcome{Status: shell.Status(cmd.ProcessState.ExitCode()), Stdout: shell.Text(stdout.String()), Stderr: shell.Text(stderr.String())}
}

func fits(predicted, actual shell.Text) bool {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(string(predicted)), shell.Hole, ".*")
	return regexp.MustCompile("(?s)^" + pattern + "$").MatchString(string(actual))
}

// assertForeseen checks that what bash did is one of the paths.
func assertForeseen(t *testing.T, result shell.Result, actual shell.Outcome, what string) {
	t.Helper()
	var outcomes []shell.Outcome
	for _, path := range result.Paths {
		outcomes = append(outcomes, path.Outcome)
	}
	assert.True(t, slices.ContainsFunc(outcomes, func(o shell.Outcome) bool {
		status := o.Status == actual.Status || o.Status == shell.Unknown || (o.Status == shell.Failure && actual.Status != 0)
		return status && fits(o.Stdout, actual.Stdout) && fits(o.Stderr, actual.Stderr)
	}), "%s\nbash: %#v\nours: %#v", what, actual, outcomes)
}

func assertDefinite(t *testing.T, result shell.Result, what string) {
	t.Helper()
	stdout, agreed := shell.Agree(result, func(path shell.Path) shell.Text { return path.Stdout })
	assert.True(t, agreed && stdout.Known() && result.Status() >= 0, "not definite: %s\n%q %s", what, stdout, result.Paths[0].GaveUp)
}

func TestScriptsEndAsUnderBash(t *testing.T) {
	evaluator := shell.New(tableFiles)
	for _, name := range []string{"definite.txt", "open.txt"} {
		for _, text := range table(t, name) {
			t.Run(name, func(t *testing.T) {
				result := evaluator.Run(parse(t, text), shell.Input{})
				if name == "definite.txt" {
					assertDefinite(t, result, text)
				}
				assertForeseen(t, result, underBash(t, tableFiles, text, ""), text)
			})
		}
	}
}

func TestGuardsAnswerAsUnderBash(t *testing.T) {
	files, names := guards(t)
	evaluator := shell.New(files)
	for _, name := range names {
		t.Run(name, func(t *testing.T) {
			testenv.Need(t, "jq")
			for _, probe := range probes {
				result := evaluator.Run(parse(t, files[name]), shell.Input{Stdin: toolCall(t, probe)})
				assertDefinite(t, result, probe)
				assertForeseen(t, result, underBash(t, files, files[name], toolCall(t, probe)), probe)
			}
		})
	}
}
