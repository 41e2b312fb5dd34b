package main

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"

	"twins/internal/support/testenv"
	"twins/internal/topics"
)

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
