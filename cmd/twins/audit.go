package main

import "github.com/spf13/cobra"

func newAuditCommand() *cobra.Command {
	var out output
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
			return out.print(cmd, reportOf(outcome))
		},
	}
	out.declare(cmd)
	return cmd
}
