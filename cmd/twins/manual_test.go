package main

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"twins/internal/support/testenv"
	"twins/internal/topics"
)

// shown runs twins in the manual's example, and returns the output as a block of the manual.
func shown(t *testing.T, args ...string) string {
	t.Helper()
	archive, err := os.ReadFile("testdata/manual.txtar")
	require.NoError(t, err)
	cmd := testenv.NewWorld(t, string(archive)).Commit().Command("twins", args...)
	cmd.Env = append(cmd.Env, "CI=true")
	output, _ := cmd.Output()
	require.Equal(t, statusFindings, cmd.ProcessState.ExitCode())
	return "```console\n$ twins " + strings.Join(args, " ") + "\n" + string(output) + "```\n"
}

func TestManualShowsRealOutput(t *testing.T) {
	testenv.Generated(t, "../../README.md", "check", shown(t, "check"))
}

func TestManualListsTheKinds(t *testing.T) {
	var table strings.Builder
	table.WriteString("| Kind | Severity | Meaning |\n|---|---|---|\n")
	for _, kind := range topics.Kinds {
		fmt.Fprintf(&table, "| `%s` | %s | %s |\n", kind.Name, kind.Name.Severity(), kind.Explanation)
	}
	testenv.Generated(t, "../../docs/findings.md", "kinds", table.String())
}

func TestManualListsTheCommands(t *testing.T) {
	var page strings.Builder
	var describe func(*cobra.Command)
	describe = func(cmd *cobra.Command) {
		assert.NotEmpty(t, cmd.Short, cmd.CommandPath())
		page.WriteString("## " + cmd.CommandPath() + "\n\n" + cmd.Short + ".\n\n```text\n" + cmd.UseLine() + "\n")
		page.WriteString(cmd.LocalFlags().FlagUsagesWrapped(100) + "```\n\n")
		for _, sub := range cmd.Commands() {
			if !sub.Hidden {
				describe(sub)
			}
		}
	}
	for _, cmd := range newRootCommand().Commands() {
		describe(cmd)
	}
	testenv.Generated(t, "../../docs/commands.md", "commands", page.String())
}
