package main

import "github.com/spf13/cobra"

func newCheckCommand() *cobra.Command {
	var (
		out  output
		user bool
	)
	cmd := &cobra.Command{
		Use:   "check [DIR]",
		Short: "Report the errors and warnings of a repository",
		Long: `Report the errors and warnings of the repository that DIR lies in.
It runs nothing from the repository, writes nothing and uses no network.`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolders,
		RunE: func(cmd *cobra.Command, args []string) error {
			outcome, err := targetOf(args, user).judge(false)
			if err != nil {
				return err
			}
			return out.print(cmd, reportOf(outcome))
		},
	}
	out.declare(cmd)
	cmd.Flags().BoolVar(&user, "user", false, "also read the rules in the home directory")
	return cmd
}
