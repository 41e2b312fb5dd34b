package main

import (
	"github.com/spf13/cobra"

	"twins/internal/pipeline"
)

func newAuditCommand() *cobra.Command {
	var (
		out   output
		model modelPass
	)
	cmd := &cobra.Command{
		Use:               "audit [DIR]",
		Short:             "Report on the whole rule stack, with the home directory and the notes",
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolders,
		RunE: func(cmd *cobra.Command, args []string) error {
			outcome, err := targetOf(args, true).judge(true)
			if err != nil {
				return err
			}
			return model.around(cmd, &pipeline.Verdict{Outcome: outcome}, func() error { return out.print(cmd, reportOf(outcome)) })
		},
	}
	out.declare(cmd)
	model.declare(cmd)
	return cmd
}
