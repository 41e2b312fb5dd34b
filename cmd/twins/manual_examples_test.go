package main

import (
	"fmt"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/tools/txtar"

	"twins/intent"
	"twins/internal/support/testenv"
	"twins/internal/topics"
)

// An example is a world of testdata/manual. Its comment is a paragraph of the manual, and may hold the lines "run:" and "sh:".
type example struct {
	*txtar.Archive
	kind intent.Kind
}

func exampleOf(t *testing.T, kind intent.Kind) example {
	t.Helper()
	text, err := os.ReadFile("testdata/manual/" + string(kind) + ".txtar")
	require.NoError(t, err)
	return example{txtar.Parse(text), kind}
}

// session runs twins in the example, and returns the finding of the example's kind as a block of the manual.
func (e example) session(t *testing.T) string {
	t.Helper()
	const date = "2026-03-02T10:00:00Z" // the IDs of commits depend on it
	world, lines := testenv.NewWorld(t, string(txtar.Format(e.Archive))), directives(e.Comment)
	world.Env = append(world.Env, "CI=true", "GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date)
	world.Commit()
	var typed strings.Builder
	for _, script := range lines["sh"] {
		world.Sh(script)
		typed.WriteString("$ " + script + "\n")
	}
	command := append(lines["run"], "check")[0]
	output, _ := world.Command("twins", command).Output() // findings give status 1
	finding := regexp.MustCompile(`(?m)^\w+\[` + string(e.kind) + `\].*\n(?:(?: .*)?\n)*`).Find(output)
	require.NotEmpty(t, finding, "no %s in:\n%s", e.kind, output)
	return "```console\n" + typed.String() + "$ twins " + command + "\n" + strings.TrimSpace(string(finding)) + "\n```\n"
}

func TestManualShowsRealOutput(t *testing.T) {
	testenv.Generated(t, "../../README.md", "stale", exampleOf(t, intent.Stale).session(t))
	testenv.Generated(t, "../../README.md", "conflict", exampleOf(t, intent.Conflict).session(t))
}

func TestManualShowsEachKind(t *testing.T) {
	var page strings.Builder
	for _, kind := range topics.Kinds {
		example := exampleOf(t, kind.Name)
		fmt.Fprintf(&page, "## %s\n\n", kind.Name)
		for _, file := range example.Files {
			fmt.Fprintf(&page, "`%s`\n\n```text\n%s```\n\n", strings.TrimPrefix(file.Name, "repo/"), file.Data)
		}
		paragraph, _, _ := strings.Cut(string(example.Comment), "\n\n")
		fmt.Fprintf(&page, "%s\n%s\n\n", example.session(t), paragraph)
	}
	testenv.Generated(t, "../../docs/examples.md", "examples", page.String())
}
