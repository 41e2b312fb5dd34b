package main

import (
	"fmt"
	"os"

	"github.com/spf13/cobra"

	"twins/internal/serve/lsp"
	"twins/internal/serve/mcp"
	"twins/internal/support/textfile"
)

func newMCPCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "mcp [DIR]",
		Short: "Offer twins to an agent as tools, over standard input and output",
		Long: `Serve the Model Context Protocol for the repository that DIR lies in. The tools are check, explain, twins_of,
rule_stack and verify. They run nothing from the repository, write nothing and use no network.`,
		Args:              cobra.MaximumNArgs(1),
		ValidArgsFunction: completeFolders,
		RunE: func(cmd *cobra.Command, args []string) error {
			dir := targetOf(args, false).dir
			if err := os.Chdir(dir); err != nil {
				return fmt.Errorf("%s: %w", dir, textfile.Cause(err))
			}
			server := mcp.Server{Version: version(), Explain: func(name string) (string, error) { return explainRules(name, targetOf(nil, false)) }}
			return server.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout())
		},
	}
}

func newLSPCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "lsp",
		Short: "Show findings in an editor, over standard input and output",
		Long: `Serve the Language Server Protocol: diagnostics for the open files with their unsaved text, the fixes as
code actions, and a rule's twins as its references.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return lsp.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), version())
		},
	}
	cmd.Flags().Bool("stdio", true, "")
	_ = cmd.Flags().MarkHidden("stdio") // clients built on VS Code's library always pass it
	return cmd
}
