package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"
	"mvdan.cc/sh/v3/shell"

	"twins/internal/support/testenv"
)

// TestCases runs the small worlds in testdata/cases, whose README gives the format.
func TestCases(t *testing.T) {
	t.Parallel()
	paths, err := filepath.Glob("testdata/cases/*/*.txtar")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		name := filepath.Base(filepath.Dir(path)) + "/" + strings.TrimSuffix(filepath.Base(path), ".txtar")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			archive, err := os.ReadFile(path)
			require.NoError(t, err)
			runCase(t, archive)
		})
	}
}

func runCase(t *testing.T, archive []byte) {
	t.Helper()
	lines := directives(txtar.Parse(archive).Comment)
	world := testenv.NewWorld(t, string(archive)).Commit()
	for _, script := range lines["sh"] {
		world.Sh(script)
	}
	command := "check"
	if len(lines["run"]) > 0 {
		command = lines["run"][0]
	}
	got := runTwins(t, world, command)

	for _, want := range lines["want"] {
		assert.True(t, slices.ContainsFunc(got.Findings, func(f caseFinding) bool { return f.fits(want) }), "want: %s\n%s", want, got.raw)
	}
	for _, f := range got.Findings {
		excused := f.Severity == "note" || f.Topic == "install" && !slices.Contains(lines["none"], "install")
		if slices.Contains(lines["never"], f.Kind) || !excused && !slices.ContainsFunc(lines["want"], f.fits) {
			assert.Fail(t, "unwanted finding", "%+v", f)
		}
	}
	for _, text := range lines["says"] {
		assert.Contains(t, strings.ToLower(fmt.Sprint(got.Findings)), strings.ToLower(text))
	}
	for _, text := range lines["skips"] {
		assert.Contains(t, fmt.Sprint(got.Skipped), text)
	}
	assert.NotContains(t, fmt.Sprint(got.Skipped), "a bug in twins")
	for _, status := range lines["exit"] {
		assert.Equal(t, status, strconv.Itoa(got.status), "exit status")
	}
	for _, path := range lines["absent"] {
		assert.NoFileExists(t, filepath.Join(world.Repo, path))
	}
}

func directives(comment []byte) map[string][]string {
	found := map[string][]string{}
	for line := range strings.Lines(string(comment)) {
		if key, argument, ok := strings.Cut(strings.TrimSpace(line), ": "); ok {
			found[key] = append(found[key], argument)
		}
	}
	return found
}

type caseResult struct {
	Findings []caseFinding
	Skipped  []struct {
		Path   string
		Line   int
		Reason string
	}

	raw    []byte
	status int
}

type caseFinding struct {
	Kind, Severity, Topic, Message, Witness, Help string
	Places                                        []casePlace
}

type casePlace struct {
	Path    string
	Line    int
	EndLine int `json:"end_line"`
	Value   []string
	Note    string
}

func runTwins(t *testing.T, world *testenv.World, command string) caseResult {
	t.Helper()
	args, err := shell.Fields(command+" --format json", func(string) string { return "" })
	require.NoError(t, err)
	var stdout, stderr bytes.Buffer
	cmd := world.Command("twins", args...)
	cmd.Env = append(cmd.Env, "GOCOVERDIR="+os.Getenv("GOCOVERDIR"))
	cmd.Stdout, cmd.Stderr = &stdout, &stderr
	err = cmd.Run()
	result := caseResult{raw: stdout.Bytes(), status: cmd.ProcessState.ExitCode()}
	require.NoError(t, json.Unmarshal(result.raw, &result), "%v: %s", err, &stderr)
	return result
}

// fits reports whether the finding is the one that "KIND TOPIC PLACE..." describes.
func (f caseFinding) fits(want string) bool {
	fields := strings.Fields(want)
	kinds, topic, places := fields[0], fields[1], fields[2:]
	if kinds != "*" && !slices.Contains(strings.Split(kinds, "|"), f.Kind) || topic != "*" && topic != f.Topic {
		return false
	}
	return !slices.ContainsFunc(places, func(place string) bool { return !f.cites(place) })
}

func (f caseFinding) cites(place string) bool {
	path, number, _ := strings.Cut(place, ":")
	line, _ := strconv.Atoi(number)
	return slices.ContainsFunc(f.Places, func(p casePlace) bool {
		return p.Path == path && (line == 0 || p.Line <= line && line <= p.EndLine)
	})
}
