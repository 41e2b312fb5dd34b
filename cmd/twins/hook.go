package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"twins/internal/report"
	"twins/internal/serve/edit"
)

func newHookCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "hook",
		Short: "Tell an agent which twins its edit has left behind",
		Long: `The hook that 'twins install --agent' adds. It reads the agent's JSON on standard input. Where the edit has
started or widened a difference against HEAD, it prints JSON that tells the agent, once. Otherwise it prints nothing.
Exit status: always 0, since any other would disturb the agent.`,
		FParseErrWhitelist: cobra.FParseErrWhitelist{UnknownFlags: true},
		ValidArgsFunction:  cobra.NoFileCompletions,
		Run: func(cmd *cobra.Command, _ []string) {
			if err := edit.Answer(cmd.InOrStdin(), cmd.OutOrStdout()); err != nil {
				fmt.Fprintln(cmd.ErrOrStderr(), "twins: the edit was not checked:", report.Safe(err.Error()))
			}
		},
	}
}
